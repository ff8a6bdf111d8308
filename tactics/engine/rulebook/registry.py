"""Finding rulebooks. Any installed package can offer one under the `tactics.rulebooks` entry point."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from tactics.engine.rulebook.book import AnyBook
from tactics.engine.text.names import pick

_loaded: dict[str, AnyBook] = {}


@cache
def _installed() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="tactics.rulebooks")}


def book_names() -> list[str]:
    return sorted({*_installed(), *_loaded})


def add_book(book: AnyBook) -> None:
    """Offer a book that is not installed as a package."""
    _loaded[book.name] = book


def book_named(name: str) -> AnyBook:
    name = name if name in _loaded else pick("rulebook", name, book_names())
    if name not in _loaded:
        _loaded[name] = _installed()[name].load()()
    return _loaded[name]
