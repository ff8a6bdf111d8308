"""What a unit wants besides dealing damage."""
