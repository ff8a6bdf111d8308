"""The Akashic Records 1.3, by Rukia."""
