from tactics.files.saves.journal import Journal
from tactics.files.saves.reading import read_save
from tests.rules.aiogara.duel import armor, duel, weapon


def test_gear_effects_and_order_survive_a_save(tmp_path):
    sheet = {"height": "5'8\"", "armor": armor("light", 3), "potions": 1, "crystals": [3], "spells": ["haste"]}
    table = duel(sheet, {"weapon": weapon("blade")}, ambushed="party")
    with Journal.create(table.battle, tmp_path / "duel.save") as journal:
        table.do("B", "attack", "A", faces=[1])
        table.skip_to("A")
        table.do("A", "prepare 1")
        table.do("A", "cast haste", "A")
    loaded = read_save(journal.path).battle().game
    assert list(loaded.world.contents()) == list(table.game.world.contents())
    assert (loaded.health(table["A"]).now, loaded.book.presentation.pace(loaded, table["A"])) == (93, (1, 8))
