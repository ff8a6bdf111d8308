"""One form for everything that a GM fills in, made from a `Form`'s own fields."""
