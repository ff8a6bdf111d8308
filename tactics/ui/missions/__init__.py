"""Playing the missions in order, and what is remembered of them."""
