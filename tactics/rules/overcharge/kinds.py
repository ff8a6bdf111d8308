"""The book's kinds of action and of reaction, each with a line of help."""

from tactics.rules.overcharge.catalog import HELP

ACTIONS = {
    **{
        kind: HELP[kind]
        for kind in (
            *("move", "attack", "multi target", "team attack", "ambush", "hold", "scan"),
            *("read an enemy", "healing light", "revive", "resist"),
        )
    },
    "signature": "A signature attack: once a battle, for 1 Overcharge.",
    "sorcery": "A Support roll for a push, a wall or a condition.",
    "challenge": "Stealth, to earn an Ambush, or Awareness, to spoil one.",
}

REACTIONS = {
    "guard": "Special: +2 defense against a hit, and 2 less damage if it still lands.",
    "cover": "Free, once a round: Support 13 to take a hit for an ally.",
    "clash": "Special, once a battle: Attack against Attack, and the winner deals damage.",
    "assist": "Special: +2 to an ally's roll, and +1 for each further helper, up to +4.",
    "luck": "+2 to a roll that has been seen, or a reroll.",
    "overcharge": "Push a roll that is made out of turn with Overcharge dice.",
    "hold": "Take a held turn between two others.",
    "interrupt": "Take a held turn before an enemy's declared action, on an opposed Physical roll.",
    "change action": "After being interrupted, do something else at −1.",
    "ambush": "Special: spring an Ambush between turns.",
    **{effect: HELP[effect] for effect in ("follow up", "hero's will", "resilience", "regeneration")},
}
