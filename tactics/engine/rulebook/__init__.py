"""What the engine asks of a rule system, grouped by who asks."""
