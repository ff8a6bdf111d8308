"""The book's rules between battles, and the content of its runs."""

from tactics.campaign.run.deployment import deployment_for
from tactics.campaign.run.loading import load_content
from tactics.campaign.run.run import Run
from tactics.engine.battle import as_written
from tactics.engine.forms.form import overlay
from tactics.engine.rulebook.registry import book_named


def recruits(book):
    content = load_content(book_named(book))
    return content.party_rules, [each.as_member() for each in content.recruits[:4]]


def test_levels_rise_and_leave_a_legal_sheet_that_is_no_weaker(book):
    rules, members = recruits(book)
    for member in members:
        grown = rules.levelled(member, 8)
        assert rules.level(grown) > rules.level(member)
        assert rules.checked(grown.sheet) == grown.sheet
        assert rules.vitals(grown).health >= rules.vitals(member).health


def test_harm_between_battles_leaves_her_standing_and_a_rest_undoes_it(book):
    rules, members = recruits(book)
    for member in members:
        hurt = rules.mended(member, -100)
        assert rules.can_fight(hurt) and rules.vitals(hurt).health < rules.vitals(member).health
        assert rules.vitals(rules.rested(hurt, 100)) == rules.vitals(member)
        assert all(isinstance(words, str) for words in rules.card(hurt).state)


def test_a_breather_costs_the_unhurt_nothing(book):
    rules, members = recruits(book)
    for member in members:
        after = rules.after_battle(member, rules.veteran(member).sheet, 0)
        assert not after.dead and rules.vitals(after) == rules.vitals(member)


def test_purchases_have_names_of_their_own_and_change_real_fields(book):
    rules, members = recruits(book)
    for member in members:
        member = rules.mended(rules.levelled(member, 3), -50)
        purchases = list(rules.book.downtime.purchases(rules.veteran(member)))
        assert len({each.name for each in purchases}) == len(purchases)
        for each in purchases:
            assert each.cost >= 0
            assert rules.book.sheet_type.read(overlay(member.sheet, dict(each.fields))).plain() != member.sheet, each


def test_every_battle_on_a_map_can_be_set_up(book):
    content = load_content(book_named(book))
    state = Run.start(content, 1, tier=content.tiers[-1].name, saved=False).state
    for stop in (stop for stop in state.stops if stop.encounter):
        game = as_written(deployment_for(state, stop, stop.encounter).scenario)
        assert game.units.rivals_stand(), stop.title
