"""What a person at the battle screen is doing: commanding a unit, answering a question, or waiting."""
