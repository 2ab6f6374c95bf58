"""Paths found in the bytes of XML, against those that lxml finds in its tree."""

import random
from collections import Counter

import pytest
from lxml import etree

from corpusdx_ingest._files.source import Source
from corpusdx_ingest._terminology import mesh, mesh_chunks
from corpusdx_ingest._terminology.term import Notes
from corpusdx_ingest._terminology.xml_byte_index import Irregular, TagIndex

TEXTS = ["", "plain", " Möller ", "a > b", "&lt;T&gt; &amp;amp; &#946;", "two\r\nlines\n", "1/2"]
ATTRIBUTES = ["", "", ' p="Y"', " p = 'N'", '\n q="a>b" p="&#89;"', ' pp="Y"']
ODD = ["<!-- <T> -->", "<![CDATA[<S>]]>", "<?T ?>", "a/>b", '<T q="/>"></T>', '<T xmlns="o"><S>x</S></T>']


def element(rng, depth):
    if depth > 1 and rng.random() < 0.5:
        return f"<S>{rng.choice(TEXTS)}</S>"
    if rng.random() < 0.01:
        return rng.choice(ODD)
    name, attributes = rng.choice(["T", "T", "TT", "U"]), rng.choice(ATTRIBUTES)
    if rng.random() < 0.05:
        return f"<{name}{attributes}/>"
    children = [element(rng, depth + 1) for _ in range(rng.randrange(4) if depth < 4 else 0)]
    return f"<{name}{attributes}>{rng.choice(TEXTS).join(children)}</{name} >"


def test_a_path_gives_what_lxml_gives_or_gives_up():
    outcomes = Counter()
    for seed in range(400):
        rng = random.Random(seed)
        xml = f"<root>{''.join(element(rng, 1) for _ in range(6))}</root>\n".encode()
        expected = [found.text or "" for found in etree.fromstring(xml).xpath("T/T[not(@p='Y')]/S")]
        try:
            index = TagIndex(xml)
            kept = index.without(index.below(index.level(0), "T/T"), "T", "p", "Y")
            texts = index.texts(index.below(kept, "S"), "S").to_pylist()
        except Irregular:
            outcomes["gave up"] += 1
        else:
            assert texts == expected, seed
            outcomes["found" if texts else "none"] += 1
    assert outcomes["found"] > 80 and outcomes["gave up"] > 20


@pytest.mark.parametrize(
    "inside",
    [
        *ODD,
        "<S>a<i>b</i></S>",
        "<S/>",
        "<S p='1'>a</S>",
        "<S>&x;</S>",
        "<S>a</T>",
        "<n:S>a</n:S>",
        "<S>\0</S>",
    ],
)
def test_what_needs_a_real_parser_is_given_up(inside):
    with pytest.raises(Irregular):
        index = TagIndex(f"<root>{inside}</root>".encode())
        index.texts(index.below(index.level(0), "S"), "S")


@pytest.mark.parametrize(
    ("name", "tag"),
    [
        ("desc-sample.xml", "DescriptorRecord"),
        ("supp-sample.xml", "SupplementalRecord"),
        ("desc2024.xml.gz", "DescriptorRecord"),
    ],
)
def test_real_mesh_takes_the_short_cut_and_gives_the_same_terms(name, tag, data, monkeypatch):
    source = Source(data / "terminologies/mesh" / name, name)
    quick = mesh_chunks.read(source, tag)
    monkeypatch.setattr(mesh_chunks, "read", lambda *_: None)
    plain = mesh.read(source, Notes())
    assert [row for batch in quick for row in batch.to_pylist()] == [
        row for batch in plain for row in batch.to_pylist()
    ]
