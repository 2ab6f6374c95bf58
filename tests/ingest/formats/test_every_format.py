"""One seeded corpus reads back the same from every format, however the files were saved."""

import gzip
from pathlib import Path

import pytest

from ingest.formats import writers
from ingest.formats.reading import link_of, read

every_writer = pytest.mark.parametrize("write", writers.WRITERS)
TEXT_WRITERS = [write for write in writers.WRITERS if write is not writers.bigbio_parquet]
FOLDER = Path("corpus")


def assert_reads_back(corpus, write):
    result = read(FOLDER)
    assert [(d.id, d.text) for d in result.documents] == [(d.id, d.text) for d in corpus]
    assert [
        [(*a.fragments[0], a.text, a.label, link_of(a)) for a in d.annotations] for d in result.documents
    ] == [[m if write in writers.LINKED else m._replace(link=None) for m in d.mentions] for d in corpus]
    assert all(annotation.is_aligned for annotation in result.annotations)
    assert result.problems == []
    return result


@every_writer
@pytest.mark.parametrize("unit", writers.UNITS)
def test_offsets_in_any_unit(write, unit, tmp_path, monkeypatch):
    for seed in range(8):
        (tmp_path / str(seed)).mkdir()
        monkeypatch.chdir(tmp_path / str(seed))
        write(corpus := writers.random_corpus(seed), FOLDER, unit)
        assert_reads_back(corpus, write)


SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be-unmarked": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "no-last-line-end": lambda text: text.rstrip("\n").encode(),
    "doubled-blank-lines": lambda text: text.replace("\n\n", "\n\n \n").encode(),
    "leading-blank-line": lambda text: ("\n" * ("\n" in text) + text).encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("write", TEXT_WRITERS)
@pytest.mark.parametrize("saved", SAVED)
def test_saved_in_any_way(write, saved):
    words = [word for word in writers.WORDS if max(word) <= "ÿ"]
    write(corpus := writers.random_corpus(1, words=words), FOLDER)
    for path in FOLDER.iterdir():
        path.write_bytes(SAVED[saved](path.read_text(encoding="utf-8")))
    assert_reads_back(corpus, write)


@every_writer
def test_files_named_gz(write):
    write(corpus := writers.random_corpus(2), FOLDER)
    for path in list(FOLDER.iterdir()):
        Path(f"{path}.gz").write_bytes(gzip.compress(path.read_bytes()))
        path.unlink()
    assert_reads_back(corpus, write)


@pytest.mark.parametrize("write", [w for w in writers.LINKED if w not in (writers.brat, writers.bionlp)])
def test_passages(write):
    write(corpus := writers.random_corpus(3), FOLDER, "bytes")
    assert [
        [(p.type, p.start, d.text[p.start : p.end]) for p in d.passages] for d in read(FOLDER).documents
    ] == [[passage[:3] for passage in d.passages()] for d in corpus]
