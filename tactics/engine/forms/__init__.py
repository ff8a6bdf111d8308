"""What users fill in, from a sheet to a scenario, and its limits."""
