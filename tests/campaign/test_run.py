import json
from itertools import pairwise
from pathlib import Path

import pytest
from click.testing import CliRunner

from tactics.campaign.changes import Change
from tactics.campaign.choosers import Chooser
from tactics.campaign.keeper import Keeper
from tactics.campaign.members import Reward
from tactics.campaign.offers import Combination, offer_of
from tactics.campaign.party import PartyRules
from tactics.campaign.run import camps, events
from tactics.campaign.run.choosing import choose
from tactics.campaign.run.content import Fighter, StopKind
from tactics.campaign.run.content_faults import check_content
from tactics.campaign.run.deployment import deployment_for
from tactics.campaign.run.history import History
from tactics.campaign.run.loading import read_content
from tactics.campaign.run.previews import enemy_cards, preview_of
from tactics.campaign.run.run import Run
from tactics.campaign.run.state import Phase, summary_of
from tactics.cli.main import main
from tactics.engine.battle import Battle
from tactics.engine.board.cells import cell_name, parse_zone
from tactics.engine.board.grid import Grid
from tactics.engine.commands.actions import Command
from tactics.engine.commands.edits import SetHealth
from tactics.engine.commands.questions import take_default
from tactics.engine.errors import InputError
from tactics.engine.rulebook.registry import book_named
from tests.campaign.support import beat, content, step, until

BOOKS = ["aiogara", "akashic", "magitech", "nanoha", "overcharge"]


def start(seed=1, book="toy"):
    return Run.start(content(book), seed, saved=False)


def at(state, kind):
    return state.but(path=(next(stop.id for stop in state.stops if stop.kind is kind),))


@pytest.mark.parametrize(("seed", "book"), list(enumerate(["toy", *BOOKS])))
def test_every_way_across_a_map_has_six_to_eight_battles_and_three_bosses(seed, book):
    state = start(seed, book).state

    def ways(stop):
        return [[stop, *way] for each in stop.leads_to for way in ways(state.stops[each])] or [[stop]]

    found = [way for stop in state.ahead for way in ways(stop)]
    assert {sum(bool(stop.encounter) for stop in way) for way in found} <= {6, 7, 8}
    assert {sum(stop.kind is StopKind.BOSS for stop in way) for way in found} == {3}
    assert {stop.id for way in found for stop in way} == set(range(len(state.stops)))
    assert all([state.stops[each].kind for each in stop.leads_to].count(StopKind.CAMP) < 2 for stop in state.stops)
    assert not any(one.kind is other.kind is StopKind.EVENT for way in found for one, other in pairwise(way))
    assert state.stops == start(seed, book).state.stops != start(seed + 1, book).state.stops


def test_the_way_out_is_shut_at_first_and_a_stand_has_waves():
    state = start().state
    scenarios = {
        stop.encounter.objective: deployment_for(state, stop, stop.encounter).scenario
        for stop in state.stops
        if stop.encounter
    }
    escape = scenarios["reach"]
    assert {Grid(escape.rows).surface(cell) for cell in parse_zone(escape.objectives[0].zone)} == {None}
    assert any(unit.reserve for unit in scenarios["survive"].units)
    assert escape.control == {"squad": "player", "enemy": "normal"}


@pytest.mark.parametrize("book", BOOKS)
def test_a_squad_with_a_ward_acts_before_any_enemy(book):
    state = Run.start(content(book), 0, saved=False).state
    for stop in [stop for stop in state.stops if stop.encounter and stop.encounter.ward][-2:]:
        deployment = deployment_for(state, stop, stop.encounter)
        battle = Battle(deployment.scenario, seed=stop.id)
        battle.answerer, acted = take_default, set()
        battle.start()
        while battle.game.side(unit := battle.game.timeline.active) == "squad":
            acted.add(battle.game.name(unit))
            battle.submit(Command(unit, "pass"))
        assert acted == set(deployment.units)


def test_no_stand_or_escape_asks_for_a_swift_win():
    encounters = [stop.encounter for seed in range(6) for stop in start(seed).state.stops if stop.encounter]
    swift = {each.objective for each in encounters if each.bonus and each.bonus.kind == "swift"}
    assert swift
    assert swift.isdisjoint({"survive", "reach"})


@pytest.mark.parametrize("book", BOOKS)
def test_every_upper_tier_has_stronger_enemies_than_the_first(book):
    own = content(book)
    first, *upper = (own.numbers.changed(tier.numbers) for tier in own.tiers)
    for numbers in upper:
        more = numbers.budget - first.budget, numbers.enemy_levels - first.enemy_levels
        assert min(more) >= 0 < max(more)


def test_wounds_raise_the_danger():
    state = start().state
    hurt = state.but(members=tuple(state.rules.mended(each, -75) for each in state.members))
    assert preview_of(hurt, state.stops[0]).threat > 1.7 * preview_of(state, state.stops[0]).threat


def test_deploying_swaps_friends_and_keeps_to_the_zone():
    run = until(start(), Phase.DEPLOY)
    first, second, *_ = run.state.deployment.scenario.units
    run.place(first.name, second.at)
    assert [unit.at for unit in run.state.deployment.scenario.units[:2]] == [second.at, first.at]
    with pytest.raises(InputError, match="outside"):
        run.place(first.name, cell_name((15, 5)))


def test_a_win_pays_levels_and_carries_wounds_once():
    run = until(start(), Phase.DEPLOY)
    session = run.battle()
    session.battle.start()
    session.battle.submit(SetHealth(unit="Soldier", to=2))
    beat(session.battle)
    run.finish(session)
    # 12 health: a breather mends 3, and a level adds 1.
    assert run.cards()[0][:4] == ("Soldier", 2, 6, 13)
    assert run.state.purse in (40, 55)
    with pytest.raises(InputError):
        run.finish(session)


def test_a_retreat_costs_half_the_purse_and_a_rout_ends_the_run():
    run = until(start(), Phase.DEPLOY)
    session = run.battle()
    session.battle.start()
    while run.retreat_refusal(session):
        session.battle.submit(Command(session.battle.game.timeline.active, "pass"))
    run.retreat(session)
    assert (run.state.phase, run.state.purse, run.state.retreats, run.cards()[0].level) == (Phase.MAP, 10, 1, 1)
    step(until(run, Phase.DEPLOY), loser="squad")
    while run.state.phase is not Phase.OVER:
        step(run, loser="squad")
    assert run.state.won is False


def test_a_camp_does_one_thing():
    state = at(start().state, StopKind.CAMP)
    state = camps.pitched(state.but(members=state.members[:2]))
    with pytest.raises(InputError, match="costs 50"):
        camps.recruited(state, state.offered[0])
    after = camps.recruited(state.but(purse=60), state.offered[0])
    assert (len(after.members), after.purse, after.phase) == (3, 10, Phase.MAP)
    assert [each.levels_gained for each in camps.trained(state, None, None).members] == [1, 1]


def test_enemies_grow_with_a_recruit_but_not_with_one_who_replaces_the_dead():
    state = camps.pitched(at(start(1, "magitech").state, StopKind.CAMP)).but(purse=100)
    bereaved = state.but(members=(state.members[0].but(dead=True), *state.members[1:]))

    def enemy_level(state):
        return enemy_cards(state, state.stops[0])[-1].level

    levels = state.numbers.levels_for_recruit
    assert (camps.enemy_gain(state), camps.enemy_gain(bereaved)) == (f"every enemy gains {levels} levels", "")
    assert enemy_level(camps.recruited(state, state.offered[0])) == enemy_level(state) + levels
    assert enemy_level(camps.recruited(bereaved, state.offered[0])) == enemy_level(bereaved) == enemy_level(state)


def test_a_boss_brings_a_second_offer_even_if_the_first_is_passed():
    run = until(start(), Phase.REWARD)
    while run.state.stop.kind is not StopKind.BOSS:
        until(until(run, Phase.DEPLOY), Phase.REWARD)
    assert run.preview(run.state.stop.id).more_offers == 1
    run.skip()
    offer = run.offers()[0]
    run.take(offer.reward.name, offer.takers[0].name)
    assert (run.state.phase, offer.reward.rare) == (Phase.MAP, False)


def test_the_sensible_chooser_takes_the_best_reward_or_pay_for_poor_ones():
    state = until(start(), Phase.REWARD).state

    def taken(*worths):
        rewards = [
            state.content.reward(name).but(worth=worth) for name, worth in zip(state.offered, worths, strict=True)
        ]
        run = Run(Keeper.new(state.but(content=state.content.but(rewards=rewards)), summary_of, saved=False))
        choose(run, Chooser.SENSIBLE)
        return run.state.taken

    assert taken(0.5, 2.0, 1.0) == (state.offered[1],)
    assert taken(0.1, 0.1, 0.1) == ()


def test_an_event_says_its_stakes_and_keeps_to_them():
    state = at(start().state, StopKind.EVENT)
    state = state.but(stops=tuple(stop.but(title="The Old Drillmaster") for stop in state.stops))
    option = events.options_of(state)[0]
    assert option.stakes == "One member gains 2 levels and loses 25% of full health"
    assert [each.levels_gained for each in events.chosen(state, option.choice.label, "archer").members] == [0, 2, 0]


def member_of(book, name, sheet, **fields):
    rules = PartyRules(book := book_named(book), {})
    return rules, Fighter(name=name, sheet=rules.checked(book.roster[sheet]), **fields).as_member()


def test_an_offer_says_who_cannot_take_it_and_what_it_completes():
    rules, shooter = member_of("magitech", "Odile", "marine")
    _, fencer = member_of("magitech", "Tamsin", "duelist", tags=("bladed", "leech"))
    ability = {"when": "attacked", "effects": {"do": "attack"}}
    reward = Reward.read({"name": "Riposte", "needs": "bladed", "tags": "counter", "abilities": ability})
    offer = offer_of(rules, (shooter, fencer), reward, [Combination(name="Thirst", tags=("counter", "leech"))])
    assert offer.refusals == {"Odile": "it is only for “bladed” members"}
    assert [(each.name, each.completes[0].name, each.worth) for each in offer.takers] == [("Tamsin", "Thirst", 1.5)]
    assert offer.takers[0].changes[0].label == "Riposte"


def test_an_ability_may_be_a_name_alone():
    rules, member = member_of("akashic", "Iris", "sky-lancer")
    reward = Reward.read({"name": "Light Feet", "abilities": "skilful dodge 2"})
    after = rules.rewarded(member, reward)
    assert after.sheet["abilities"][-1]["level"] == 2
    assert "dodge" in " ".join(map(str, rules.differences(member, after))).lower()
    with pytest.raises(InputError, match="already"):
        rules.rewarded(after, reward)


def test_a_change_reaches_into_lists_and_keeps_decimals_exact():
    sheet = {"hp": 15, "pace": "1.1", "arms": [{"name": "Axe", "hit": 1}, {"name": "Bow", "hit": 1}], "perks": []}
    change = Change.read({"add": {"HP": "10%", "pace": 0.2, "arms": {"each": {"hit": 1}, "bow": {"hit": 2}}}})
    after = change.applied_to(sheet)
    assert (after["hp"], after["pace"], [each["hit"] for each in after["arms"]]) == (17, "1.3", [2, 4])


def test_the_faults_of_a_books_content_are_named_together():
    fields = {"squads": {"name": "A", "members": "Nobody"}, "rewards": {"name": "B", "add": {"helth": 1}}}
    with pytest.raises(InputError, match=r'(?s)unknown recruit "Nobody".*reward "B".*did you mean "health"'):
        read_content(book_named("toy"), fields, Path())


def test_an_acts_boost_must_fit_one_of_its_own_enemies():
    own = content("nanoha")
    too_quick = own.acts[2].but(boost=(Change.read({"add": {"reflex": 5}}),))
    with pytest.raises(InputError, match="boost: it fits no sheet"):
        check_content(own.but(acts=(too_quick,), rewards=(), combinations=(), events=()))


def test_a_win_opens_the_next_tier():
    with pytest.raises(InputError, match="win a run on Standard"):
        Run.start(content(), tier="Seasoned")
    before = History.of(content())
    until(Run.start(content(), 1), Phase.OVER).close()
    assert History.of(content()).opened_since(before) == ["Seasoned"]


def test_auto_plays_a_book_with_no_content_and_writes_nothing(tactics_home):
    result = CliRunner().invoke(main, ["campaign", "toy", "--auto", "easy", "--seed", "3", "--json"])
    [run] = json.loads(result.output)["runs"]
    assert run["seed"] == 3 and run["won"] in (True, False)
    assert {"title", "winner", "turns"} <= run["battles"][0].keys()
    assert {"name", "level", "health", "max_health"} <= run["party"][0].keys()
    assert not tactics_home.exists()
