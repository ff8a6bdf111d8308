"""The numbers that the text leaves open."""

from typing import Annotated

from pydantic import Field

from tactics.authoring import Count, Form, Positive

Few = Annotated[Count, Field(le=9)]
Percent = Annotated[Count, Field(le=100)]


class House(Form):
    involuntary_limit: Few = Field(3, description="The most involuntary Overcharge dice on one roll.")
    points_per_defense: Positive = Field(2, description="Overcharge points held for each −1 Passive Defense.")
    overcharge_limit: Count = Field(6, description="The points at which she can choose to take no more.")
    tactician_signatures: Count = Field(1, description="A Tactician's extra signature uses in a battle.")
    plain_luck: Count = Field(0, description="The Luck of a unit with no archetype.")
    base_move: Count = Field(4, description="Cells of a move, before Physical.")
    physical_per_cell: Positive = Field(2, description="Points of Physical for each further cell of a move.")
    help_range: Count = Field(3, description="Cells within which an ally can Assist, Cover, Clash, heal or revive.")
    clash_on_miss: bool = Field(True, description="The target may Clash an attack that would miss her.")
    resist_tn: Count = Field(12, description="The TN of the Physical roll to Resist.")
    read_range: Count = Field(12, description="Cells within which an enemy can be Read.")
    sorcery_range: Count = Field(5, description="Cells that Sorcery reaches.")
    push_raises: Count = Field(0, description="Raises that a Sorcery push needs.")
    push_cells: Count = Field(2, description="Cells of a Sorcery push, and one more for each spare raise.")
    wall_raises: Count = Field(0, description="Raises that a Sorcery wall needs.")
    wall_height: Annotated[Positive, Field(le=9)] = Field(2, description="The height of a Sorcery wall.")
    wall_turns: Positive = Field(2, description="The ends of rounds after which a Sorcery wall fades.")
    hex_raises: Count = Field(1, description="Raises that a Sorcery condition needs.")
    hex_turns: Positive = Field(2, description="The victim's turns that a Sorcery condition lasts.")
    dazzle: Count = Field(2, description="What a dazzled unit loses on Attack rolls.")
    cover: Count = Field(1, description="Defense gained in forest or behind a wall.")
    flanking: Count = Field(1, description="The bonus to hit a flanked unit.")
    fall_cells: Positive = Field(2, description="Cells fallen for each point of Resolve lost.")
    collision_damage: Count = Field(1, description="Resolve lost for each cell of a push that is stopped short.")
    typical_resolve: Positive = Field(12, description="What the AI takes an unscanned enemy's Resolve to be.")
    overcharge_kept: Percent = Field(50, description="The percent of her Overcharge that outlasts a battle.")
    top_level: Positive = Field(12, description="The highest level in a campaign.")
    resolve_per_level: Count = Field(1, description="Resolve that each level adds.")
    levels_per_magic: Positive = Field(3, description="Levels for each +1 Attack and Support.")
    levels_per_body: Positive = Field(4, description="Levels for each +1 Physical and Passive Defense.")
    levels_per_talent: Positive = Field(3, description="Levels for each signature or effect that she may learn.")
    lesson_limit: Count = Field(2, description="The times that training can raise any one of her numbers.")
    signature_price: Count = Field(15, description="Stardust to learn a signature.")
    effect_price: Count = Field(45, description="Stardust to learn an effect.")
    charm_price: Count = Field(10, description="Stardust for a charm, which lasts for one battle.")
    treatment_price: Count = Field(20, description="Stardust to restore half of her Resolve.")
    grounding_price: Count = Field(5, description="Stardust for each point, to clear her Overcharge.")
