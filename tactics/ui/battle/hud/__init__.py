"""The board and panels that show a battle, on any screen."""
