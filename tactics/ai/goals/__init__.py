"""What a unit wants besides trading blows."""
