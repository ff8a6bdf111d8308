"""The numbers that a table may set in its own way."""

from decimal import Decimal
from typing import Annotated

from pydantic import Field

from tactics.authoring import Count, Form, Number, Positive

Percent = Annotated[Count, Field(le=100)]


class House(Form):
    coin_flip: bool = Field(False, description="A coin decides whether the players' side goes first or last.")
    round_up_from: Number = Field(Decimal("0.7"), gt=0, description="The fraction at which movement rounds up.")
    defending_reduction: Percent = Field(50, description="Percent less damage in defensive mode.")
    trigger_attacks: Count = Field(1, description="Free attacks a round from a trigger distance.")

    strong_accuracy: Percent = Field(99, description="The highest d100 that hits in a strong matchup.")
    even_accuracy: Percent = Field(90, description="The highest d100 that hits in an even matchup.")
    weak_accuracy: Percent = Field(50, description="The highest d100 that hits in a weak matchup.")
    strong_bonus: Count = Field(30, description="Percent more damage in a strong matchup.")
    glance_chance: Percent = Field(15, description="The faces above a weak matchup's accuracy that glance.")
    glance_damage: Percent = Field(50, description="The percent of its damage that a glancing blow deals.")
    cover: Percent = Field(10, description="Points of accuracy lost against a target in cover.")
    flanking: Percent = Field(10, description="Points of accuracy gained against a flanked target.")
    lance_reach: Positive = Field(2, description="The cells that a lance reaches.")
    bow_reach: Positive = Field(8, description="The cells that a bow reaches.")
    weapon_damage: Count = Field(8, description="The damage of a weapon that lists none.")
    bare_hands_damage: Count = Field(2, description="The damage of bare hands.")
    mounted_movement: Count = Field(50, description="Percent more movement when mounted.")
    mounted_damage: Count = Field(10, description="Percent more weapon damage from a rider to the unmounted.")

    durability: Positive = Field(5, description="The blows that armor stops or lessens before it is crippled.")
    crippled_rating: Percent = Field(50, description="The percent of its rating that crippled armor keeps.")
    crippled_standard: Percent = Field(30, description="Percent less movement in crippled standard armor.")
    crippled_heavy: Percent = Field(50, description="Percent less movement in crippled heavy armor.")
    light_minimum: Count = Field(1, description="The least damage that a hit on light armor deals.")

    specialization: Count = Field(20, description="Percent more spell damage in a specialized element.")
    support_turns: Positive = Field(2, description="The target's turns for which haste, slow or a ward lasts.")
    haste_speed: Count = Field(5, description="The speed that haste adds.")
    haste_movement: Count = Field(50, description="Percent more movement when hasted.")
    slow_speed: Count = Field(5, description="The speed that slow takes away.")
    slow_movement: Percent = Field(50, description="Percent less movement when slowed.")
    ward_reduction: Percent = Field(50, description="Percent less spell damage under a ward.")
    healing: Count = Field(10, description="The health that a healing spell or potion restores.")

    fall_damage: Count = Field(2, description="Damage for each cell fallen.")
    collision_damage: Count = Field(2, description="Damage for each cell of a push that an obstacle cuts short.")

    level_health: Count = Field(10, description="Percent of its first health that a level adds.")
    level_damage: Count = Field(5, description="Percent of its first best damage that a level adds to each attack.")
    specialization_levels: Count = Field(3, description="Levels to gain for each specialization after the first.")
    most_lessons: Count = Field(3, description="Times that one lesson can be taken, or weapons honed.")
    breather_charges: Percent = Field(50, description="Percent of each crystal that refills after a battle.")
    breather_wear: Count = Field(2, description="Blows of wear mended after a battle, unless the armor is crippled.")
    most_potions: Count = Field(2, description="Potions that can be bought up to, or as many as it joined with.")
    most_crystals: Count = Field(3, description="Crystals that can be bought up to.")
    new_crystal: Positive = Field(4, description="The charges in a crystal that is bought.")
    spare_damage: Percent = Field(80, description="Percent of its best weapon's damage that a bought spare deals.")
    treatment_price: Count = Field(20, description="Marks to restore half of full health.")
    repair_price: Count = Field(2, description="Marks for each blow of wear that is repaired.")
    charge_price: Count = Field(1, description="Marks for each charge that is put back.")
    potion_price: Count = Field(12, description="Marks for a potion.")
    gear_price: Count = Field(30, description="Marks for a weapon, honing, armor, a point of rating or a crystal.")
    enchanting_price: Count = Field(40, description="Marks to enchant armor.")
