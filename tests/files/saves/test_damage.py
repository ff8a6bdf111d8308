import copy
import random
import sys
import zlib
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tactics.engine.errors import InputError
from tactics.engine.forms.limits import MAX_SAVE_BYTES
from tactics.files.exports.asciicast import as_asciicast
from tactics.files.exports.formats import document
from tactics.files.exports.markup import as_text
from tactics.files.saves import frames
from tactics.files.saves.catalog import list_saves
from tactics.files.saves.packing import pack, unpack
from tactics.files.saves.reading import read_save
from tactics.files.saves.verify import first_mismatch
from tests.files.saves.battles import boundaries, record, records_of, sealed

one_file_for_all = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=120)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.integers(-2, 20) | st.floats() | st.text() | st.binary(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=2),
    max_leaves=3,
)


@cache
def original():
    with TemporaryDirectory() as folder:
        path = Path(folder, "battle.tactics")
        return record(path, moves=25).steps, path.read_bytes()


@pytest.fixture
def opened(tactics_home):
    path = tactics_home / "saves" / "battle.tactics"
    path.parent.mkdir(parents=True)

    def write_and_read(content):
        path.write_bytes(content)
        try:
            return read_save(path)
        finally:
            assert list_saves()[0].path == path
            assert path.read_bytes() == content

    return write_and_read


def with_change(entity, tag, value):
    """The original, with one more change in its fifth step."""
    records = records_of(original()[1])
    finished = [body for kind, _, body in records if kind == "step" and body[1][-1] is None]
    finished[4][2].append([entity, tag, None if value is None else pack(value)])
    return sealed(records)


def test_a_save_cut_at_any_record_boundary_opens_whole_up_to_there(opened):
    steps, content = original()
    counts = []
    for end in boundaries(content):
        saved = opened(content[:end])
        assert not saved.warning
        assert saved.steps == steps[: len(saved.steps)]
        counts.append(len(saved.steps))
    assert sorted(set(counts)) == list(range(len(steps) + 1))


def test_a_save_cut_at_any_other_byte_opens_up_to_there_and_says_so(opened):
    content = original()[1]
    ends = boundaries(content)
    cuts = {*range(30), *range(ends[3], ends[3] + 14), *random.Random(1).sample(range(len(content)), 100)}
    for cut in cuts.difference(ends):
        if cut < ends[0]:
            with pytest.raises(InputError, match=r"battle\.tactics: the (save is cut off|file is empty)"):
                opened(content[:cut])
        else:
            saved = opened(content[:cut])
            assert "is cut off" in saved.warning
            assert saved.steps == opened(content[: max(end for end in ends if end < cut)]).steps


def test_zero_padding_is_a_torn_tail_and_no_record(opened):
    steps, content = original()
    saved = opened(content + bytes(4096))
    assert (saved.steps, saved.torn, saved.damage) == (steps, True, "")


def test_a_record_that_is_dropped_or_repeated_breaks_the_chain(opened):
    content = original()[1]
    ends = boundaries(content)
    assert opened(content[: ends[4]] + content[ends[5] :]).damage
    assert opened(content[: ends[5]] + content[ends[4] :]).damage


@one_file_for_all
@given(place=st.floats(0, 1, exclude_max=True), lost=st.integers(0, 40), junk=st.binary(min_size=1, max_size=40))
def test_damaged_bytes_never_give_a_wrong_step(opened, place, lost, junk):
    steps, content = original()
    start = int(place * len(content))
    damaged = content[:start] + junk + content[start + lost :]
    try:
        saved = opened(damaged)
    except InputError:
        assert start < boundaries(content)[0]
    else:
        assert saved.steps == steps[: len(saved.steps)]
        assert saved.warning or content.startswith(damaged)


@one_file_for_all
@given(chance=st.randoms(use_true_random=True), value=values)
def test_nonsense_under_valid_checksums_is_damage_or_harmless(opened, chance, value):
    def spoiled(part):
        if isinstance(part, bytes):
            return pack(spoiled(unpack(part)))
        if not isinstance(part, list | dict) or not part or chance.random() < 0.05:
            return value
        part = copy.copy(part)
        key = chance.choice(list(part) if isinstance(part, dict) else [*range(len(part)), -1])
        part[key] = spoiled(part[key])
        return part

    records = records_of(original()[1])[:14]
    index = chance.choice([0, 1, 1, chance.randrange(len(records)), chance.randrange(len(records))])
    records[index] = spoiled(records[index])
    try:
        saved = opened(sealed(records))
        text = as_text(document(saved, chance.choice([None, ""])))
    except InputError as error:
        assert "battle.tactics" in str(error)
    else:
        assert "\x1b" not in text
        assert as_asciicast(saved, "")
        first_mismatch(saved)


@pytest.mark.parametrize(
    ("entity", "tag", "value", "cause"),
    [
        (2, "identity", None, "no identity"),
        (8, "health", {"now": 1, "most": 1}, "no identity"),
        (-1, "health", {"now": 1, "most": 1}, "out of sequence"),
        (0, "position", [1, 1, 0], "only a unit"),
        (1, "position", [500, 1, 0], "off the map"),
        (1, "position", [-1, 1, 0], "off the map"),
        (1, "health", {"now": 1, "most": 0}, "impossible health"),
        (1, "health", "plenty", "wrong shape"),
        (0, "clock", {"turn": 1, "stack": [[99, [[0]]]]}, "does not exist"),
        (0, "terrain", {"patches": [[[0, 0], "?"]]}, "unknown terrain"),
        (1, "os.system", "true", "unknown component"),
    ],
)
def test_an_impossible_position_is_damage(opened, entity, tag, value, cause):
    saved = opened(with_change(entity, tag, value))
    assert cause in saved.damage
    assert saved.steps == original()[0][:4]


@pytest.fixture
def fussy_book(monkeypatch):
    def badges(game, unit):
        return [{False: "sound"}[game.health(unit).most == 777]]

    monkeypatch.setattr("tests.toy.book.TOY.presentation.badges", badges)


def test_a_passing_position_that_its_book_cannot_describe_is_refused_when_reached(opened, fussy_book):
    records = records_of(with_change(7, "health", {"now": 777, "most": 777}))
    finished = [body for kind, _, body in records if kind == "step" and body[1][-1] is None]
    finished[5][2].append([7, "health", pack({"now": 7, "most": 7})])
    playback = opened(sealed(records)).playback()
    with pytest.raises(InputError, match="damaged at step 5"):
        playback.seek(5)
    assert playback.position == 1


def test_a_position_that_its_book_cannot_describe_is_damage(opened, fussy_book):
    saved = opened(with_change(7, "health", {"now": 777, "most": 777}))
    assert "makes no sense to its rulebook" in saved.damage
    assert len(saved.steps) == 4


def test_control_characters_never_come_out_of_a_save(opened):
    records = records_of(with_change(1, "down", {"state": "out\x1b[2J"}))
    records[0][2]["scenario"]["title"] = "A\x9b2J"
    records[1][2][1][4].append(["note", "\x1b]0;title\x07\r\u202e"])
    text = as_text(document(opened(sealed(records)), None))
    assert "out\ufffd[2J" in text
    assert text.replace("\n", "").isprintable() and list_saves()[0].title.isprintable()


def test_a_save_cannot_have_a_module_imported(opened):
    records = records_of(original()[1])
    records[0][2]["scenario"]["rules"] = "antigravity"
    with pytest.raises(InputError, match='not installed: unknown rulebook "antigravity"'):
        opened(sealed(records))
    assert "antigravity" not in sys.modules


def test_a_record_that_inflates_without_end_is_damage(opened, monkeypatch):
    bomb = sealed([*records_of(original()[1]), bytes(2_000_000)])
    monkeypatch.setattr(frames, "MAX_RECORD_BYTES", 1_000_000)
    saved = opened(bomb)
    assert "over the limit" in saved.damage
    assert saved.steps == original()[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'title = "A scenario"\nrules = "toy"\n', "not a Tactics save"),
        (zlib.compress(b"something else" * 9), "not a Tactics save"),
        (frames.MAGIC + (frames.VERSION + 1).to_bytes(2) + b"anything", "from a newer version"),
    ],
)
def test_another_kind_of_file_is_refused_by_name(opened, content, cause):
    with pytest.raises(InputError, match=rf"battle\.tactics: .*{cause}"):
        opened(content)


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    path = tmp_path / "huge.tactics"
    with path.open("wb") as file:
        file.truncate(MAX_SAVE_BYTES + 1)
    with pytest.raises(InputError, match="over the limit of 256 MB"):
        read_save(path)
