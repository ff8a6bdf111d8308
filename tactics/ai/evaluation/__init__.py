"""What an action gains, and what a place risks."""
