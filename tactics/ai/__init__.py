"""Computer players, which see only what their side knows."""
