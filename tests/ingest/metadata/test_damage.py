"""Damaged files of each format give records or a refusal that names the file."""

import random
from collections import Counter
from pathlib import Path

import duckdb
import pytest

from corpusdx._warehouse import schema as _schema
from corpusdx_ingest import InputError
from corpusdx_ingest._metadata.load import load
from ingest.metadata.records import catalog, citation, deletion, jats, pubmed, serial

SAMPLES = {
    "pubmed": pubmed(
        citation(1, headings=["D000001"], doi="10.1000/é"), citation(2, date="1999 Fall"), deletion(3)
    ),
    "jats": jats(pmid=1, pmc=2, issns=["1111-1111"], short="Jär"),
    "catalog": catalog(serial("0099001", "Jars", "Glass"), serial("2985116R", "Lids")),
    "table": 'pmid,year,journal,issn,mesh\n1,1999,"Jars, Lids",1111-1111,D000001|Glass\n2,2000,Côrks,,\n',
    "list": "PMID\n# some\n11, 22\n'33'\nPMC44\n10.1000/a\n",
}
INSERTS = [b"\0", b"\xff", b'"', b"&", b"<", b"\n", b"\r", b",", b"\t", b"9" * 30, "²".encode(), b"<a>" * 400]


def damaged(data, rng):
    start, middle, end = sorted(rng.randrange(len(data) + 1) for _ in range(3))
    return rng.choice(
        [
            data[:middle],
            data[:start] + data[middle:],
            data[:start] + data[middle:end] + data[start:middle] + data[end:],
            data[:end] + data[middle:],
            data[:middle] + rng.choice(INSERTS) + data[middle:],
            data[:middle] + rng.choice(INSERTS) + data[middle + 1 :],
            data.decode().encode(rng.choice(["utf-16", "utf-16-be", "utf-32", "cp1252", "utf-8-sig"])),
        ]
    )


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_is_read_or_refused(name):
    rng, outcomes = random.Random(name), Counter()
    with duckdb.connect() as con:
        _schema.create_schema(con)
        for _ in range(60):
            Path("damaged").write_bytes(damaged(SAMPLES[name].encode(), rng))
            try:
                load(con, "damaged", "", None)
                outcomes["read"] += 1
            except InputError as error:
                assert error.file == "damaged" and error.line
                outcomes["refused"] += 1
    assert outcomes["read"] and outcomes["refused"]
