"""The board: a picture value, and the widget that draws one."""
