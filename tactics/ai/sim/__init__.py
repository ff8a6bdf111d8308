"""Many battles of one scenario, and what they say about its balance."""
