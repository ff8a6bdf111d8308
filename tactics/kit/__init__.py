"""The parts that rulebooks have in common. The kit knows the engine, and no book."""
