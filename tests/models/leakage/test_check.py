from pathlib import Path

import pytest

import corpusdx
from models.leakage.texts import words
from support import cli, pubtator

LEAKY = {
    "train": {"90000001": words(1), "copied": words(2), "close": "a b c d e f g h", "far": words(4)},
    "test": {"90000001": words(5), "copy": words(2), "closer": "a b c d e f g h i", "farther": words(4, 17)},
}
LINKED = {
    "train": {"t": "[gout|Disease|D000001] [flu|Disease|D000002]"},
    "test": {"x": "[gout|Disease|D000001] [podagra|Disease|D000001] [a|Disease|D000003] [b|Disease|D000004]"},
}


def check(*arguments, status, project=None):
    if project is not None:
        Path("corpusdx.yml").write_text(project)
    return cli("check", *arguments, "--format", "json", status=status).json


def named(result):
    """The ids that each check other than a passed one lists."""
    return {
        (entry["check"], entry["status"]): [row.get("document_id") for row in entry["rows"]]
        for entry in result["checks"]
        if entry["status"] != "pass"
    }


def test_shared_documents_fail_until_each_is_accepted(build):
    build({"a": LEAKY})
    result = check("a", status=1)
    assert result == corpusdx.check("a")
    lesser = {("near_duplicates", "warn"): ["farther"]}
    assert named(result) == {("shared_documents", "fail"): ["90000001", "closer", "copy"], **lesser}
    text = cli("check", "a", "--max-rows", 1, status=1).out
    assert "3 documents" in text
    assert "and 2 more" in text
    assert "closer" not in text

    accept = "check:\n  accept:\n  - {corpus: a, check: shared_documents, reason: Known., documents: [%s]}\n"
    assert named(check("a", status=1, project=accept % "90000001, copy, gone")) == {
        ("shared_documents", "fail"): ["closer"],
        ("shared_documents", "accepted"): ["90000001", "copy"],
        ("unused_acceptances", "warn"): ["gone"],
        **lesser,
    }
    accepted = accept % "90000001, copy, closer"
    assert check("a", status=0, project=accepted)["status"] == "warn"
    for stricter in ("fail_on_warnings: true", "fail_similarity: 0.5"):
        failed = named(check("a", status=1, project=f"{accepted}  {stricter}"))
        assert [ids for (_, status), ids in failed.items() if status == "fail"] == [["farther"]]


def test_parts_repeats_and_other_corpora_only_warn(build):
    build(
        {
            "a": {
                "train": [("PMC-1-sec-1", words(1)), ("twice", words(2)), ("twice", words(2))],
                "test": {"PMC-1-sec-2": words(3), "lent": words(4)},
            },
            "b": {"train": {"1": words(4), "2": words(5)}, "test": {"1": words(6), "2": words(7)}},
            "c": {"train": {"alone": words(8)}},
        }
    )
    assert named(check("a", status=0)) == {
        ("repeated_document", "warn"): ["twice"],
        ("duplicates_in_split", "warn"): ["twice", "twice"],
        ("shared_articles", "warn"): ["PMC-1-sec-2"],
        ("other_corpora", "warn"): ["lent"],
    }
    assert named(check("b", status=0)) == {
        ("restarted_ids", "warn"): ["1", "1"],
        ("other_corpora", "warn"): ["1"],
    }
    assert check("c", status=0)["status"] == "pass"
    assert {entry["corpus"] for entry in check(status=0)["checks"]} == {"a", "b", "c"}


def test_shared_sentences_only_warn(build):
    sentence = "".join(f"{word}\tO\n" for word in words(1).split()) + "\n"
    build({"a": {"train": sentence, "test": "Other\tO\n\n" + sentence}}, suffix="conll")
    assert list(named(check("a", status=0))) == [("shared_sentences", "warn")]


def test_an_error_fails_unless_its_kind_is_accepted(build):
    build({"a": {"train": pubtator([("x", words(1)), ("x", words(2))])}})
    assert named(check("a", status=1))["conflicting_document", "fail"] == ["x"]
    accept = "check: {accept: [{corpus: a, check: %s, reason: Known.}]}"
    check("a", status=0, project=accept % "conflicting_document")
    assert ("unused_acceptances", "warn") in named(check("a", status=1, project=accept % "conflict"))


def test_limits(build):
    build({"a": LINKED, "b": {"train": {"alone": words(1)}}}, "overlap", "scopes")
    for figure, value in (
        ("jaccard, level: mention", 0.2),
        ("seen_rate, level: identifier", 0.5),
        ("containment, level: mention, left: a/train, right: a/test", 0.25),
        ("right_size, level: identifier", 3),
        ("memorized, scope: disease", 0.25),
        ("new_concept", 0.5),
        ("lookup_accuracy", 0.25),
        ("refined_size", 3),
    ):
        bounds = (f"min: {value}, max: {value}", f"max: {value - 0.01}", f"min: {value + 0.01}")
        limits = ", ".join(f"{{figure: {figure}, {bound}}}" for bound in bounds)
        result = check("a", status=1, project=f"check: {{limits: [{limits}]}}")
        judged = [(e["status"], e["rows"][0]["value"]) for e in result["checks"] if e["check"] == "limit"]
        assert judged == [("pass", value), ("fail", value), ("fail", value)]

    limit = "check: {limits: [{max: 0.1, figure: %s}]}"
    assert check("b", status=0, project=limit % "memorized")["status"] == "warn"
    assert check("b", status=0, project=limit % "memorized, corpus: a")["status"] == "pass"
    assert check("b", status=0, project=limit % "memorized, left: a/train, right: a/test")["status"] == "pass"
    check("a", status=1, project=limit % "unseen, corpus: a")


def test_mistakes_are_refused_and_never_pass(build):
    build({"abc": LINKED}, "overlap", "scopes")
    for project, cause in (
        ("check: {limits: [{figure: memorized, max: 60}]}", "line 1: check.limits.0: memorized is a share"),
        ("check: {limits: [{figure: memorized}]}", "needs min, max or both"),
        ("check: {limits: [{figure: memorized, min: 1, max: 0}]}", "min is above max"),
        ("check: {limits: [{figure: jaccard, max: 1}]}", "needs a level"),
        ("check: {limits: [{figure: synonym, level: token, max: 1}]}", "has no level"),
        ("check: {limits: [{figure: synonym, left: abc, max: 1}]}", "both left and right"),
        ("check: {limits: [{figure: synonym, scope: diseas, max: 1}]}", "Did you mean 'disease'?"),
        ("check: {limits: [{figure: synonym, corpus: abd, max: 1}]}", "Did you mean 'abc'?"),
        ("check: {limits: [{figure: synonym, left: abc, right: abc, max: 1}]}", "are not compared"),
        ("check: {accept: [{corpus: abc, check: errors}]}", "reason' is missing"),
        ("leakage: {near_duplicate_threshold: 0.1}", "greater than or equal to 0.3"),
        ("leakage: {near_duplicate_threshold: 0.5}", "Run `corpusdx build`"),
    ):
        Path("corpusdx.yml").write_text(project)
        assert cause in cli("check", "abc", status=2).err
    Path("corpusdx.yml").unlink()
    assert "Did you mean 'abc'?" in cli("check", "abd", status=2).err
    corpusdx.ingest_corpus("again", ["abc"])
    assert "stale" in cli("check", "again", status=2).err


@pytest.fixture
def listed(build):
    test = {"90000001": words(1), "b-7": words(2), "90000003": words(3), "PMID-90000004-fig-1": words(4)}
    build(
        {
            "a": {"train": {"90000002": words(2)}, "test": test},
            "b": {"train": {"5": words(5)}, "dev": {"6": words(6), "8": words(8)}},
        }
    )
    return Path("list.txt")


def test_a_list_of_pmids_is_checked_against_every_test_split_by_id_alone(listed):
    listed.write_text(
        "\ufeffpmid\nPMID: 90000001\n\n90000002\n90000004\n6\nn/a 1\n90000001\n", encoding="utf-8"
    )
    result = check("--trained-on", listed, status=1)
    assert "4 distinct PMIDs" in result["checks"][0]["message"]
    assert "ids only" in result["checks"][0]["message"]
    assert result["checks"][1]["rows"] == [{"line": 7, "text": "n/a 1"}]
    found = named(result)
    assert found["trained_on", "fail"] == ["90000001", "PMID-90000004-fig-1"]
    assert found["without_pmid", "warn"] == ["b-7"]
    assert found["doubtful_pmids", "warn"] == ["6"]
    assert corpusdx.check("a", trained_on=[90000002])["status"] == "warn"
    assert corpusdx.check("b", trained_on=[90000001])["status"] == "warn"

    for text, cause in (("", "empty"), ("PMC1\nPMC2\n", "line 1"), ("pmcid\n90000001\n", "PMCIDs")):
        listed.write_text(text)
        assert cause in cli("check", "--trained-on", listed, status=2).err
    assert "missing.txt" in cli("check", "--trained-on", "missing.txt", status=2).err


def test_the_pmids_of_a_table_are_found_and_its_row_numbers_never_pass_for_them(listed):
    for text in (
        "id,PubMedID\n1,90000001\n2,90000003\n",
        "n\tarticle_pmid\ttitle\n1\t90000001\tOn gout\n2\t90000003\tOn flu\n",
        "pmcid;PMID (source)\nPMC1;90000001\nPMC2;90000003\n",
        "1,90000001,On gout\n2,90000003,On flu\n",
        "year,article\n2019,90000001\n2021,90000003\n",
        "id,title\n90000001,On gout\n90000003,On flu\n",
        "```\n90 000 001\n90 000 003\n```\n",
    ):
        listed.write_text(text)
        assert named(check("a", "--trained-on", listed, status=1)) == {
            ("trained_on", "fail"): ["90000001", "90000003"],
            ("without_pmid", "warn"): ["b-7"],
        }
    for text, cause in (
        ("id,source\n1,90000001\n2,90000003\n", "line 2: the ids read are small numbers"),
        ("title,year\nOn gout,2019\nOn flu,2021\n", "Its columns are title, year."),
        ("id,citing_pmid,cited_pmid\n1,90000001,90000003\n", "citing_pmid or cited_pmid"),
    ):
        listed.write_text(text)
        assert cause in cli("check", "--trained-on", listed, status=2).err
    for text in ("pmid,title\n6,On gout\n7,On flu\n", "6, 7\n"):
        listed.write_text(text)
        assert named(check("b", "--trained-on", listed, status=0))["doubtful_pmids", "warn"] == ["6"]


def test_every_split_named_for_testing_is_checked(build):
    splits = {"train": 90000001, "test": 90000002, "eval1": 90000003, "holdout": 90000004}
    for split, pmid in splits.items():
        Path(split).write_text(pubtator({pmid: words(pmid)}))
    cli("ingest", "corpus", "a", *(f"{split}={split}" for split in splits))
    build({})
    checks = corpusdx.check("a", trained_on=splits.values())["checks"]
    assert [row["split"] for entry in checks for row in entry["rows"]] == ["eval1", "holdout", "test"]


def test_a_repeat_that_the_strict_convention_hides_is_not_denied(build):
    build({"a": {"train": [("twice", words(1)), ("twice", words(1))]}}, convention="strict")
    statuses = {entry["check"]: entry["status"] for entry in check("a", status=0)["checks"]}
    assert statuses == {"errors": "pass", "repeated_document": "warn", "shared_documents": "pass"}
