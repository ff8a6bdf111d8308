"""What must hold for every rulebook. Run it on yours with `pytest --pyargs tactics.conformance -k NAME`."""
