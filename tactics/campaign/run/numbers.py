"""The numbers of a run. A book's content sets them under [numbers], and a tier can change any."""

from typing import Annotated

from pydantic import Field

from tactics.campaign.records import Record
from tactics.engine.forms.form import Count, Positive

Percent = Annotated[Count, Field(le=1000)]
Share = Annotated[Count, Field(le=100)]
Levels = Annotated[Count, Field(le=100)]


class Budgets(Record):
    """The enemies of a battle with each objective, as a percentage of its act's budget."""

    rout: Percent = 100
    defeat: Percent = 110
    hold: Percent = 110
    survive: Percent = 160
    reach: Percent = 110
    protect: Percent = 100


class Numbers(Record):
    breather: Share = Field(25, description="Percent of full health restored after each battle.")
    after_boss: Share = Field(50, description="Percent more after a boss, with all that a rest restores.")
    rest: Share = Field(100, description="Percent restored by resting at a camp.")

    wins_per_level: Positive = Field(1, description="Wins that a member needs for each level.")
    training_levels: Levels = Field(1, description="Levels that the squad gains by training at a camp.")
    squad_limit: Positive = Field(4, le=6, description="The most living members.")
    recruit_price: Count = Field(50, description="What a recruit costs.")
    recruit_lag: Levels = Field(1, description="Levels by which a recruit is behind the squad's best.")
    levels_for_recruit: Levels = Field(2, description="Enemies gain them for each member over the squad's first size.")

    offers_after_boss: Positive = Field(2, le=5, description="Offers of three rewards. The first is of rare ones.")

    purse: Count = Field(20, description="What the squad starts with.")
    pay: Count = Field(20, description="For a win.")
    elite_pay: Count = Field(35, description="For a win over an elite or a boss.")
    bonus_pay: Count = Field(15, description="For an optional goal.")
    skip_pay: Count = Field(15, description="For taking no reward.")
    prices: Percent = Field(100, description="Percent of the book's prices.")

    retreats: Count = Field(2, description="Battles that the squad can leave or fail, and go on.")
    retreat_loss: Share = Field(50, description="Percent of the purse that a retreat costs.")

    budget: Percent = Field(100, description="Percent of every budget.")
    elite_budget: Percent = Field(125, description="Percent of its act's budget that an elite has, with its trait.")
    budgets: Budgets = Field(default_factory=lambda: Budgets.read({}), description="Percent, by objective.")
    enemy_levels: Levels = Field(0, description="Levels that every enemy has, on top of its act's.")
    leader_levels: Levels = Field(1, description="More, for an elite or one who is hunted.")
    most_enemies: Positive = Field(5, le=12, description="On the field as a generated battle starts.")

    turn_limit: Positive = Field(20, le=200, description="A battle that lasts longer is a draw, and so a retreat.")
    hold_turns: Positive = Field(3, description="Turns to hold the ground.")
    survive_turns: Positive = Field(5, description="Turns to survive.")
    gate_turn: Positive = Field(4, description="The turn in which the way out opens.")
    swift_turns: Positive = Field(4, description="The last turn of a swift rout.")
    ceiling: Count = Field(4, le=99, description="The highest altitude outdoors. Indoors it is at most 2.")
    sight: Positive | None = Field(None, description="Cells that a unit sees in fog; by default, any number.")

    level_worth: Percent = Field(5, description="For the danger: percent that a level adds to a unit's cost.")
    reward_worth: Percent = Field(8, description="The same for a reward of worth 1.")
    danger: tuple[Percent, Percent, Percent] = Field(
        (55, 75, 95), description="The enemy's strength, in percent of the squad's, for fair, high and deadly."
    )
