"""Past a limit comes a clear refusal, and worst cases end, under a cap on memory and processor time."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from corpusdx_ingest import InputError
from corpusdx_ingest._base import limits as _limits
from corpusdx_ingest._files import xml_stream as _xml
from ingest.formats import writers
from ingest.formats.reading import read, read_text, refusal, source
from ingest.formats.writers import save

CAPPED = """
import resource, sys
from pathlib import Path
from corpusdx_ingest import InputError, ReadContext, Source, _formats as _readers
from corpusdx_ingest._ids import parse_link

resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
source = Source(Path(sys.argv[1]), "input")
try:
    documents = _readers.read(_readers.detect(source), source, ReadContext(source))
    print(len([parse_link(a.link, a.label) for d in documents for a in d.annotations]), "annotations")
except InputError as error:
    print(error)
"""
MB = 2**20
XML = "<collection><document><id>1</id><passage><offset>0</offset>"
END = "</passage></document></collection>"
JSON = '{"id": "1", "passages": [{"infons": {"a": '
LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 12))

# A start, a part and how often it is repeated, an end; and what is said.
CASES = {
    "line": ("1|t|", "a" * MB, 70, "", "line 1: the line is longer than the limit"),
    "pubtator text": ("1|t|A\n", "1|a|" + "a" * MB + "\n", 70, "", "line 1: the document is larger"),
    "pubtator mentions": ("1|t|A\n", "1\t0\t1\tA\tX\t\n" * 1000, 1100, "", "line 1: the document is larger"),
    "unreadable lines": ("1|t|A\n", "x\ty\n" * 1000, 3000, "", "lines cannot be read"),
    "conll document": (
        "-DOCSTART-\n" + "a\tO\n" * 9,
        "a" * 10000 + "\tO\n",
        7000,
        "",
        "the document is larger",
    ),
    "xml text": (XML + "<text>", "a" * MB, 70, "", "longer than the limit"),
    "xml document": (XML, "<infon>" + "a" * 1000 + "</infon>", 70000, "", "larger than the limit"),
    "xml elements": (XML, "<a/>" * 1000, 20000, "", "larger than the limit"),
    "xml nesting": (XML, "<passage>" * 1000, 100, "", "nested deeper than the limit"),
    "xml entities": (
        f"<!DOCTYPE collection [{LAUGHS}]>{XML}<text>",
        "&e11;",
        9,
        "</text>" + END,
        "never expanded",
    ),
    "json text": (JSON + '"', "a" * MB, 70, "", "larger than the limit"),
    "json values": (JSON + "[", "{}," * 1000, 20000, "", "larger than the limit"),
    "json nesting": (JSON, "[" * 1000, 1000, "", "nested deeper than the limit"),
    "json wrappers": ("", '{"documents": [' * 1000, 100, "", "nested deeper than the limit"),
    "many wrong spans": (
        "1|t|" + "µ a " * 50000 + "\n",
        "1\t3\t199999\tb\tX\t\n",
        100000,
        "",
        "100000 annotations",
    ),
    "many passages": (
        XML,
        "</passage><passage><offset>0</offset><text>µ</text>",
        30000,
        END,
        "0 annotations",
    ),
    "many lines of text": ("1|t|A\n", "word " * 20 + "\n", 100000, "", "0 annotations"),
    "long identifier": ("1|t|A\n1\t0\t1\tA\tX\t", "a: " * 30 + "!," + " " * 9999, 99, "\n", "1 annotations"),
}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
@pytest.mark.parametrize("case", CASES)
def test_under_a_cap(case):
    start, part, times, end, said = CASES[case]
    path = save(Path("input"), start + part * times + end)
    done = subprocess.run([sys.executable, "-c", CAPPED, path], capture_output=True, text=True, timeout=600)
    path.unlink()
    assert done.returncode == 0, done.stderr
    assert said in done.stdout


def test_the_text_of_a_standoff_file(monkeypatch):
    monkeypatch.setattr(_limits, "DOCUMENT_CHARACTERS", 10)
    save(Path("a.txt"), "a" * 11)
    with pytest.raises(InputError, match=r"a\.txt: the text is longer than the limit"):
        read_text("", "a.ann")


def test_json_nesting_at_the_limit():
    def nested(depth):
        return '{"id": 1, "passages": [], "more": ' + "[" * depth + "]" * depth + "}"

    assert len(read_text(nested(_limits.NESTING)).documents) == 1
    assert "nested" in refusal(nested(_limits.NESTING + 1)).cause


def test_brackets_inside_a_text_are_no_nesting():
    assert read_text(json.dumps({"id": 1, "passages": [{"text": "[" * 999}]})).documents[0].text == "[" * 999


@pytest.mark.parametrize(
    "prolog",
    [
        "",
        '<!DOCTYPE collection SYSTEM "own.dtd">',
        '<!DOCTYPE collection [<!ENTITY x "rash">]>',
        '<!DOCTYPE collection [<!ENTITY x SYSTEM "own.txt">]>',
        '<!DOCTYPE collection [<!ENTITY % own SYSTEM "own.dtd"> %own;]>',
        f'<!DOCTYPE collection [<!-- {"." * 70000} --><!ENTITY x "rash">]>',
    ],
    ids=["undeclared", "outside-dtd", "inside", "outside-file", "parameter", "far-down"],
)
@pytest.mark.parametrize("use", ["<text>a &x; b</text>", '<infon key="a&x;">b</infon>'])
def test_an_entity_is_neither_expanded_nor_dropped(prolog, use):
    save(Path("own.dtd"), '<!ENTITY x "rash">')
    save(Path("own.txt"), "rash")
    error = refusal(prolog + XML + use + END)
    assert error.line == 1 and ("never expanded" in error.cause or len(prolog) > 2**16)


@pytest.mark.parametrize("block", [1, 5, 2**16])
def test_named_characters_on_request(block, monkeypatch):
    monkeypatch.setattr(_xml, "_BLOCK", block)

    def texts(content):
        file = source(save(Path("input"), f'<!DOCTYPE a SYSTEM "a.dtd"><a><b>{content}</b></a>'))
        return [_xml.text(element) for element in _xml.elements(file, "b", named_characters=True)]

    assert texts("&alpha;&ndash;&lt;&amp;beta;") == ["α–<&beta;"]
    with pytest.raises(InputError, match="never expanded"):
        texts("&own;")


def test_parquet_that_unpacks_too_far(monkeypatch):
    monkeypatch.setattr(_limits, "EXPANSION_BYTES", 0)
    writers.bigbio_parquet([writers.Abstract("1", "a" * 10**5, "b", [])] * 100, Path())
    with pytest.raises(InputError, match="times its size"):
        read("corpus.parquet")
