"""Stored systems: their tables, the leaderboard, and what becomes of them when the warehouse changes."""

import random
import re
import shlex
import shutil
from collections import Counter
from pathlib import Path

import pytest

import corpusdx
from corpusdx import CorpusdxError
from corpusdx._base.locations import EXAMPLES, ROOT
from corpusdx._decide import describe_leaderboard
from support import cli, quick_build
from support.loading import write
from support.manual import assert_prints

WORDS = {f"d{n}": [f"w{n}x{at}" for at in range(9)] for n in range(20)}
RUNS = ("random/0", "random/1", "random/2")
AWKWARD = "50%_of <A&B> | 'x'"


def marks(seed):
    """(document, start, end, label, identifier), crowded so that many overlap."""
    rng, found = random.Random(seed), set()
    for name, words in WORDS.items():
        text = " ".join(words)
        for _ in range(rng.randrange(7)):
            first = rng.randrange(6)
            last = words[first + rng.randrange(3)]
            span = text.index(words[first]), text.index(last) + len(last)
            found.add((name, *span, rng.choice(["Chemical", "Disease"])))
    return [(*mark, rng.choice(["D000001", "D000002"])) for mark in sorted(found)]


GOLD = marks("gold")


def rows(found):
    return [dict(zip(("id", "start", "end", "label", "identifier"), mark, strict=True)) for mark in found]


def gold_file(changed=""):
    lines = []
    for name, words in WORDS.items():
        text = " ".join(words)
        lines.append(f"{name}|t|{text}\n{name}|a|End{changed}.\n")
        lines += [
            f"{n}\t{a}\t{b}\t{text[a:b]}\t{label}\t{link}\n" for n, a, b, label, link in GOLD if n == name
        ]
        lines.append("\n")
    return "".join(lines)


@pytest.fixture(scope="module")
def warehouse(load):
    path = load({"c": {"test.txt": gold_file(), "train.txt": {"t": "[w0x1|Disease|D000001]\nSeen."}}})
    corpusdx.ingest_system(AWKWARD, "c/test", rows(GOLD), warehouse=path)
    for name in RUNS:
        # From the second on, each build computes only the new run.
        corpusdx.ingest_system(name, "c/test", rows(marks(name)), warehouse=path)
        quick_build(path)
    return path


@pytest.fixture
def copy(warehouse):
    return Path(shutil.copy(warehouse, "warehouse.duckdb"))


def totals(warehouse, name, scope="all"):
    sql = "from system_scores where run_key = ? and scope = ? and slice_kind = 'all'"
    return {
        row["measure"]: row for row in corpusdx.query(sql, [f"{name}@c/test", scope], warehouse=warehouse)
    }


def semeval(gold, predicted, scheme):
    """The credit that predictions earn, each using up one gold mention."""
    left, credit = sorted(mark[:4] for mark in gold), 0
    for name, start, end, label in sorted(mark[:4] for mark in predicted):
        touched = [one for one in left if one[0] == name and one[1] < end and start < one[2]]
        right = [
            one
            for one in touched
            if (scheme == "type" or one[1:3] == (start, end))
            and (scheme in ("exact", "partial") or one[3] == label)
        ]
        right.sort(key=lambda one: abs(one[1] - start) + abs(one[2] - end))
        if touched:
            left.remove((right or touched)[0])
            credit += 1 if right else 0.5 * (scheme == "partial")
    return credit


@pytest.mark.parametrize("name", RUNS)
def test_counts_of_random_predictions_equal_plain_ones_and_the_outcomes_add_up(warehouse, name):
    predicted, scores = marks(name), totals(warehouse, name)
    for scheme in ("strict", "exact", "partial", "type"):
        assert scores[f"semeval_{scheme}"]["correct"] == semeval(GOLD, predicted, scheme), scheme
    right = len({mark[:4] for mark in GOLD} & {mark[:4] for mark in predicted})
    assert [scores["span"][key] for key in ("gold", "predicted", "correct")] == [
        len(GOLD),
        len(predicted),
        right,
    ]

    found = corpusdx.query("from system_outcomes where run_key = ?", [f"{name}@c/test"], warehouse=warehouse)
    outcomes = Counter(row["outcome"] for row in found)
    assert outcomes["correct"] + outcomes["wrong_link"] == right
    assert outcomes["correct"] == len(set(GOLD) & set(predicted)) == scores["span_link"]["correct"]
    assert (len(found) - outcomes["spurious"], len(found) - outcomes["missed"]) == (len(GOLD), len(predicted))
    assert all((row["mention"] or row["predicted_mention"]) in row["context"] for row in found)
    sql = "from system_confusions where run_key = ?"
    confusions = corpusdx.query(sql, [f"{name}@c/test"], warehouse=warehouse)
    assert {(row["label"], row["predicted_label"]): row["annotations"] for row in confusions} == Counter(
        (row["label"], row["predicted_label"]) for row in found
    )


@pytest.mark.parametrize(("name", "scope"), [(RUNS[0], "all"), (RUNS[1], "disease")])
def test_score_equals_the_stored_scores_and_changes_nothing(warehouse, name, scope):
    before = warehouse.read_bytes()
    answer = corpusdx.score("c/test", rows(marks(name)), scope=scope, resamples=0, warehouse=warehouse)
    stored = totals(warehouse, name, scope)
    assert len(stored) == 9
    for measure, row in stored.items():
        for key in ("gold", "found", "predicted", "correct", "precision", "recall", "f1"):
            assert answer[measure][key] == pytest.approx(row[key]), (measure, key)
    assert warehouse.read_bytes() == before


def test_the_leaderboard_has_means_intervals_and_the_mentions_that_all_find(warehouse):
    answer = corpusdx.leaderboard(resamples=200, warehouse=warehouse)
    (board,) = answer["boards"]
    best, rest = board["systems"]
    scores = [totals(warehouse, name)["span"]["f1"] for name in RUNS]
    mean = sum(scores) / 3
    assert (best["system"], best["rank"], best["f1_interval"], best["f1_stdev"]) == (AWKWARD, 1, [1, 1], None)
    assert (best["tied_with_next"], best["unseen_rank"], rest["unleaked_rank"]) == (False, 1, 2)
    assert rest["f1_mean"] == pytest.approx(mean)
    assert rest["f1_stdev"] == pytest.approx((sum((one - mean) ** 2 for one in scores) / 2) ** 0.5)
    assert rest["f1_interval"][0] < mean < rest["f1_interval"][1]
    everywhere = set.intersection(*({mark[:4] for mark in found} for found in (GOLD, *map(marks, RUNS))))
    assert board["mentions"] == {"all": len(everywhere), "some": len(GOLD) - len(everywhere), "none": 0}
    assert r"50\%\_of \textless{}A\&B\textgreater{} \textbar{} 'x' & 1 &" in describe_leaderboard(
        answer, "latex"
    )
    assert r"| 1 | 50%\_of \<A\&B\> \| 'x' | 1 |" in describe_leaderboard(answer, "markdown")


def test_runs_are_listed_and_removed_and_leave_the_other_marts_fresh(copy):
    listed = [(row["name"], row["splits"]) for row in corpusdx.list_inputs() if row["kind"] == "system"]
    assert listed == [(name, ["c/test"]) for name in (AWKWARD, *RUNS)]
    corpusdx.remove("random/1")
    assert "stale" in cli("leaderboard", status=2).err
    assert "stale" not in cli("query", "from leaked_documents").err
    quick_build(copy)
    assert {row["runs"] for row in corpusdx.query("from leaderboard where system = 'random'")} == {2}
    corpusdx.remove("random")
    corpusdx.remove(AWKWARD)
    quick_build(copy)
    assert corpusdx.query("from system_outcomes") == corpusdx.query("from leaderboard") == []


def test_a_run_whose_documents_have_changed_is_not_scored_until_the_project_reads_it_again(copy):
    write({"c/test.txt": gold_file(" anew"), "run.txt": gold_file(" anew")})
    project = "corpora: {c: {paths: c}}\nbundles: {b: [c/test]}\n"
    write({"corpusdx.yml": project + "systems: {random/0: {bundle: b, predictions: run.txt}}"})
    cli("ingest")
    assert "random/0: unchanged" in cli("ingest").err
    said = cli("build", "--no-tests", "--family", "systems").err
    assert "random/1@c/test is not scored, as the documents of its bundle have changed" in said
    sql = "select distinct run_key, f1 from system_scores where slice_kind = 'all'"
    assert corpusdx.query(sql) == [{"run_key": "random/0@b", "f1": 1}]


@pytest.mark.parametrize("output", ["arrow", "pandas"])
def test_a_query_gives_a_table_that_can_be_scored(warehouse, output):
    pytest.importorskip("pyarrow" if output == "arrow" else output)
    sql = "select document_id, span_start, span_end, label from annotations where split = ?"
    table = corpusdx.query(sql, ["test"], output=output, warehouse=warehouse)
    assert table.shape == (len(GOLD), 4)
    chosen = {GOLD[0][0], GOLD[-1][0]}
    span = corpusdx.score("c/test", table, documents=chosen, resamples=0, warehouse=warehouse)["span"]
    assert (span["f1"], span["gold"]) == (1, sum(mark[0] in chosen for mark in GOLD))


def test_predictions_of_another_type_are_refused(warehouse):
    with pytest.raises(CorpusdxError, match="a list of dicts, a data frame or an Arrow table, not int"):
        corpusdx.score("c/test", 3, warehouse=warehouse)


def test_the_manual_goes_from_a_language_model_to_a_latex_leaderboard():
    shutil.copytree(EXAMPLES / "sample", ".", dirs_exist_ok=True)
    cli("ingest")
    page = (ROOT / "docs" / "guides" / "compare-systems.md").read_text(encoding="utf-8")
    blocks = re.findall(r"(?ms)^```console\n(.*?)^```", page)
    for block in blocks:
        arguments = shlex.split(block.splitlines()[0])[2:]
        if arguments == ["build"]:
            arguments += ["--no-tests", "--family", "systems", "--family", "novelty"]
        assert_prints(block, cli(*arguments))
    assert r"\begin{tabular}" in blocks[-1]
