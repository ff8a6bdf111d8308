"""How a form's fields and values are put into words."""

from typing import Any

from pydantic.fields import FieldInfo

from tactics.engine.forms import Form

_ZONE = "A cell or a rectangle, such as C3:F8; several with commas between."
_UNIT = "A unit, a group of copies, or a whole side."

# For the scenario's own forms, by "Form.key" or by key. A book describes its fields itself.
_HELP = {
    "title": "Its name in the menu.",
    "briefing": "What the players are told before the battle. ¶ starts a new line.",
    "notes": "For the GM alone.",
    "control": "Who plays each side. By default a person plays the first, and the AI the rest.",
    "ambushed": "A side that starts ambushed. Each book says what that costs.",
    "ceiling": "The highest altitude. Set it low indoors.",
    "diagonals": "A diagonal step costs 1 (equal), √2 (exact) or two steps (none).",
    "turn_limit": "The battle is a draw when this turn ends.",
    "stall_limit": "It is a draw after so many turns in which nobody is hurt and the sides come no closer.",
    "spot_distance": "How near an enemy must stop to see a hidden unit.",
    "objectives": "More ways to win or lose. A rout always wins.",
    "Objective.type": "defeat and protect need a unit; survive needs turns; reach a zone; hold a zone and turns.",
    "Objective.side": "Whose objective it is; by default, the first side's.",
    "turns": "How many turns to survive, or to hold the zone.",
    "triggers": "Events that fire once, by themselves or when you choose.",
    "Trigger.name": "What you, or another trigger, fire it by.",
    "when": "All that is given must be true. With none, it waits for you.",
    "then": "What happens, in order.",
    "turn": "From the start of this turn.",
    "When.unit": "Whose entering or health is watched; by default, the first side's.",
    "enters": f"While the unit is in this zone. {_ZONE}",
    "below": "While the unit's health is below this percentage.",
    "seen": "While this unit is not hidden and an enemy has it in sight.",
    "falls": "When this unit, or all of these, is out.",
    "acts": "When this unit's slot opens.",
    "zones": "Cells to which the book gives a meaning.",
    "secret": "Only the GM sees it.",
    "fields": "The fields of its sheet that change.",
    "options": "The ruling's own values, by name.",
    "on": "Switch it on, or off.",
    "ChangeTerrain.to": "A terrain's name or symbol.",
    "ChangeTerrain.at": _ZONE,
    "Area.at": _ZONE,
    "at": "A cell such as C4, or C4^3 with an altitude.",
    "zone": _ZONE,
    "unit": _UNIT,
    "units": _UNIT,
}

VERBS = {
    "narrate": "add a line to the log",
    "point": "draw the players' eyes to a cell",
    "reveal": "show a hidden unit",
    "hide": "hide a unit",
    "spawn": "bring on a unit from reserve",
    "add": "add a new unit",
    "remove": "take a unit out of the battle",
    "move": "put a unit somewhere else",
    "health": "set a unit's health",
    "sheet": "change a unit's sheet, as for a boss's second phase",
    "status": "put a condition on, or take it off",
    "terrain": "change the map",
    "delay": "put a unit's next slot last in this turn",
    "reorder": "have these units go next",
    "ambush": "spring an ambush on a side",
    "fire": "fire another trigger",
    "control": "hand a unit to a person or the AI",
    "table dice": "ask for real dice",
    "ruling": "one of the book's checks or modifiers",
}


def help_for(form: type[Form], key: str, field: FieldInfo) -> str:
    return field.description or _HELP.get(f"{form.__name__}.{key}") or _HELP.get(key, "")


def label_of(key: str) -> str:
    return printable(key.replace("_", " "))


def printable(text: str) -> str:
    """On one line. A faulty file's control characters must not reach the terminal."""
    return "".join("¶" if each == "\n" else each if each.isprintable() or each == "\u200d" else " " for each in text)


def in_words(value: Any) -> str:
    """Plain data on one line."""
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case list():
            return "; ".join(map(in_words, value))
        case dict():
            return (" " if "do" in value else ", ").join(
                _entry_words(key, item) for key, item in value.items() if item not in (None, [], {})
            )
    return printable(str(value))


def _entry_words(key: str, value: Any) -> str:
    if key in ("name", "do", "type", "unit", "status", "trigger"):
        return in_words(value)
    if key == "text":
        return f"“{in_words(value)}”"
    return label_of(key) if value is True else f"{label_of(key)} {in_words(value)}"
