"""Limits and damage for all that is not a corpus file; tests/readers has those."""

import bz2
import gzip
import os
import random
import tarfile
import threading
import zipfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import pytest

from corpusdx._base.locations import ROOT
from corpusdx._warehouse.connection import PATIENCE_SECONDS
from corpusdx_ingest import InputError
from corpusdx_ingest._base import limits as _limits
from corpusdx_ingest._files.paths import find_files
from faults import material
from faults.processes import capped, leftovers, linux_only, run
from ingest.metadata import records
from ingest.metadata.test_damage import damaged
from support import cli, pubtator
from support.loading import bioc, bioc_document, knowtator, rows, tarred, write, zipped
from support.terminologies import JARS, descriptors, owl, rdf, supplementary

pytestmark = [pytest.mark.slow, linux_only]

MB = 2**20
TERMINOLOGY, METADATA = ("ingest", "terminology", "jar", "input"), ("ingest", "metadata", "input")
CORPUS, PROJECT = ("ingest", "corpus", "jars", "input"), ("ingest", "--project", "input")
OBO = "format-version: 1.4\n\n[Term]\nid: JAR:1\n"
OWL = rdf("|").partition("|")[0] + '<owl:Class rdf:about="http://purl.obolibrary.org/obo/JAR_1">'
GRAPH = '{"graphs": [{"nodes": [{"id": "JAR:1", "lbl": '
MESH = "<DescriptorRecordSet><DescriptorRecord><DescriptorUI>D1</DescriptorUI>"
PUBMED = "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>1</PMID>"

# The command; a start, a part and how often it is repeated.
PAST_A_LIMIT = {
    "obo line": (TERMINOLOGY, OBO + "name: ", "a" * MB, 70),
    "owl nesting": (TERMINOLOGY, OWL, "<owl:Class>" * 1000, 100),
    "owl text": (TERMINOLOGY, OWL + "<rdfs:label>", "a" * MB, 70),
    "owl elements": (TERMINOLOGY, OWL, "<a/>" * 1000, 20_000),
    "graph nesting": (TERMINOLOGY, GRAPH, "[" * 1000, 1000),
    "graph text": (TERMINOLOGY, GRAPH + '"', "a" * MB, 70),
    "graph values": (TERMINOLOGY, GRAPH + "[", "{}," * 1000, 20_000),
    "mesh nesting": (TERMINOLOGY, MESH, "<a>" * 1000, 100),
    "mesh elements": (TERMINOLOGY, MESH, "<a/>" * 1000, 20_000),
    "pubmed nesting": (METADATA, PUBMED, "<a>" * 1000, 100),
    "pubmed elements": (METADATA, PUBMED, "<a/>" * 1000, 20_000),
    "table line": (METADATA, "pmid,year,journal\n1,1999,", "a" * MB, 70),
    "yaml nesting": (PROJECT, "scopes: ", "{a: " * 1000, 100),
    "yaml length": (PROJECT, "scopes: [", "a," * 1000, 10_000),
}


@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_past_a_limit_comes_a_refusal(case):
    arguments, start, part, times = PAST_A_LIMIT[case]
    Path("input").write_text(start + part * times)
    said = run(*arguments, command=capped(megabytes=1000, cpu_seconds=30), status=2).err
    Path("input").unlink()
    assert said.startswith("Error: input") and ("limit" in said or "more than" in said), said[:500]


def test_packed_input_stops_at_its_limit():
    member = tarfile.TarInfo("a.txt")
    member.size = 2**40
    block = b"1|t|a\n" * (16 * MB // 6)
    with zipfile.ZipFile("zip", "w", zipfile.ZIP_DEFLATED) as archive, archive.open("a.txt", "w") as out:
        for _ in range(17):
            out.write(block)
    header = member.tobuf(tarfile.GNU_FORMAT)
    Path("tgz").write_bytes(gzip.compress(header) + gzip.compress(block) * 20)
    Path("pax").write_bytes(bz2.compress(oversized_header()) + bz2.compress(bytes(16 * MB)) * 200)
    for name in ("zip", "tgz", "pax"):
        said = run(*CORPUS[:-1], name, command=capped(megabytes=1000, cpu_seconds=30), status=2).err
        assert "which is the limit" in said
    assert leftovers() == []


def test_a_link_has_a_limit_of_identifiers():
    link = ",".join(f"JAR:{n}" for n in range(_limits.LINK_IDENTIFIERS + 1))
    write({"input": pubtator({1: f"Jars\n[jar|Disease|{link}]"})})
    assert "input, line 3: the link has more than" in cli(*CORPUS, status=2).err


def test_yaml_stops_at_its_limit_of_values(monkeypatch):
    monkeypatch.setattr(_limits, "YAML_VALUES", 50)
    write({"input": "scopes: [" + "a," * 1000 + "\n}"})
    assert "line 1: not valid YAML: more than 50 values" in cli(*PROJECT, status=2).err


def test_a_tar_archive_of_several_streams_is_read():
    whole = tarred(FILES, "")
    write({"input": bz2.compress(whole[:700]) + bz2.compress(whole[700:])})
    with find_files(["input"]) as files:
        assert {"/".join(found.parts[1:]): found.source.text() for found in files} == FILES


def test_the_manual_states_these_limits():
    page = (ROOT / "docs/reference/limits.md").read_text(encoding="utf-8")
    for name in (
        "LINK_IDENTIFIERS",
        "ARCHIVE_MEMBERS",
        "ARCHIVE_HEADER_BYTES",
        "YAML_CHARACTERS",
        "YAML_VALUES",
    ):
        assert f" {getattr(_limits, name):,} " in page
    assert f"{PATIENCE_SECONDS:g} seconds" in page


def oversized_header():
    """tarfile reads an extended header into memory whole."""
    header = tarfile.TarInfo("header")
    header.type, header.size = tarfile.GNUTYPE_LONGNAME, 3000 * MB
    return header.tobuf(tarfile.GNU_FORMAT)


# The command, and a file in which the word MARK stands in text that is stored.
XML = {
    "bioc": (CORPUS, bioc(bioc_document("1", "A MARK."))),
    "knowtator": (CORPUS, knowtator("input.txt", "A MARK.", ("MARK", "JAR:1"))),
    "owl": (TERMINOLOGY, owl({**JARS, "JAR:8": {"name": "a MARK"}})),
    "descriptors": (TERMINOLOGY, descriptors({"D900001": ("a MARK", "C01")})),
    "supplementary": ((*TERMINOLOGY, "descriptors"), supplementary({"C900001": ("a MARK", "D900001")})),
    "pubmed": (METADATA, records.pubmed(records.citation(1, title="A MARK."))),
    "jats": (METADATA, records.jats(journal="A MARK", pmid=1)),
    "catalog": (METADATA, records.catalog(records.serial("0099001", "A MARK"))),
}
LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 12))
DOCTYPES = {
    "outside dtd": 'SYSTEM "{outside}"',
    "outside entity": '[<!ENTITY x SYSTEM "{outside}">]',
    "outside parameter": '[<!ENTITY % p SYSTEM "{outside}"> %p;]',
    "laughs": f'[{LAUGHS}<!ENTITY x "&e11;">]',
    "far down": f'[<!-- {"." * 70_000} --><!ENTITY x SYSTEM "{{outside}}">]',
}


@contextmanager
def watched(path):
    """A named pipe, which tells whether anything opened it."""
    os.mkfifo(path)
    opened, is_over = [], threading.Event()

    def watch():
        while not is_over.wait(0.002):
            try:
                os.close(os.open(path, os.O_WRONLY | os.O_NONBLOCK))
                opened.append(path)
            except OSError:
                pass

    thread = threading.Thread(target=watch)
    thread.start()
    try:
        yield opened
    finally:
        is_over.set()
        thread.join()


def test_the_watch_sees_a_read():
    with watched("outside") as opened:
        Path("outside").read_bytes()
    assert opened


@pytest.mark.parametrize("form", XML)
def test_no_xml_reader_expands_an_entity_or_opens_another_file(form):
    arguments, text = XML[form]
    text = "".join(line for line in text.splitlines(True) if not line.startswith(("<?xml", "<!DOCTYPE")))
    write({"input": text, "input.txt": "A MARK.", "descriptors": XML["descriptors"][1]})
    cli(*arguments)
    with watched("outside") as opened:
        for case, doctype in DOCTYPES.items():
            prolog = f"<!DOCTYPE root {doctype.format(outside=Path('outside').absolute())}>\n"
            write({"input": prolog + text.replace("MARK", "&x;")})
            assert cli(*arguments, status=None).status == 2, case
    assert not opened


FILES = {"a.txt": "Gout hurts. " * 30, "b/c.txt": "It eased. " * 30}


@pytest.mark.parametrize("packing", ["zip", "gz", "bz2", "xz"])
def test_a_damaged_archive_gives_its_files_or_a_refusal(packing):
    archive, rng, refused = zipped(FILES) if packing == "zip" else tarred(FILES, packing), random.Random(0), 0
    for _ in range(150):
        at, to = sorted(rng.randrange(len(archive)) for _ in range(2))
        flipped = archive[:at] + bytes([archive[at] ^ 1 << rng.randrange(8)]) + archive[at + 1 :]
        write(
            {
                "input": rng.choice(
                    [flipped, flipped, archive[:at] + archive[to:], archive[:to] + archive[at:]]
                )
            }
        )
        try:
            with find_files(["input"]) as files:
                members = {"/".join(f.parts[1:]): f.source.text() for f in files if f.parts[1:]}
                assert members == FILES or [found.parts for found in files] == [("input",)]
        except InputError as error:
            assert error.file.startswith("input")
            refused += 1
    assert refused > 50


SIDE_FILES = {
    "splits": (("--splits", "side"), "document_id,split\n1,train\n2,train\n3,tést\n"),
    "split ids": (("--split-ids", "test=side", "--split-ids", "train=ids"), "# tést\n2\n3\n"),
    "id map": (("--id-map", "side"), "document_id,pmid,nôte\n1,11,a\n2,12,b\n3,13,c\n"),
}


@pytest.mark.parametrize("form", SIDE_FILES)
def test_a_damaged_list_beside_a_corpus_gives_a_result_or_a_refusal(form):
    options, text = SIDE_FILES[form]
    material.corpus("input", 3)
    write({"side": text, "ids": "1\n"})
    cli(*CORPUS, *options)
    rng, statuses = random.Random(form), Counter()
    for _ in range(15):
        write({"side": damaged(text.encode(), rng)})
        statuses[cli(*CORPUS, *options, status=None).status] += 1
        assert set(rows("select document_id from raw.documents")) <= {("1",), ("2",), ("3",)}
    assert statuses[0] and statuses.keys() <= {0, 2}
