"""What stands in for a function that a book leaves out."""


def do_nothing(*_: object) -> None:
    return None


def none_listed(*_: object) -> tuple[()]:
    return ()
