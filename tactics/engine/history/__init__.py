"""The record of a battle, and moving through it."""
