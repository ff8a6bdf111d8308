"""Finding rulebooks. Any installed package can offer one under the `tactics.rulebooks` entry point."""

from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from tactics.engine.errors import InputError
from tactics.engine.rulebook.book import AnyBook, Rulebook
from tactics.engine.text.names import pick

_GROUP = "tactics.rulebooks"
_UPGRADE = "If it was written for Tactics 0.1, CHANGELOG.md says how to upgrade it."


@cache
def _sources() -> dict[str, str]:
    return {point.name: point.value for point in entry_points(group=_GROUP)}


def book_names() -> list[str]:
    return sorted(_sources())


def usable_books() -> dict[str, AnyBook]:
    """For menus, which one broken book must not close. Naming it, as a scenario does, says what is wrong."""
    books = {}
    for name in book_names():
        with suppress(InputError):
            books[name] = book_named(name)
    return books


def add_book(name: str, source: str) -> None:
    """Offer a book that is not installed as a package. `source` is as in an entry point: "my_module:BOOK"."""
    _sources()[name] = source


def source_of(book: AnyBook) -> str:
    """What another process needs in order to `add_book` it."""
    return _sources()[book.name]


def book_named(name: str) -> AnyBook:
    name = name if name in _sources() else pick("rulebook", name, book_names())
    return _load(name, _sources()[name])


@cache
def _load(name: str, source: str) -> AnyBook:
    try:
        book = EntryPoint(name, source, _GROUP).load()
    except ImportError as error:
        raise InputError(f'the rulebook "{name}" cannot be loaded from {source}: {error}. {_UPGRADE}') from error
    if not isinstance(book, Rulebook) or book.name != name:
        raise InputError(f'{source} is not a Rulebook named "{name}". {_UPGRADE}')
    return book
