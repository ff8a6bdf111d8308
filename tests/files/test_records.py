import pytest

from tactics.engine.errors import InputError
from tactics.files.records import Win, keep_win, load_records, records_path


def write(content):
    records_path().parent.mkdir(parents=True, exist_ok=True)
    records_path().write_bytes(content)


def test_each_level_keeps_its_fewest_turns_and_then_its_fewest_losses():
    befores = [keep_win("The Ford", "normal", win).before for win in (Win(5, 0), Win(4, 2), Win(4, 1), Win(6, 0))]
    keep_win("the-ford", "hard", Win(9, 3))
    assert befores == [None, Win(5, 0), Win(4, 2), Win(4, 1)]
    assert load_records() == {"the_ford": {"normal": Win(4, 1), "hard": Win(9, 3)}}


def test_a_file_that_an_editor_has_saved_reads_the_same():
    write(b"\xef\xbb\xbfVersion = 1\r\n[Best.The-Ford.HARD]\r\nTurns = 3\r\nlosses = 0\r\n")
    assert load_records() == {"the_ford": {"hard": Win(3, 0)}}


@pytest.mark.parametrize(
    "damaged", [b"[best.ford", b"\xff\xfe\x00", b"best = 3", b"[best.ford.brutal]\nturns = 1\nlosses = 0"]
)
def test_a_damaged_file_is_named_and_then_set_aside_whole(damaged):
    for number in (1, 2):
        write(damaged)
        with pytest.raises(InputError, match=r"records\.toml"):
            load_records()
        assert f"records-damaged-{number}.toml" in keep_win("ford", "easy", Win(2, 0)).notice
        assert records_path().with_name(f"records-damaged-{number}.toml").read_bytes() == damaged
        assert load_records() == {"ford": {"easy": Win(2, 0)}}


def test_a_newer_file_is_left_as_it_is():
    write(newer := b"version = 3\nmedals = 3\n")
    with pytest.raises(InputError, match="a newer Tactics"):
        keep_win("ford", "easy", Win(2, 0))
    assert records_path().read_bytes() == newer
