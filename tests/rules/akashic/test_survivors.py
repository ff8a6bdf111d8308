from tactics.engine.commands.edits import Ruling, SetHealth
from tactics.files.drafts.write_back import in_brief
from tests.rules.akashic.duel import damage, dark, light, table


def carried(battle):
    book, game = battle.game.book, battle.game
    return list(book.presentation.aftermath(game, battle["Ada"])), book.gm.survivor(game, battle["Ada"])


def test_lasting_modifiers_and_tiredness_go_into_the_next_battle():
    battle = table(light(status="tired", injury=30, modifiers={"name": "lost eye", "percent": -5}), dark())
    for options in ({"name": "Lost eye", "percent": "-12.5"}, {"name": "rage", "percent": 50, "turns": 1}):
        battle.submit(Ruling(ruling="modifier", unit="Ada", options=options))
    summary, sheet = carried(battle)
    assert summary == ["30 Health to recover", "tired −10% Base Damage", "Lost eye −12.5% Base Damage"]
    battle.next_turn()
    later = table(light(**in_brief(sheet)), dark())
    assert (later.health("Ada"), damage(later), damage(battle)) == (970, 22, 22)


def test_a_unit_that_is_knocked_out_comes_round_with_one_health():
    battle = table(light(), light("Pal", "A1"), dark())
    battle.submit(SetHealth(unit="Ada", to=0))
    summary, sheet = carried(battle)
    assert (summary, sheet.injury) == (["comes round with 1 Health"], 999)
