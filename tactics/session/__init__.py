"""A battle being played, with no screen: who plays what, the AI's turns, and what is new for each viewer."""
