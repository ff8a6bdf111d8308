"""The Magitech Chronicles: successes against three defenses, then armor or resistance."""
