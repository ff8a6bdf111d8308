"""The Aiogara tabletop battle system."""
