from tactics.engine.commands import edits
from tests.rules.aiogara.duel import EMBER, armor, duel, move, percents, weapon
from tests.support import unit


def modify(table, stat, amount, name="A"):
    options = {"name": "mud", "stat": stat, "amount": amount}
    table.submit(edits.Ruling(ruling="modifier", unit=name, options=options))


def test_named_modifiers_change_their_stat_until_lifted():
    table = duel({"weapon": weapon("blade"), "height": 6})
    for stat, amount in (("accuracy", -20), ("damage", 50), ("movement", -50)):
        modify(table, stat, amount)
    assert (percents(table), move(table)) == ({15: 70, 0: 30}, 3)
    assert "accuracy 90 −20 mud = 70%" in table.forecast("A", "attack", "B").lines
    modify(table, "accuracy", 0)
    assert percents(table) == {15: 90, 0: 10}


def test_a_speed_modifier_reorders_at_once():
    table = duel({}, {}, unit("C", "raiders", "H8"))
    modify(table, "speed", 1, "C")
    assert table.order() == ["A", "C", "B"]


def test_a_plain_roll_is_logged():
    table = duel()
    table.submit(edits.Ruling(ruling="roll", unit="A", options={"die": "d10", "reason": "luck"}), faces=[7])
    assert "A rolls d10 for luck: 7." in table.log


def test_the_gm_can_cripple_and_mend_armor():
    table = duel({"weapon": weapon("blade")}, {"armor": armor("light", 4)})
    table.submit(edits.SetStatus(unit="B", status="crippled"))
    assert percents(table) == {8: 90, 0: 10}
    table.submit(edits.SetStatus(unit="B", status="crippled", on=False))
    assert percents(table) == {6: 90, 0: 10}


def test_a_changed_sheet_renews_only_the_gear_that_it_touches():
    table = duel({"crystals": [2], "spells": [EMBER]})
    table.do("A", "cast ember", "B")
    table.submit(edits.ChangeSheet(unit="A", fields={"weapon": weapon("bow")}))
    table.next_turn()
    actions = table.game.actions(table["A"])
    assert (actions["attack"].cost, actions["cast ember"].refusal) == ("attack", "no crystal holds 2 charges")


def test_a_survivor_keeps_its_wounds_wear_and_what_it_has_not_spent():
    potions = [{"prepared": True}, {"effect": "ward"}]
    sheet = {"crystals": [5], "spells": [EMBER], "potions": potions, "armor": armor("light", 5), "injury": 20}
    table = duel(sheet, {"weapon": weapon("blade")})
    table.do("A", "cast ember", "B")
    table.do("A", "drink 1")
    table.skip_to("B")
    table.do("B", "attack", "A", faces=[1])
    after = table.game.book.gm.survivor(table.game, table["A"])
    assert (after.injury, after.crystals, after.drawn, after.armor.wear) == (15, (5,), (2,), 1)
    assert [potion.effect for potion in after.potions] == ["ward"]
    assert list(table.game.book.presentation.aftermath(table.game, table["A"])) == [
        "15 health to recover",
        "armor worn by 1 blow of 5",
        "2 charges spent, 3 left",
        "1 potion drunk",
    ]


def test_the_summary_says_that_a_modifier_is_left_behind():
    table = duel()
    modify(table, "speed", -1)
    assert list(table.game.book.presentation.aftermath(table.game, table["A"])) == ["mud −1 speed ends with the battle"]
