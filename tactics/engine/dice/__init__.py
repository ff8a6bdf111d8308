"""Rolling dice, and the exact odds of the same rolls."""
