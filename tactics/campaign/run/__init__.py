"""A solo run: a map of battles, camps and events, generated from a book's content and a seed."""
