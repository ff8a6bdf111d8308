from tactics.files.saves.journal import Journal
from tactics.files.saves.reading import read_save
from tactics.rules.magitech.damage import overflow
from tests.rules.magitech.duel import WARD, damage, duel
from tests.support import unit


def test_wounds_control_wards_sprints_and_gambits_survive_a_save(tmp_path):
    ada = {"actions": 6, "aid": [WARD], "perks": ["gambit"]}
    table = duel(ada, {"injury": 11}, unit("Cy", "red", "F3"), unit("Di", "red", "H8"))
    with Journal.create(table.battle, tmp_path / "duel.tactics") as journal:
        damage(table, 0, gambit=1)
        table.do("Ada", "use thrall", "Cy", faces=[6, 6])
        table.do("Ada", "use ward", "Ada")
        table.do("Ada", "sprint", at="C9")
    loaded = read_save(journal.path).battle().game
    assert list(loaded.world.contents()) == list(table.game.world.contents())
    assert (overflow(loaded, table["Bo"]), loaded.side(table["Cy"])) == (2, "blue")
