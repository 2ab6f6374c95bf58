"""Damaged files give a sound result or a clear refusal."""

import gzip
import random
import re
from pathlib import Path

import pytest

from corpusdx_ingest import InputError
from ingest.formats import writers
from ingest.formats.reading import read

ROUNDS = 25
FOLDER = Path("corpus")
ODD_VALUES = [
    b"",
    b"-1",
    b"9" * 30,
    b"9" * 5000,
    b"null",
    b"[]",
    b"{}",
    b'"x"',
    b"1.5",
    b"true",
    b"\0",
    b"\xc2\xb2",
]


def cut(data, rng):
    return data[: rng.randrange(len(data))]


def drop(data, rng):
    start = rng.randrange(len(data))
    return data[:start] + data[start + rng.randint(1, 40) :]


def swap(data, rng):
    parts = re.split(rng.choice([b"(\n)", b"([\t ,])", b'(")']), data)
    for _ in range(3):
        a, b = rng.randrange(len(parts)), rng.randrange(len(parts))
        parts[a], parts[b] = parts[b], parts[a]
    return b"".join(parts)


def repeat(data, rng):
    start, end = sorted(rng.randrange(len(data)) for _ in range(2))
    return data[:end] + data[start:]


def flip(data, rng):
    at = rng.randrange(len(data))
    return data[:at] + rng.randbytes(1) + data[at + 1 :]


def recode(data, rng):
    at = rng.choice([0, rng.randrange(len(data))])
    encoding = rng.choice(["utf-16", "utf-16-le", "utf-32", "cp1252", "utf-7", "shift_jis"])
    return data[:at] + data[at:].decode(rng.choice(["utf-8", "latin-1"]), "replace").encode(
        encoding, "replace"
    )


def retype(data, rng):
    value = rng.choice(list(re.finditer(rb'\d+|"[^"]*"|\[[^\[\]]*\]|.', data)))
    return data[: value.start()] + rng.choice(ODD_VALUES) + data[value.end() :]


def break_gzip(data, rng):
    return rng.choice([cut, flip])(gzip.compress(data, mtime=0), rng)


def assert_sound(result):
    reported = {finding.document_id for finding in result.findings}
    for document in result.documents:
        assert document.passages and all(
            0 <= p.start <= p.end <= len(document.text) for p in document.passages
        )
        for annotation in document.annotations:
            assert annotation.label and annotation.fragments and annotation.text == annotation.text.strip()
            assert all(abs(offset) < 2**31 for span in annotation.fragments for offset in span)
            assert annotation.is_aligned or document.id in reported
            if annotation.is_aligned and len(annotation.fragments) == 1:
                assert document.text[slice(*annotation.fragments[0])].split() == annotation.text.split()
    "".join(
        [*result.mentions, *filter(None, result.links), *(d.text + d.id for d in result.documents)]
    ).encode()


@pytest.mark.parametrize("write", writers.WRITERS)
def test_damage(write):
    write(writers.random_corpus(5, size=2), FOLDER)
    files = {path: data for path in sorted(FOLDER.iterdir()) if (data := path.read_bytes())}
    refused = []
    for damage in (cut, drop, swap, repeat, flip, recode, retype, break_gzip):
        for seed in range(ROUNDS):
            rng = random.Random(seed)
            path = rng.choice(list(files))
            path.write_bytes(damage(files[path], rng))
            try:
                assert_sound(read(FOLDER))
            except InputError as error:
                refused.append(error)
            except Exception as error:
                pytest.fail(f"{damage.__name__} with seed {seed}: {error!r}")
            path.write_bytes(files[path])
    assert 0 < len(refused) < 8 * ROUNDS
    assert all(Path(error.file).exists() and len(error.cause) < 1000 for error in refused)


@pytest.mark.parametrize("write", [writers.bioc_xml, writers.bioc_json, writers.bigbio_parquet])
def test_a_file_with_an_end_mark_never_loads_in_part(write):
    write(writers.random_corpus(5, size=2), FOLDER)
    (path,) = FOLDER.iterdir()
    data = path.read_bytes().rstrip()
    for length in range(0, len(data), 23):
        path.write_bytes(data[:length])
        with pytest.raises(InputError):
            read(FOLDER)
