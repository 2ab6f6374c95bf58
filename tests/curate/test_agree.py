"""Agreement between annotators: worked examples, plain Python on random spans, and JNLPBA."""

import json
import random
import re
from itertools import combinations
from pathlib import Path
from statistics import mean

import pytest

import corpusdx
from corpusdx._decide import SCOPED_MARTS
from corpusdx._publish.write.version import VERSION_MARTS
from support import cli, pubtator, quick_build
from support.loading import write

ANNA = {
    1: "[Acute gout|Disease|D000001] and [zinc|Chemical|D000002]\n"
    "[Ague|Disease|D000003], [woad|Chemical|D000004].",
    2: "[Itch|Disease|D000005] in cooks\nIt passed.",
    3: "Only [ague|Disease|D000003]\nhere.",
    4: "One [text|Disease]\nof four.",
}
BEN = {
    1: "Acute [gout|Disease|D000001] and [zinc|Chemical|D000009]\n"
    "[Ague|Disease|D000003], [woad|Disease|D000004].",
    "two": "[Itch|Disease|D000005]  in [cooks|Disease]\nIt passed.",
    4: "Another [text|Disease]\nof four.",
}
CARA = {
    1: "[Acute gout|Disease|D000001] and [zinc|Chemical|D000008]\nAgue, [woad|Plant|D000004].",
}
WORDS = ["gout,", "ague/itch", "and", "zinc", "of", "woad-dye", "in", "cooks"] * 3


def random_spans(seed):
    rng = random.Random(seed)
    texts = {number: f"Case {number} " + " ".join(WORDS) for number in rng.sample(range(12), 9)}
    return {
        number: (
            text,
            {(at := rng.randrange(0, 60, 6), at + rng.choice([3, 9]), rng.choice("AB")) for _ in range(12)},
        )
        for number, text in texts.items()
    }


RANDOM = {f"r{seed}": random_spans(seed) for seed in range(3)}


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    folder = tmp_path_factory.mktemp("agree")
    path = folder / "warehouse.duckdb"
    files = {name: pubtator(own) for name, own in {"anna": ANNA, "ben": BEN, "cara": CARA}.items()}
    for name, documents in RANDOM.items():
        files[name] = "\n".join(
            f"{key}|t|{text}\n{key}|a|\n"
            + "".join(f"{key}\t{a}\t{b}\t{text[a:b]}\t{label}\n" for a, b, label in sorted(spans))
            for key, (text, spans) in documents.items()
        )
    write(files, folder)
    for corpus, names in {"pilot": ("anna", "ben", "cara"), "random": RANDOM}.items():
        corpusdx.ingest_corpus(corpus, {name: folder / name for name in names}, warehouse=path)
    return quick_build(path, *SCOPED_MARTS, *VERSION_MARTS)


def test_two_annotators(warehouse):
    answer = corpusdx.agree(["pilot/anna", "pilot/ben"], warehouse=warehouse)
    assert [answer["span"][key] for key in ("first", "second", "shared", "f1")] == [5, 6, 3, 6 / 11]
    assert answer["token"]["f1"] == 2 * 4 / 12
    assert (answer["link"]["agreement"], answer["link"]["spans"]) == (2 / 3, 3)
    assert answer["span"]["interval"] == pytest.approx([1 / 2, 2 / 3])
    labels = {row["label"]: (row["span"]["f1"], row["span"]["interval"]) for row in answer["labels"]}
    assert labels["Chemical"] == (2 / 3, None) and labels["Disease"][0] == 1 / 2
    assert [(row["document_id"], row["span"]["f1"]) for row in answer["documents"]] == [
        ("1", 1 / 2),
        ("2", 2 / 3),
    ]
    assert [(row["kind"], re.search("⟦(.*)⟧", row["context"])[1]) for row in answer["disagreements"]] == [
        ("boundary", "Acute gout"),
        ("link", "zinc"),
        ("label", "woad"),
        ("missing", "cooks"),
    ]
    assert answer["other_texts"] == [{"document_id": "4", "annotators": [["pilot/anna"], ["pilot/ben"]]}]
    chemicals = corpusdx.agree(["pilot/anna", "pilot/ben"], scope="chemical", warehouse=warehouse)
    assert chemicals["span"]["f1"] == 2 / 3


def test_figures_equal_those_of_plain_sets(warehouse):
    def spans(name, keys):
        return {(key, label, a, b) for key in keys for a, b, label in RANDOM[name][key][1]}

    def tokens(name, keys):
        return {
            (key, label, run.start())
            for key, label, a, b in spans(name, keys)
            for run in re.finditer(r"\S+", RANDOM[name][key][0])
            if run.start() < b and a < run.end()
        }

    answer = corpusdx.agree("random", warehouse=warehouse)
    for measure, items in {"span": spans, "token": tokens}.items():
        sides = [
            [items(name, RANDOM[pair[0]].keys() & RANDOM[pair[1]].keys()) for name in pair]
            for pair in combinations(RANDOM, 2)
        ]
        expected = [2 * len(one & other) / (len(one) + len(other)) for one, other in sides]
        assert [pair[measure]["f1"] for pair in answer["pairs"]] == pytest.approx(expected)
        assert answer[measure]["f1"] == pytest.approx(mean(expected))
        low, high = answer[measure]["interval"]
        assert low < answer[measure]["f1"] < high
    assert answer["link"] is None
    assert corpusdx.agree("random", resamples=0, warehouse=warehouse)["span"]["interval"] is None


def test_the_majority_is_written_with_its_ties(warehouse):
    shown = cli("agree", "pilot", "--majority", "out", "--to", "jsonl", "--warehouse", warehouse).out
    documents = [json.loads(line) for line in Path("out/all.jsonl").read_text().splitlines()]
    assert [[(span["text"], span["link"]) for span in one["spans"]] for one in documents] == [
        [("Acute gout", "MESH:D000001"), ("zinc", ""), ("Ague", "MESH:D000003")],
        [("Itch", "MESH:D000005")],
        [("ague", "MESH:D000003")],
        [("text", "")],
        [("text", "")],
    ]
    assert len({one["id"] for one in documents}) == 5
    ties = json.loads(Path("out/manifest.json").read_text("utf-8"))["ties"]
    assert [(row["document_id"], row["kind"]) for row in ties] == [
        ("1", "link"),
        ("1", "label"),
        ("2", "missing"),
    ]
    assert "pilot/cara: ⟦woad⟧ Plant MESH:D000004" in shown


def test_a_brat_project_needs_no_warehouse():
    gout, ague = "T1\tDisease 0 4\tGout\n", "T2\tDisease 9 13\tague\n"
    write(
        {
            "project/annotation.conf": "[entities]\nDisease\n",
            **{f"project/{name}/a.txt": "Gout and ague.\n" for name in ("anna", "ben")},
            **{f"project/{name}/b.txt": "Gout or so.\n" for name in ("anna", "ben")},
            "project/anna/a.ann": gout + ague,
            "project/ben/a.ann": gout,
            "project/anna/b.ann": gout,
            "project/ben/b.ann": "",
        }
    )
    counted = cli("agree", "project", "--format", "json")
    assert counted.json["span"]["f1"] == 1 / 2 and "--skip-empty" in counted.err
    skipped = corpusdx.agree(["project/anna", "project/ben"], skip_empty=True, majority="merged")
    assert skipped["span"]["f1"] == 2 / 3
    assert [row["annotator"] for row in skipped["annotators"]] == ["anna", "ben"]
    assert [path.read_text() for path in sorted(Path("merged/all").glob("*.ann"))] == [gout, gout]
    assert not Path("warehouse.duckdb").exists()


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["pilot/anna"], "one annotator"),
        (["pilot", "pilot/ben"], "agree with itself"),
        (["pilot/ben", "pilot/ben"], "agree with itself"),
        (["pilot/anna", "random/r0"], "a document with the same text"),
        (["pilot/anna", "pilot/bem"], "Did you mean 'pilot/ben'"),
    ],
)
def test_what_cannot_be_compared_is_refused(warehouse, names, cause):
    assert cause in cli("agree", *names, "--warehouse", warehouse, status=2).err


def test_the_documents_that_jnlpba_has_twice(real_warehouse):
    answer = corpusdx.agree(["jnlpba/train", "jnlpba/test"], warehouse=real_warehouse)
    assert [answer["span"][key] for key in ("first", "second", "shared")] == [243, 227, 201]
    assert (answer["compared"], round(answer["span"]["f1"], 4)) == (10, 0.8553)
    assert round(mean(row["span"]["f1"] for row in answer["documents"]), 4) == 0.8490
