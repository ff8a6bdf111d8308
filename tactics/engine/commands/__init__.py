"""What starts a step: a unit's command or a GM's edit, with the checks and questions on the way."""
