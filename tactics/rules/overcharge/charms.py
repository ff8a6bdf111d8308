"""The charms that the shop sells, each for one battle."""

from tactics.authoring import Charm, Charms

_ONCE = {"actions": 0, "uses": 1}

CHARMS = Charms(
    Charm(
        "Seashell Charm",
        "Starts with a shield of 4.",
        {"when": "battle start", "effects": [{"do": "shield", "amount": 4}]},
    ),
    Charm(
        "Candy Charm",
        "Heals herself or a friend by 5, once, as a free action.",
        {**_ONCE, "range": 3, "effects": [{"do": "heal", "amount": 5}]},
    ),
    Charm(
        "Rocket Charm",
        "3 damage that cannot miss, once, as a free action.",
        {**_ONCE, "range": 6, "effects": [{"do": "damage", "amount": 3}]},
    ),
    Charm(
        "Sea Glass Charm",
        "Sheds 4 Overcharge, once, as a free action.",
        {**_ONCE, "condition": "overcharged", "effects": [{"do": "gain", "resource": "Overcharge", "amount": -4}]},
        worth=0.15,
    ),
    Charm(
        "Kite Charm",
        "Leaps up to 6 cells, once, as a free action.",
        {**_ONCE, "range": 6, "target": "cell", "effects": [{"do": "teleport"}]},
        worth=0.05,
    ),
    Charm(
        "Star Charm",
        "Gets a spent signature back, once, as a free action.",
        {**_ONCE, "effects": [{"do": "gain", "resource": "signatures", "amount": 1}]},
        worth=0.15,
    ),
)
