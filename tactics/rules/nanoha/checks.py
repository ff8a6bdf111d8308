"""The two kinds of attribute check, and how their arithmetic is written."""

from tactics.authoring import Dice, EventKind, Game, Term, Terms, Words, spelled, total

SIDES = 10


def written(terms: Terms) -> str:
    """Such as "+6 REF −1 Jacket"."""
    return " ".join(spelled(terms)) or "+0"


def rolled(face: int, terms: Terms) -> str:
    return f"d10 {face} {written(terms)} = {face + total(terms)}"


def best(*terms: Term) -> Term:
    return max(terms, key=lambda term: term[1])


def passes(dice: Dice, score: int, label: str) -> bool:
    """An unopposed check."""
    face = dice.roll(SIDES, label)
    return face == 1 or (face < SIDES and face <= score)


def extent(dice: Dice, score: int, label: str, against: int, other_label: str) -> int:
    """An opposed check: how far the first side wins by."""
    return dice.roll(SIDES, label) + score - dice.roll(SIDES, other_label) - against


def detail(game: Game, unit: int, text: Words) -> None:
    game.log(text, target=unit, kind=EventKind.DETAIL)


def check(game: Game, unit: int, label: str, terms: Terms, verdicts: tuple[str, str] = ("passes", "fails")) -> bool:
    """Roll an unopposed check, and log it."""
    score = total(terms)
    passed, (roll,) = game.roll(unit, passes, score, label)
    needed = f"{label}: d10 {roll.face}, needs {max(1, min(score, SIDES - 1))} or less"
    detail(game, unit, lambda: f"{needed} ({written(terms).removeprefix('+')}): {verdicts[not passed]}.")
    return passed


def contest(game: Game, unit: int, label: str, terms: Terms, other_label: str, against: Terms) -> int:
    """Roll an opposed check, and log it."""
    margin, (own, other) = game.roll(
        unit, extent, total(terms), label, total(against), f"{other_label}, against {label}"
    )
    detail(game, unit, lambda: f"{label}: {rolled(own.face, terms)}")
    detail(game, unit, lambda: f"{other_label}: {rolled(other.face, against)}")
    return margin
