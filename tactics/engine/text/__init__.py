"""Names as people type them, and numbers as they are printed."""
