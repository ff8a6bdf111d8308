"""Small parts that any screen can use."""
