"""A rough copy of a battle, with only places, health, damage and objectives. It is quick enough to play many times."""
