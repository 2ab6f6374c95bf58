import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml
from hypothesis import given, settings, strategies as st

import corpusdx
from corpusdx._base.locations import EXAMPLES
from corpusdx._project.loading import load_project
from corpusdx._project.starter import json_schema
from support import cli, quick_build

PROJECTS = sorted(EXAMPLES.glob("*/corpusdx.yml"))


def project(text, encoding="utf-8"):
    Path("corpusdx.yml").write_text(text, encoding=encoding)
    return Path("corpusdx.yml")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("corpra:\n", "line 1: unknown key 'corpra'. Did you mean 'corpora'?"),
        ("corpora:\n  a:\n    path: x\n", "line 3: unknown key 'corpora.a.path'. Did you mean 'paths'?"),
        ("corpora:\n  check:\n    form: x\n", "Did you mean 'format'?"),
        ("comparisons:\n  s:\n    - {left: a, rigth: b}\n", "Did you mean 'right'?"),
        ("convention: strikt\n", "'paper' or 'strict', not 'strikt'"),
        ("scopes:\n  a: {labels: [x]}\n  a: {labels: [y]}\n", "line 3: the key 'a' stands twice"),
        ("scopes:\n  all: {labels: [x]}\n", "give yours another name"),
        ("bundles:\n  a: []\n", "has no members"),
        ("corpora:\n\ta: {}\n", "not tabs"),
        ("convention:\u00a0strict\ncorpora:\n", "Line 1 has a no-break space"),
        ("- a\n", "should hold keys"),
        ("a: " + "[" * 5000 + "]" * 5000, "nested more than"),
        ("a: &a [*a]\n", "nested more than"),
        ("a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)), "values"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named(text, message):
    project(text)
    error = cli("ingest", status=2).err
    assert "corpusdx.yml" in error
    assert message in error


def test_all_mistakes_come_at_once():
    project("convntion: paper\nscopes:\n  a: {label: [x]}\n")
    assert re.findall(r"line (\d)", cli("ingest", status=2).err) == ["1", "3"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_text_stays_as_typed(encoding):
    loaded = load_project(project("scopes:\n  2020: {labels: [NO, 0012, 1.50, é]}\r\n", encoding))
    assert loaded.scopes["2020"].labels == ["NO", "0012", "1.50", "é"]


@settings(max_examples=60)
@given(st.data())
def test_a_damaged_project_file_loads_or_is_refused(data):
    text = (EXAMPLES / "sample/corpusdx.yml").read_text()
    start, end = sorted(data.draw(st.integers(0, len(text))) for _ in range(2))
    filling = data.draw(st.sampled_from(["", text[start:end] * 2, text[start:end][::-1], "\0", ": ["]))
    try:
        assert load_project(project(text[:start] + filling + text[end:])).convention == "paper"
    except corpusdx.InputError as error:
        assert error.file == "corpusdx.yml"


@pytest.mark.parametrize("path", PROJECTS, ids=lambda path: path.parent.name)
def test_the_schema_accepts_the_examples(path):
    assert load_project(path).corpora
    jsonschema.validate(yaml.safe_load(path.read_text()), json.loads(json_schema()))


def test_the_starter_is_valid_with_its_comments_and_without():
    text = corpusdx.init("study").read_text()
    schema = json.loads(Path("study/corpusdx.schema.json").read_text())
    for version in (text, re.sub(r"(?m)^  # ", "  ", text)):
        load_project(project(version))
        jsonschema.validate(yaml.safe_load(version), schema)
    assert not jsonschema.Draft202012Validator(schema).is_valid({"corpra": {}})
    assert "already there" in cli("init", "study", status=2).err


def test_bundles_nest_and_a_split_counts_once(tiny):
    path = project(
        "bundles: {a: [tiny/train], b: [a, tiny, tiny/test]}\n"
        'scopes: {"it\'s {{ odd }}": {labels: [DISEASE], match_types: [exact]}}\n'
    )
    quick_build(tiny, "corpus_summary", project=path)
    sql = "select bundle, documents, annotations from corpus_summary where scope = ? and bundle in ('a', 'b')"
    assert corpusdx.query(f"{sql} order by all", ["it's {{ odd }}"]) == [
        {"bundle": "a", "documents": 1, "annotations": 2},
        {"bundle": "b", "documents": 2, "annotations": 3},
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("bundles: {a: [tiny/trian]}", "Did you mean 'tiny/train'?"),
        ("bundles: {a: [b], b: [a]}", "contains itself"),
        ("bundles: {tiny: [other]}", "has the name of a corpus"),
        ("comparisons: {s: [{left: tiny, right: tinny}]}", "comparisons.s names 'tinny'"),
    ],
)
def test_a_wrong_bundle_stops_the_build(tiny, text, message):
    project(text)
    assert message in cli("build", status=2).err


def test_a_bundle_that_lost_a_member_is_left_out(tiny):
    cli("ingest", "corpus", "other", "tiny")
    path = project("bundles: {both: [tiny/train, other/train]}")
    sql = "select corpus from bundles where bundle = 'both'"
    assert len(corpusdx.query(sql, warehouse=quick_build(tiny, "bundles", project=path))) == 2
    path.unlink()
    cli("remove", "other")
    assert corpusdx.query(sql, warehouse=quick_build(tiny, "bundles")) == []


def test_ingest_stores_the_settings_and_a_second_one_changes_nothing(tiny):
    path = project("convention: strict\ncorpora: {tiny: {paths: tiny}}\nbundles: {a: [tiny/train]}")
    cli("ingest")
    assert corpusdx.query("select bundle from raw.bundle_members") == [{"bundle": "a"}]
    quick_build(tiny, "label_distribution")
    cli("ingest")
    answer = cli("query", "select distinct convention from label_distribution", "--format", "json")
    assert (answer.json, answer.err) == ([{"convention": "strict"}], "")
    path.write_text(path.read_text().replace("strict", "paper"))
    cli("ingest")
    assert "stale" in cli("query", "from label_distribution").err
