"""BioC XML that is read by patterns gives what the XML parser gives."""

import random
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

from corpusdx_ingest import InputError
from corpusdx_ingest._formats import _bioc_plain
from ingest.formats.reading import read

WORDS = ["gout", "R&D", "x<y", "a>b", '"so"', "it's", "β-cell", "𝛼2", "a\tb", "a\nb", "]]", "&amp;"]
HEADS = [
    "<collection>",
    "<?xml version='1.0' encoding='UTF-8'?><!DOCTYPE collection SYSTEM 'BioC.dtd'>\n<collection><source/>",
    '<?xml version="1.0"?>\n<collection><source>a</source><date></date><key>k</key><infon key="a">b</infon>',
]
DAMAGE = [
    *"<>&\"' \n/=0x\0\x0b\xa0\ufffe",
    *(
        "",
        "]]>",
        "&nbsp;",
        "&#0;",
        "&#xD800;",
        "&#1114112;",
        "&#13;",
        "&#x41;",
        "<!-- c -->",
        "<![CDATA[<]]>",
    ),
    *("<i>x</i>", "</document>", "<text>x</text>", ' id="1"', ' xmlns="urn:a"', "<sentence/>", "<?pi?>"),
]


def plain(rng):
    gap, q = rng.choice(["", "\n", "\n  ", "\r\n"]), rng.choice("\"'")

    def element(tag, *inner, attributes=""):
        return f"<{tag}{attributes}>{gap}{''.join(inner)}</{tag}>{gap}"

    def leaf(tag, text, attributes=""):
        written = escape(str(text)).replace("β", rng.choice(["β", "&#946;", "&#x3B2;"]))
        return f"<{tag}{attributes}>{written}</{tag}>{gap}"

    def infon(key, value):
        return leaf("infon", value, f" key={q}{key}{q}") if value else f'<infon key="{key}"/>'

    def annotation(text, offset):
        start, end = sorted(rng.sample(range(len(text) + 1), 2))
        places = [f'length="{end - start}" offset="{offset + start}"']
        places += [f"offset={q}{offset + start}{q} length={q}{end - start}{q} "]
        return element(
            "annotation",
            infon("type", rng.choice(["Sign", "R&D", ""])),
            *(infon(rng.choice(["MESH", "xref"]), f"D00000{n}") for n in range(rng.randrange(3))),
            *(f"<location {place}/>{gap}" for place in rng.choices(places, k=rng.choice([1, 1, 1, 0, 2]))),
            leaf("text", text[start:end]),
            attributes=rng.choice(["", f" id={q}1{q}"]),
        )

    def ending(text, offset):
        relation = element("relation", infon("type", "CID"), '<node refid="1" role="a"/>')
        return "".join(annotation(text, offset) for _ in range(rng.randrange(3))) + relation * rng.randrange(
            2
        )

    def document(number):
        texts = [" ".join(rng.choices(WORDS, k=3)) for _ in range(2)]
        passages = (
            element("passage", infon("type", "p"), leaf("offset", at), leaf("text", text), ending(text, at))
            for at, text in zip((0, len(texts[0]) + 1), texts, strict=True)
        )
        empty = element("passage", leaf("offset", 99)) * rng.randrange(2)
        return element(
            "document", leaf("id", number), infon("year", "2019"), *passages, empty, ending(texts[0], 0)
        )

    return f"{rng.choice(HEADS)}{gap}{''.join(map(document, range(3)))}</collection>{gap}"


def outcome():
    try:
        documents, findings = read("a.xml", format="bioc-xml")
    except InputError as error:
        return str(error)
    return documents, sorted(findings, key=repr)


@pytest.fixture
def is_taken(monkeypatch):
    """Read a text both ways and compare. Returns whether the patterns took all of it."""
    records = _bioc_plain.records

    def refuse(*_):
        raise _bioc_plain.IrregularError

    def compare(text):
        Path("a.xml").write_bytes(text.encode())
        ended = []

        def watched(*arguments):
            yield from records(*arguments)
            ended.append(True)

        monkeypatch.setattr(_bioc_plain, "records", watched)
        fast = outcome()
        monkeypatch.setattr(_bioc_plain, "records", refuse)
        assert fast == outcome(), text
        return bool(ended)

    monkeypatch.setattr(_bioc_plain, "_BLOCK", 301)
    return compare


def test_plain_files_are_read_by_patterns(is_taken):
    assert all(is_taken(plain(random.Random(seed))) for seed in range(40))


def test_damaged_files_give_the_same_documents_or_the_same_refusal(is_taken):
    taken = []
    for seed in range(300):
        text = plain(rng := random.Random(seed))
        at = rng.choice(
            [rng.randrange(len(text)), rng.randrange(60), text.find(">", rng.randrange(len(text))) + 1]
        )
        rest = text[at + rng.randrange(2) :] if seed % 20 else ""
        taken.append(is_taken(text[:at] + rng.choice(DAMAGE) + rest))
    assert min(taken.count(True), taken.count(False)) > 15
