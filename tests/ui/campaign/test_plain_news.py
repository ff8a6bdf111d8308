"""What a run says between battles, in each book's own figures."""

import re
from types import SimpleNamespace

import pytest

from tactics.campaign.offers import Offer
from tactics.campaign.run.content import StopKind
from tactics.campaign.run.deployment import deployment_for
from tactics.campaign.run.previews import preview_of
from tactics.campaign.run.run import Run
from tactics.campaign.run.state import Phase
from tactics.campaign.wording import Difference
from tactics.ui.campaign.choices import reward_choice
from tactics.ui.campaign.party import member_rows, party_growth, sheet_lines
from tactics.ui.campaign.scouting import enemies_ahead
from tests.campaign.support import content
from tests.ui.campaign.travel import playing, run_at


def opening(book):
    run = Run.start(content(book), 1)
    run.close()
    return run.state


def test_levels_are_told_without_the_figures_that_follow_from_them():
    state = opening("akashic")
    for member in state.members:
        told = state.rules.growth(member, 5)
        assert [each.label for each in told] == [
            "Full health",
            "Base Damage",
            "Base Resilience",
            "Magic Modifier",
            "APT",
        ]
        assert str(told[-1]) == "APT: 2 → 3"


def test_more_dice_and_defense_points_are_told_as_a_player_would():
    state = opening("magitech")
    for member in state.members:
        told = list(map(str, state.rules.growth(member, 6)))
        assert any(re.fullmatch(r"Defense points: \d+ → \d+", each) for each in told)
        assert any(re.fullmatch(r".+: \d+ dice → \d+ dice", each) for each in told) and "d6" not in " ".join(told)


def test_what_a_battle_used_up_is_not_told_as_growth():
    state = opening("aiogara")
    caster = next(each for each in state.members if each.sheet["crystals"])
    after = state.rules.levelled(caster.but(sheet=caster.sheet | {"drawn": [1]}))
    [line] = party_growth(state.rules, (caster,), (after,))
    assert "Full health" in line.plain and "Crystals" not in line.plain


def test_a_fighter_has_no_spell_bonuses_to_show():
    state = opening("aiogara")
    for member in state.members:
        told = " ".join(each.label for each in state.rules.growth(member, 9))
        assert ("Spell bonuses" in told) == bool(member.sheet["spells"])


def test_a_change_that_all_would_share_is_told_though_their_figures_differ():
    state = opening("overcharge")
    reward = state.content.reward("Tinsel Wings")
    moves = {
        name: Difference("Move", cells, f"{cells}, flying") for name, cells in (("Ada", "5 cells"), ("Bo", "6 cells"))
    }
    wings = Difference("Wings", "", "+1")
    takers = [SimpleNamespace(name=name, changes=(move, wings), completes=()) for name, move in moves.items()]
    lines = reward_choice(Offer(reward, takers, {}), print).lines
    assert "Move: now also flying" in [each.plain for each in lines]


@pytest.mark.parametrize(("book", "shows_health"), [("nanoha", True), ("overcharge", False)])
def test_an_enemys_sheet_tells_its_trick_and_no_secret(book, shows_health):
    cards = enemies_ahead(opening(book))
    assert any(card.about for card in cards)
    for card in cards:
        text = "\n".join(line.plain for line in sheet_lines(card))
        assert card.about in text and "to spend" not in text and "In this battle" not in text
        assert (f"{card.health}/{card.max_health}" in text) == shows_health


def test_a_briefing_says_when_a_draw_would_lose_the_run():
    state = opening("toy")
    for stop in (each for each in state.stops if each.encounter and each.act == 0):
        scenario = deployment_for(state, stop, stop.encounter).scenario
        warning = f"a draw loses the run: win by the end of turn {scenario.turn_limit}"
        assert (warning in scenario.briefing.partition("\n")[0]) == (stop.kind is StopKind.BOSS)


async def test_the_shop_uses_a_wide_screen_and_shows_who_is_ahead():
    run = run_at(Phase.MAP, "akashic")
    async with playing(run, (120, 42)) as chair:
        await chair.press("b")
        assert "Stops the first hit on her. It is gone after her next battle." in chair.text
        await chair.press("e")
        assert enemies_ahead(run.state)[0].name in chair.text and "Enemies ahead" in chair.text


async def test_a_small_map_names_the_enemies_on_each_way():
    run = run_at(Phase.MAP, "magitech")
    async with playing(run) as chair:
        assert all(preview_of(run.state, stop).enemies[0] in chair.text for stop in run.state.ahead)


def test_only_one_who_is_out_has_her_state_in_the_warning_color():
    state = opening("akashic")
    for member in (state.members[0], state.members[0].but(dead=True)):
        [row] = member_rows([state.rules.card(member)])
        assert any(span.style == "$warning" for span in row.spans) == member.dead
