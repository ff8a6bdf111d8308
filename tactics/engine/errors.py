"""The errors that are meant for a user's eyes."""


class InputError(ValueError):
    """Something a user wrote or chose is wrong. The message names the place and the cause."""


class Refused(InputError):
    """The rules do not allow a command. The battle is unchanged."""
