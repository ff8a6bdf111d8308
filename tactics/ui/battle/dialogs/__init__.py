"""The boxes that open over a battle."""
