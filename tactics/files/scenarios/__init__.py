"""Finding, reading and checking scenario files."""
