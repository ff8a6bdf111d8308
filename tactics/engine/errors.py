"""The errors that are meant for a user's eyes."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Something a user wrote or chose is wrong. The message names the place and the cause."""


class InAnotherFile(InputError):
    """The fault is in a file that the one being read pulls in. The message names it, and `located` adds nothing."""


class Refused(InputError):
    """The rules do not allow a command. The battle is unchanged."""


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put `place`, such as a file's path, before each line of an InputError from the block."""
    try:
        yield
    except InAnotherFile:
        raise
    except InputError as error:
        raise InputError("\n".join(f"{place}: {line}" for line in str(error).split("\n"))) from None


@contextmanager
def in_another_file() -> Iterator[None]:
    """An InputError from the block names its own file, and is no fault of the file that led there."""
    try:
        yield
    except InputError as error:
        raise InAnotherFile(str(error)) from None
