"""The numbers that a table may set for itself."""

from typing import Annotated

from pydantic import Field

from tactics.authoring import ActionCount, Count, DieSides, Form, Positive

Face = Annotated[Positive, Field(le=6)]
Multiple = Annotated[Positive, Field(le=100)]


class House(Form):
    defense_points: Count = Field(3, description="Points to share among the three defenses.")
    health_per_fortitude: Positive = Field(5, description="Hit points for each point of Fortitude.")
    success_face: Face = Field(5, description="The lowest face that is a success.")
    mastery_face: Face = Field(4, description="The lowest face that is a success with a mastery.")
    edge: Count = Field(2, description="Successes that an edge adds.")
    surplus_damage: Count = Field(1, description="Damage for each success above what was needed.")
    long_range: Multiple = Field(2, description="Long range, in multiples of an attack's range.")
    long_range_penalty: Count = Field(2, description="More successes needed at long range.")
    extreme_range: Multiple = Field(3, description="Extreme range, in multiples of an attack's range.")
    extreme_range_penalty: Count = Field(4, description="More successes needed at extreme range.")
    cover: Count = Field(1, description="Defense that cover adds against a shot.")
    flanking: Count = Field(1, description="Successes added against a flanked target.")
    initiative_die: DieSides = Field(6, description="Sides of the die added to Agility for initiative.")
    actions: ActionCount = Field(2, description="Actions in a unit's turn.")
    move_per_agility: Count = Field(2, description="Cells of a move for each point of Agility.")
    sprint_per_agility: Count = Field(5, description="Cells of a sprint for each point of Agility.")
    sprint_actions: ActionCount = Field(2, description="Actions that a sprint takes.")
    sprint_brace: Count = Field(0, description="The most Brace that a sprinter has.")
    sprint_dodge: Count = Field(1, description="Dodge that a sprinter gains.")
    ambush_turns: Count = Field(1, description="Rounds in which attacks on an ambushed side have an edge.")
    gambits: Count = Field(1, description="Edges that the gambit perk gives in a battle.")
    control_turns: Positive = Field(1, description="Turns of its own that a controlled unit serves.")
    ward_turns: Positive = Field(3, description="Rounds that a ward lasts, the present one included.")
    ward_armor: Count = Field(2, description="Armor of a ward that a scenario or the GM gives as a status.")
    fall_damage: Count = Field(1, description="Kinetic damage for each cell fallen.")
    collision_damage: Count = Field(1, description="Kinetic damage for each cell of a push that is blocked.")

    top_level: Positive = Field(20, description="The highest level.")
    health_per_level: Count = Field(2, description="Hit points that a level adds.")
    levels_per_die: Positive = Field(3, description="Levels gained for one more die in every attack and heal.")
    levels_per_defense: Positive = Field(4, description="Levels gained for one more defense point.")
    top_attribute: Positive = Field(6, description="The highest that training takes an attribute.")
    drills: Count = Field(2, description="Dice that training can add to one attack or heal.")
    treatment_price: Count = Field(20, description="Scrip to restore half of a character's hit points.")
    armor_price: Count = Field(25, description="Scrip for more equipment armor, times its new score.")
    top_equipment: Count = Field(3, description="The most equipment armor that can be bought.")
    charm_price: Count = Field(15, description="Scrip for a charm against one aspect.")
    charm_resistance: Count = Field(4, description="The resistance that a charm gives.")
    charms: Count = Field(2, description="Charms that one character can buy.")
    magic_resistance_price: Count = Field(40, description="Scrip for more magic resistance, times its new score.")
    top_magic_resistance: Count = Field(2, description="The most magic resistance that can be bought.")
