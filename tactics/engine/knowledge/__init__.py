"""What a side knows of a battle, and what it can foresee."""
