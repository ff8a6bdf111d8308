import pytest

from tactics.engine.errors import InputError
from tactics.files.text import read_text, write_text
from tactics.files.toml import parse_toml


def test_a_file_in_place_of_a_folder_is_named_as_the_cause(tmp_path):
    (tmp_path / "notes").touch()
    with pytest.raises(InputError, match=r"Not a directory|No such file"):
        write_text(tmp_path / "notes" / "post.md", "")


def test_a_byte_order_mark_and_line_endings_make_no_difference(tmp_path):
    path = tmp_path / "notes"
    path.write_bytes("\ufeffé\r\nb\rc\n".encode())
    assert read_text(path, "map") == "é\nb\nc\n"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone", "no such map"),
        ("", "a folder"),
        ("big", "over the limit"),
        ("latin", "line 2 is not UTF-8"),
        ("big/x", ""),
    ],
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(tmp_path, name, cause):
    (tmp_path / "big").write_bytes(b"." * 11)
    (tmp_path / "latin").write_bytes(b"a\n\xe9")
    with pytest.raises(InputError) as error:
        read_text(tmp_path / name, "map", limit=10)
    assert str(error.value).startswith(f"{tmp_path / name}: ")
    assert cause in str(error.value)


def test_a_file_is_replaced_only_when_asked(tmp_path):
    path = tmp_path / "new" / "notes"
    write_text(path, "一")
    with pytest.raises(InputError, match="already exists"):
        write_text(path, "二")
    assert read_text(path, "map") == "一"
    write_text(path, "三", overwrite=True)
    assert read_text(path, "map") == "三"


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "notes"
    path.write_text("old")
    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(InputError, match="No space left"):
        write_text(path, "new", overwrite=True)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    "start", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\xff\xd8\xff\xe0\0\x10JFIF", b"PK\3\4\x14\0\xb7"]
)
def test_a_file_that_is_not_text_is_not_blamed_on_its_encoding(tmp_path, start):
    (tmp_path / "dungeon").write_bytes(start)
    with pytest.raises(InputError, match="dungeon: this is not a text file, so it cannot be read as a map"):
        read_text(tmp_path / "dungeon", "map")


@pytest.mark.parametrize(("line", "name"), [("a =\xa01", "no-break space"), ("a = “b”", "left double quotation mark")])
def test_a_pasted_character_that_only_looks_right_is_named(line, name):
    with pytest.raises(InputError, match=f"line 1.*that is a {name}"):
        parse_toml(line)
