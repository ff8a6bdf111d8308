"""A saved battle as a report, a forum post or a terminal recording."""
