"""Small battles in which units act in file order. A bare sheet has 4s, defense 12 and 12 Resolve."""

from tactics.rules.overcharge import resources
from tests.support import Table, unit


def girl(name, at, **fields):
    return unit(name, "girls", at, **fields)


def shadow(name, at, **fields):
    return unit(name, "shadows", at, **fields)


class Duel(Table):
    def __init__(self, *units, faces=(), **fields):
        """Initiative ties go by Physical, so list the units by falling Physical."""
        super().__init__("overcharge", *units, faces=[3, 3] * len(units) + list(faces), **fields)

    def points(self, name):
        return resources.points(self.game, self[name])

    def has(self, name, status):
        return self.game.conditions.has(self[name], status)

    def refusal(self, name, action):
        return self.game.actions(self[name])[action].refusal

    def offered(self, topic):
        """The ids of the choices in the latest question on a topic."""
        return [choice.id for choice in self.question(topic).choices]

    def question(self, topic):
        return [question for question in self.asked if question.topic == topic][-1]

    def topics(self):
        """What has been asked since this was last called."""
        topics, self.asked = [question.topic for question in self.asked], []
        return topics

    def hit_chance(self, name, target, action="attack", **options):
        return self.forecast(name, action, target, **options).hit

    def round_to(self, name):
        self.next_turn()
        self.skip_to(name)


def pair(rin=None, shade=None, **fields):
    """Rin, about to act, beside Shade."""
    return Duel(girl("Rin", "C3", **rin or {}), shadow("Shade", "D3", **shade or {}), **fields)


def under_attack(rin=None, tomo=None, shade=None, **fields):
    """Shade, about to act, beside Rin, with Tomo behind her."""
    units = shadow("Shade", "D3", **shade or {}), girl("Rin", "C3", **rin or {}), girl("Tomo", "C4", **tomo or {})
    return Duel(*units, **fields)
