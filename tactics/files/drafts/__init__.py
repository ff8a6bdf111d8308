"""A scenario while it is being built or edited."""
