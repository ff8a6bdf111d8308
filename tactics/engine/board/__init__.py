"""The board's geometry: cells, terrain, range, sight and routes."""
