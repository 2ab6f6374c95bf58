"""What is written reads back, with our readers and with other libraries."""

import json
from pathlib import Path

import pytest
from hypothesis import given, strategies as st

import corpusdx
from corpusdx._publish.write.splits import SplitWriter
from corpusdx_ingest._ids import link_field, parse_link
from support.round_trip import FORMATS, unlisted_changes


@pytest.mark.parametrize(
    ("corpus", "to"), [*(("random", to) for to in FORMATS), ("sentences", "conll"), ("sentences", "jsonl")]
)
def test_nothing_changes_but_the_listed_losses(warehouse, corpus, to):
    assert unlisted_changes(warehouse, corpus, to, "out") == []


@pytest.mark.parametrize(("to", "kind"), [("pubtator", "discontinuous"), ("conll", "links")])
def test_the_comparison_notices_a_loss_that_is_not_listed(warehouse, monkeypatch, to, kind):
    lose = SplitWriter._lose
    monkeypatch.setattr(SplitWriter, "_lose", lambda own, it, *rest: it == kind or lose(own, it, *rest))
    assert len(unlisted_changes(warehouse, "random/train", to, "out")) > 10


@pytest.mark.parametrize(
    ("to", "kinds"),
    [
        ("jsonl", {"link_remarks"}),
        ("bioc-json", {"link_remarks", "passages"}),
    ],
)
def test_the_richest_formats_lose_next_to_nothing(warehouse, to, kinds):
    losses = corpusdx.write("random", out="out", to=to, warehouse=warehouse)["losses"]
    assert {row["kind"] for row in losses} <= kinds


_NAMES = st.text(st.sampled_from('ab1 |,+;~"\\:é\t\n\x85痛'), min_size=1, max_size=6)
_IDENTIFIERS = st.builds(
    "{}{}{}".format,
    st.sampled_from(["", "", "(skos:related)"]),
    st.sampled_from(["MESH:D", "CL:", "protein:", "", "tmVar:p|", "http://a.example/"]),
    _NAMES,
) | st.sampled_from(["-1", "D006073", "rs12"])


@given(st.lists(st.tuples(st.sampled_from("|,+;"), _IDENTIFIERS), min_size=1, max_size=4), st.booleans())
def test_a_link_is_spelt_so_that_it_reads_back_with_no_option(parts, has_own_joiners):
    options = {"joiners": {";": "separate", ",": "related", "+": "intersecting"}} if has_own_joiners else {}
    if link := parse_link("".join(sign + text for sign, text in parts)[1:], "Gene", options):
        field = link_field(link.link)
        assert parse_link(field, "Disease")[:3] == link[:3]
        assert not set(field) & set("\t\n\x85")


@pytest.mark.parametrize("to", ["bioc-xml", "bioc-json"])
def test_the_bioc_library_reads_it(warehouse, to):
    from bioc import biocjson, biocxml

    [split] = corpusdx.write("ailments/test", out="out", to=to, warehouse=warehouse)["splits"]
    with Path("out", split["file"]).open("rb") as file:
        documents = (biocxml if to == "bioc-xml" else biocjson).load(file).documents
    found = [
        (passage.text[one.total_span.offset - passage.offset :][: len(one.text)], one.infons["identifier"])
        for passage in documents[1].passages
        for one in passage.annotations
    ]
    assert [document.id for document in documents] == ["99000004", "99000005"]
    assert found[1:] == [
        ("Podagra", "MESH:D006073"),
        ("podagra", "MESH:D006073"),
        ("croup", "MESH:D003440"),
        ("croup", "MESH:D003441|NIL"),
    ]


def test_seqeval_finds_every_mention_in_the_tags(warehouse):
    from seqeval.scheme import IOB2, Entities

    [split] = corpusdx.write("ailments/test", out="out", to="conll", warehouse=warehouse)["splits"]
    blocks = Path("out/test.conll").read_text().strip().split("\n\n")
    tags = [[line.split("\t")[-1] for line in block.splitlines()] for block in blocks]
    assert sum(map(len, Entities(tags, IOB2).entities)) == split["annotations"] == 6


def test_datasets_reads_it(warehouse, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
    datasets = pytest.importorskip("datasets")
    loaded = {}
    for to in ("tokens-jsonl", "jsonl", "parquet"):
        corpusdx.write(["ailments", "genes"], out=f"./{to}-files", to=to, warehouse=warehouse)
        loaded[to] = datasets.load_dataset(f"./{to}-files", cache_dir=str(tmp_path / "cache"))
        assert loaded[to].num_rows == {"train": 12, "test": 2}
    first = loaded["tokens-jsonl"]["test"][0]
    assert list(zip(first["tokens"], first["ner_tags"], strict=True))[:4] == [
        ("Leaked", "O"),
        ("hay", "B-Disease"),
        ("itch", "I-Disease"),
        (".", "O"),
    ]
    written = json.loads(Path("jsonl-files/test.jsonl").read_text().splitlines()[0])
    assert loaded["jsonl"]["test"][0] == loaded["parquet"]["test"][0] == written
