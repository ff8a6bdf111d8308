"""Every number that a ruling supplies."""

from decimal import Decimal
from typing import Annotated

from pydantic import Field

from tactics.authoring import ActionCount, Count, Form, Number, Positive

Amount = Annotated[Number, Field(ge=0)]


class House(Form):
    defender_rolls: bool = Field(False, description="The defender adds its own Dice to Total Reduction.")
    levels_per_apt: Positive = Field(5, description="Weapon levels for each APT after the first.")
    speed_gap_damage: Amount = Field(Decimal(10), description="% Base Damage gained per point of APT ahead.")
    speed_gap_resilience: Amount = Field(Decimal(20), description="% Base Resilience gained per point of APT ahead.")
    cell_size: Amount = Field(Decimal(5), gt=0, description="Metres across a cell.")
    ground_speed: Amount = Field(Decimal(15), description="Miles an hour on foot, unless a sheet says otherwise.")
    take_off_speed: Amount = Field(Decimal(50), description="% of top speed in the turn of take-off.")
    fall_damage: Amount = Field(Decimal(2), description="% of maximum Health lost per cell fallen.")
    collision_damage: Amount = Field(Decimal(2), description="% of maximum Health lost per cell of knockback left.")
    tracking_per_level: Positive = Field(90, description="Miles an hour tracked per level of High Speed Combat.")
    untracked_damage: Amount = Field(Decimal(10), description="% Base Damage gained per level that the target lacks.")
    untracked_resilience: Amount = Field(Decimal(10), description="% Base Resilience lost per level lacking.")
    negation_cost: ActionCount = Field(4, description="Actions that Skilled and Skilful Dodge cost at grade 1.")
    grade_discount: Count = Field(1, description="Actions that each further grade saves.")
    least_negation_cost: ActionCount = Field(2, description="The least that any grade costs.")
    intercept_cost: ActionCount = Field(1, description="Actions that Intercept costs.")
    tired: Amount = Field(Decimal(10), description="% Base Damage lost while tired.")
    poor_position: Amount = Field(Decimal(20), description="% Base Resilience lost in a poor position, or flanked.")
    surprised: Amount = Field(Decimal(50), description="% Base Resilience lost while surprised.")
    taunted: Amount = Field(Decimal(50), description="% Base Damage lost against anyone but the taunter.")
    cover: Amount = Field(Decimal(20), description="% Base Resilience gained in cover from a shot.")
    dive: Amount = Field(Decimal(20), description="% Base Damage gained by diving into melee.")
    dive_cells: Positive = Field(2, description="Cells of height that a move must lose to be a dive.")
    high_ground: Amount = Field(Decimal(0), description="% Base Damage gained by a shot from high ground; 0 is off.")
    high_ground_cells: Positive = Field(2, description="Cells above its target from which a shot has high ground.")
    exposed: Amount = Field(Decimal(20), description="% Base Resilience lost while exposed.")
    exposed_altitude: Positive = Field(4, description="The lowest altitude at which a unit is exposed.")
    wall_toughness: Count | None = Field(
        None, description="The damage past which a hit turns walls to rubble; by default, it follows the sheets."
    )
    wall_scale: Count = Field(160, description="That default, as a % of the battle's typical blow.")
    starter_blow: Count = Field(300, description="The typical blow is at least the strongest, counted up to this.")
    burn_damage: Count = Field(10, description="Damage a turn from the burning status, when no spell set it.")
    burn_turns: Positive = Field(2, description="Turns of burning, unless a spell lists its own.")
    growth_story_maker: Amount = Field(Decimal(4), description="% of starting stats that a Story Maker gains a level.")
    growth_myth_maker: Amount = Field(Decimal(5), description="The same for a Myth Maker.")
    growth_legend_maker: Amount = Field(Decimal(6), description="The same for a Legend Maker.")
    growth_story: Amount = Field(Decimal(8), description="The same for a Story.")
    growth_myth: Amount = Field(Decimal(10), description="The same for a Myth.")
    growth_legend: Amount = Field(Decimal(12), description="The same for a Legend.")
    growth_epic: Amount = Field(Decimal(15), description="The same for an Epic.")
    growth_divinity: Amount = Field(Decimal(15), description="% that a Divinity compounds each level.")
    ability_levels: Positive = Field(6, description="Levels in a campaign for each level of her abilities.")
    maker_ability_levels: Positive = Field(3, description="The same for a Maker.")
    flight_per_level: Count = Field(1, description="Levels of Flight that a flyer gains with each level.")
    most_tired: Amount = Field(
        Decimal(30), description="% Base Damage that tiredness carried between battles can cost."
    )
    lesson_levels: Positive = Field(2, description="Levels that a lesson gives a weapon.")
    study_levels: Positive = Field(4, description="Levels that a lesson gives a spell, or Flight.")
    treatment_price: Count = Field(20, description="Favors to restore half of full Health.")
    meal_price: Count = Field(10, description="Favors to end tiredness.")
    surgery_price: Count = Field(30, description="Favors to lift another harmful modifier.")
    tempering_price: Count = Field(35, description="Favors for one weapon level.")
    tempering_levels: Positive = Field(3, description="Levels that she must gain for each tempering after the first.")
    charm_price: Count = Field(15, description="Favors for a charm, which lasts one battle.")
