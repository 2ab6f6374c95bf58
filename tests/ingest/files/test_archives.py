import tarfile
from pathlib import Path

import pytest
from hypothesis import given, strategies as st

from corpusdx_ingest import InputError
from corpusdx_ingest._base import limits as _limits
from corpusdx_ingest._files.paths import find_files
from support.loading import abstracts, tarred, write, zipped

FILES = {"c/train.txt": abstracts(1, 2), "c/test.txt": abstracts(3)}
ARCHIVES = [zipped(FILES), *(tarred(FILES, packing) for packing in ("", "gz", "bz2", "xz"))]


def contents(archive):
    write({"archive": archive})
    with find_files(["archive"]) as files:
        return {"/".join(found.parts[1:]): found.source.text() for found in files}


@pytest.mark.parametrize("archive", ARCHIVES, ids=["zip", "tar", "gz", "bz2", "xz"])
def test_an_archive_is_told_by_its_content(archive):
    assert contents(archive) == FILES


@given(st.sampled_from(ARCHIVES), st.floats(0, 1))
def test_a_cut_off_archive_never_gives_a_part_of_its_files(archive, share):
    write({"archive": archive[: int(len(archive) * share)]})
    try:
        with find_files(["archive"]) as files:
            members = {"/".join(f.parts[1:]): f.source.text() for f in files if f.parts[1:]}
            assert members == FILES or [found.parts for found in files] == [("archive",)]
    except InputError as error:
        assert "cut off" in error.cause


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize("name", ["../out.txt", "a/../../out.txt", "..\\out.txt", "{folder}/out.txt"])
def test_no_member_is_written_outside(pack, name, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with pytest.raises(InputError, match="points outside"):
        contents(pack({name.format(folder=tmp_path): "x"}))
    assert not list(tmp_path.rglob("out.txt"))


def test_a_link_is_a_copy_of_a_member_and_of_nothing_else(tmp_path, caplog):
    write({"private.txt": "Not in the archive."})
    links = [
        ("c/hard", "c/a", tarfile.LNKTYPE),
        ("d/soft", "../c/a", tarfile.SYMTYPE),
        ("c/away", str(tmp_path / "private.txt"), tarfile.SYMTYPE),
    ]
    assert contents(tarred({"c/a": "x"}, links=links)) == {"c/a": "x", "c/hard": "x", "d/soft": "x"}
    assert "c/away leads to no file" in caplog.text


@pytest.mark.parametrize(
    "archive",
    [
        zipped({"a": bytes(2**21)}),
        tarred({".skipped": bytes(2**21)}, "xz"),
        zipped({f"{n}.zip": zipped({"a": bytes(2**19)}) for n in range(4)}),
    ],
    ids=["one member", "skipped member", "nested"],
)
def test_expansion_is_limited_for_the_archive_as_a_whole(archive, monkeypatch):
    monkeypatch.setattr(_limits, "EXPANSION_BYTES", 2**20)
    with pytest.raises(InputError, match="unpacks to more than"):
        contents(archive)


def test_nesting_and_the_number_of_members_are_limited(monkeypatch):
    assert contents(zipped({"a.tgz": tarred({"b": "x"})})) == {"a.tgz/b": "x"}
    with pytest.raises(InputError, match="nested more than 3"):
        contents(zipped({"a": zipped({"b": zipped({"c": zipped({"d": "x"})})})}))
    monkeypatch.setattr(_limits, "ARCHIVE_MEMBERS", 1)
    with pytest.raises(InputError, match="more than 1 members"):
        contents(zipped(FILES))


def test_folders_that_link_to_each_other_are_walked_once():
    write({"a/one.txt": "1", "b/two.txt": "2"})
    Path("a/to_b").symlink_to("../b")
    Path("b/to_a").symlink_to("../a")
    with find_files(["a"]) as files:
        assert [found.source.name for found in files] == ["a/one.txt", "a/to_b/two.txt"]
