"""The charms that the shop sells, each for one battle."""

from tactics.authoring import Charm, Charms

_ONCE = {"actions": 0, "uses": 1}

CHARMS = Charms(
    Charm("Salt Charm", "Stops the first hit on her.", {"stat": "nullify", "uses": 1}),
    Charm(
        "Iron Charm",
        "No stun, fire or grounding takes hold of her.",
        {"when": "always", "effects": [{"do": "immunity"}]},
    ),
    Charm("Glass Charm", "+80% Base Damage on her first attack.", {"stat": "damage", "percent": 80, "uses": 1}),
    Charm(
        "Candle Charm",
        "Heals her by 30%, once and for no action.",
        {**_ONCE, "effects": [{"do": "heal", "amount": "30% * max health"}]},
    ),
    Charm(
        "Bell Charm",
        "Stuns an enemy within 8 cells, once and for no action.",
        {**_ONCE, "range": 8, "effects": [{"do": "condition", "name": "stunned"}]},
    ),
    Charm(
        "Feather Charm",
        "Carries her up to 8 cells, once and for no action.",
        {**_ONCE, "range": 8, "target": "cell", "effects": [{"do": "teleport"}]},
    ),
)
