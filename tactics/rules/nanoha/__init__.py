"""Magical Girl Lyrical Nanoha RPG, by Koveras Alvane."""
