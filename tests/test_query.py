import csv
import io
from pathlib import Path

import pytest

import corpusdx
from corpusdx._query import cookbook
from support import cli, quick_build


@pytest.mark.parametrize("name", cookbook())
def test_each_cookbook_query_answers_its_question_on_the_sample(sample_warehouse, name):
    assert cookbook()[name].endswith("?")
    assert cli("query", name, "--format", "json", "--warehouse", sample_warehouse).json


def test_unseen_mentions_are_those_not_in_train(tiny):
    quick_build(tiny, "comparisons", "mention_ambiguity")
    assert corpusdx.query("unseen-test-mentions") == [
        {"bundle": "tiny/test", "mention": "hay itch", "annotations": 1}
    ]


def test_the_most_ambiguous_mention_comes_with_its_senses(built):
    first = corpusdx.query("most_ambiguous_mentions")[0]
    assert (first["mention"], first["uses"]) == ("WL", "Chemical TOY:0000207 (2), Disease TOY:0000101 (2)")


def test_json_is_valid_whatever_the_types(tiny):
    sql = "select 'nan'::double a, ['inf'::double] a, 1.50 b, sum(2) c, date '2020-01-02' d, 'β\"' e"
    assert cli("query", sql, "--format", "json").json == [
        {"a": None, "a_1": [None], "b": 1.5, "c": 2, "d": "2020-01-02", "e": 'β"'}
    ]


def test_csv_keeps_text_exactly(tiny):
    out = cli("query", "select 'a,\"b\"' || chr(13) || 'c' as x, null as y, 1/3 as z", "--format", "csv").out
    assert list(csv.reader(io.StringIO(out, newline=""))) == [["x", "y", "z"], ['a,"b"\rc', "", str(1 / 3)]]


def test_a_table_shows_small_numbers_and_control_characters(tiny):
    out = cli("query", "select 0.00001234::double as share, '007' || chr(27) as id, null as none").out
    assert out.splitlines()[-1].split() == ["1.234e-05", "007\\x1b", "n/a"]


def test_no_rows_still_have_a_header(tiny):
    assert cli("query", "select 1 as one where false", "--format", "csv").out == "one\n"


def test_sql_from_a_file_saved_on_windows(tiny):
    Path("my question.sql").write_text("select 'é' as e\r\n", encoding="utf-16")
    assert corpusdx.query("my question.sql") == [{"e": "é"}]


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("selec 1", "syntax error"),
        ("most_ambigous_mentions", "Did you mean 'most_ambiguous_mentions'"),
        ("missing.sql", "missing.sql"),
        ("from corpus_summary", "corpusdx build"),
        ("delete from raw.documents", "read-only"),
    ],
)
def test_a_bad_query_says_why(tiny, sql, message):
    assert message in cli("query", sql, status=2).err


@pytest.mark.parametrize(
    ("typo", "meant"),
    [("corpus_sumary", "corpus_summary"), ("main.Overlpa", "overlap"), ("raw.documnts", "documents")],
)
def test_a_mistyped_table_gets_the_nearest_name_even_before_a_build(tiny, typo, meant):
    said = cli("query", f"select * from {typo}", status=2).err
    assert f"Did you mean '{meant}'?" in said.replace('"', "'") and "build" not in said


def test_a_mistyped_function_is_not_blamed_on_the_build(tiny):
    assert "build" not in cli("query", "select lenght('a')", status=2).err


def test_stale_marts_are_answered_with_a_warning(built, tiny):
    assert "stale" in cli("query", "from corpus_summary").err
    assert cli("query", "from raw.documents").err == ""


def test_a_table_that_is_empty_for_lack_of_input_says_so(tiny):
    quick_build(tiny)
    assert "No terminology is loaded" in cli("query", "untested_branches").err
    assert "No metadata is loaded" in cli("query", "select count(*) from articles").err
    assert cli("query", "from corpus_summary").err == ""
