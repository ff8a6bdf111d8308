"""Why a planned play goes where it does, for a hint."""

from tactics.ai.evaluation.options import Candidate
from tactics.ai.players.normal import UtilityPlanner
from tactics.ai.weights import score

_OF_ENEMIES = (
    "danger",
    "exposure",
    "exposure this turn",
    "exposure alone",
    "exposure with no reply",
    "deadly exposure",
)
_OF_FRIENDS = ("friends near", "straying", "ahead of friends", "behind friends")


def motive(planner: UtilityPlanner, play: Candidate) -> str:
    """What the unit gains most by going where it does, or by staying."""
    context, risks, places, weights = planner.context, planner.risks, planner.places, planner.play_weights
    here, place = context.here, planner.destination(play)
    if play.option and not play.option.works_from(context.grid, here):
        return "to get in range"
    if play.command == context.wait and context.routes and context.foes and not risks.reaching(here):
        return "and let the enemy come"
    before, after = places.at(here), places.at(place)

    def gain(*names: str) -> float:
        return sum(weights.get(name, 0.0) * (after.get(name, 0.0) - before.get(name, 0.0)) for name in names)

    escaped = [foe for foe in risks.reaching(here) if foe not in risks.reaching(place)]
    gains = [
        (score(weights, dict.fromkeys(path.waypoint.features, gained)), path.waypoint.motive)
        for path in places.paths
        for gained in [places.progress(path, place) - places.progress(path, here)]
    ]
    gains += [
        (gain("hazard", "free attacks"), "to get off the marked cells"),
        (gain("next attack"), "to get in range"),
        (gain(*_OF_FRIENDS), "to keep close to its friends"),
        (gain("away from the zone"), "to stay near the zone"),
        (gain("height"), "to shoot from high ground" if place.z >= here.z else "to be less exposed"),
        (gain("room", "crowded shooter"), "to keep its range"),
        (
            gain(*_OF_ENEMIES),
            f"to get out of {context.game.name(escaped[0])}'s reach" if escaped else "to be harder to hit",
        ),
    ]
    most, why = max(gains)
    return why if most > 0 else ""
