"""Output as systems write it: without texts, offsets, ids or labels."""

import csv
import json
from pathlib import Path

import pytest

import corpusdx
from corpusdx import InputError
from corpusdx._decide.scoped_warehouse import TempTables
from corpusdx._decide.score.models import start_runs
from corpusdx._decide.score.predictions import system_entry
from corpusdx._decide.score.system import Gold, System
from corpusdx._warehouse import reading
from corpusdx_ingest._predictions import Grounding
from support import cli
from support.loading import write

TEST = {
    "11": "[Kiln cough|Disease|TOY:3] eased\nAfter [zinc|Chemical|TOY:5], no [cough|Disease|TOY:2].",
    "12": "Potters\nTwo had [gout|Disease|OLD:9].",
}
TRAIN = {"1": "A [cough|Disease|TOY:2]\nIt passed."}
TERMS = {1: "", 2: "is_a: TOY:1", 3: "is_a: TOY:2", 4: "is_a: TOY:1\nxref: OLD:9", 5: ""}
FIRST = [(0, 10, "Disease", "Kiln cough"), (23, 27, "Chemical", "zinc"), (32, 37, "Disease", "cough")]
ALL = [("11", *span[:3]) for span in FIRST] + [("12", 16, 20, "Disease")]


def jsonl(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def token(tag, index, word, start, end):
    return {"entity": tag, "score": 0.9, "index": index, "word": word, "start": start, "end": end}


GROUPS = [{"entity_group": c, "score": 0.9, "word": d.lower(), "start": a, "end": b} for a, b, c, d in FIRST]
TOKENS = [
    token("B-Disease", 1, "ki", 0, 2),
    token("B-Disease", 2, "##ln", 2, 4),
    token("I-Disease", 3, "▁cough", 4, 10),
    token("B-Chemical", 6, "zinc", 23, 27),
    token("B-Disease", 9, "cough", 32, 37),
]
GOUT = [token("B-Disease", 4, "gout", 16, 20)]
BY_LABEL = {"Disease": ["kiln cough", "Cough"], "Chemical": ["zinc"]}
OUTPUTS = {
    "table": {
        "p.csv": "\ufeffdoc_id,start,end,label\r\n" + "".join("{},{},{},{}\r\n".format(*one) for one in ALL)
    },
    "label-before-mention": {
        "p.tsv": "pmid\tstart\tend\tlabel\tmention\n12\t16\t20\tDisease\tgout\n"
        + "".join("11\t{}\t{}\t{}\t{}\n".format(*one) for one in FIRST)
    },
    "spans": {
        "p.jsonl": jsonl({"id": 11, "spans": [one[:3] for one in FIRST]}, {"id": 12, "spans": [ALL[3][1:]]})
    },
    "beside-the-gold": {
        "p.jsonl": jsonl(
            {"id": 11, "text": "Kiln cough eased After zinc, no cough.", "entities": [[0, 4, "Disease"]]}
            | {"predictions": [one[:3] for one in FIRST]},
            {"id": 12, "text": "Potters Two had gout.", "entities": [], "predictions": [ALL[3][1:]]},
        )
    },
    "pipeline-by-id": {"p.json": json.dumps({"11": GROUPS, "12": GOUT})},
    "pipeline-in-order": {"p.json": json.dumps([GOUT, TOKENS]), "order.txt": "12\n11\n"},
    "pipeline-on-sentences": {
        "p.jsonl": jsonl(TOKENS, [], [token("B-Disease", 3, "gout", 8, 12)]),
        "order.txt": "Kiln cough eased After zinc, no cough.\nPotters\nTwo had gout.\n",
    },
    "standoff": {
        "p/11.ann": "".join(f"T{a}\t{label} {a} {b}\t{text}\n" for a, b, label, text in FIRST),
        "p/12.ann": "T1\tDisease 16 20\tgout\n",
    },
    "labels-to-strings": {
        "p.jsonl": jsonl({"id": "11", "entities": BY_LABEL}, {"id": "12", "Disease": ["gout"]})
    },
    "fenced-answer": {
        "p.jsonl": jsonl(
            {"id": "11", "response": f"```json\n{json.dumps(BY_LABEL)}\n```"},
            {"id": "12", "response": '[{"entity": "gout", "type": "Disease"}]'},
        )
    },
}


@pytest.fixture(scope="module")
def warehouse(load, tmp_path_factory):
    obo = tmp_path_factory.mktemp("terms") / "toy.obo"
    terms = (f"[Term]\nid: TOY:{n}\nname: term {n}\n{more}\n\n" for n, more in TERMS.items())
    obo.write_text("format-version: 1.2\nontology: toy\n\n" + "".join(terms))
    return load({"c": {"test.txt": TEST, "train.txt": TRAIN}}, also=[("ingest", "terminology", "toy", obo)])


@pytest.fixture
def place(warehouse):
    """The spans that files are read as, and the run. It is quicker than scoring them."""

    def run(files):
        write(files)
        order = next((name for name in files if name.startswith("order")), None)
        path = next(iter(files)).partition("/")[0]
        with reading(warehouse) as con, system_entry("c/test", path, None, order=order) as entry:
            sides = "select 'gold' as side, document_key from documents where split = 'test'"
            con.execute(f"create temp table document_sides as {sides}")
            start_runs(tables := TempTables(con))
            system = System(tables, Gold(tables), entry, "key", path)
            sql = "select document_id, pieces[1][1], pieces[1][2], label from run_predictions"
            return con.execute(f"{sql} join documents using (document_key) order by all").fetchall(), system

    return run


@pytest.fixture
def score(warehouse):
    return lambda given, **options: corpusdx.score(
        "c/test", given, resamples=0, warehouse=warehouse, **options
    )


def warnings(answer):
    return {warning["kind"]: warning["message"] for warning in answer["warnings"]}


@pytest.mark.parametrize("name", OUTPUTS)
def test_each_kind_of_output_gives_the_same_spans(place, name):
    assert place(OUTPUTS[name])[0] == ALL


def test_a_record_without_the_list_predicts_nothing(place):
    records = {"id": "11", "entities": ["zinc"]}, {"id": "12", "text": "Potters Two had gout."}
    assert place({"p.jsonl": jsonl(*records)})[0] == [("11", 23, 27, None)]


@pytest.mark.parametrize("tokens", [5, 9], ids=["tokens-cut", "tags-cut"])
def test_truncated_bare_tags_are_placed_and_say_what_was_cut(place, tokens):
    words = ["Kiln", "cough", "eased", "After", "zinc", ",", "no", "cough", "."]
    spans, system = place(
        {"p.jsonl": jsonl({"id": "11", "tokens": words[:tokens], "ner_tags": list("BIOOB")})}
    )
    assert spans == [("11", 0, 10, None), ("11", 23, 27, None)]
    assert not system.compares_labels
    assert [system.account["truncated"][key] for key in ("characters", "gold_annotations")] == [11, 1]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"p.json": '[["gout"], ["zinc"]]'}, "neither ids nor texts.*--order"),
        (
            {"p.json": '[["gout"], [], []]', "order.txt": "11\n12\n"},
            "3 lists of predictions, but order.txt names 2",
        ),
        (
            {"p.jsonl": jsonl({"id": "11", "entities": list("cdfghjkpqv")})},
            "line 1: 10 of 10 strings are not in",
        ),
        ({"p.json": json.dumps({"12": GROUPS[:2]})}, "2 of 2 mentions are not at their offsets"),
        ({"p.jsonl": '{"id": "11", "entities": ["zinc"]}\n{"id": "12", "ent'}, "line 2: .*JSON"),
        (
            {"p.jsonl": jsonl({"id": "11", "output": ["zinc"]}, {"id": "12", "output": "Sorry"})},
            "line 2: .*Sorry",
        ),
        ({"p.jsonl": jsonl({"id": "77", "entities": ["zinc"]})}, "It has 77; the gold has 11, 12"),
    ],
)
def test_output_that_fits_nothing_is_refused_with_the_cause(place, files, said):
    with pytest.raises(InputError, match=said):
        place(files)


@pytest.mark.parametrize(
    ("options", "spans"),
    [
        ({}, {"kiln cough": [(0, 10)], "cough": [(12, 17), (26, 31)], "Kiln": []}),
        ({"match_case": True}, {"cough": [(5, 10), (26, 31)], "Kiln": [(0, 4)]}),
        ({"occurrences": "first"}, {"kiln cough": [(0, 10)], "cough": [(12, 17)], "Kiln": []}),
        (
            {"whole_words": False},
            {"kiln cough": [(0, 10)], "cough": [(12, 17), (19, 24), (26, 31)], "Kiln": []},
        ),
        (
            {"overlaps": True},
            {"kiln cough": [(0, 10)], "cough": [(5, 10), (12, 17), (26, 31)], "Kiln": [(0, 4)]},
        ),
    ],
)
def test_the_rule_of_grounding_and_its_options(options, spans):
    text = "Kiln cough, Cough, coughs cough-like"
    assert Grounding(**options).ground(text, ["kiln cough", "cough", "Kiln", "ague", " "]) == spans


def test_grounding_keeps_offsets_in_any_script():
    assert Grounding().ground("İİ Gout, CT检查见痛风石", ["gout", "检查", "痛风"]) == {
        "gout": [(3, 7)], "检查": [(11, 13)], "痛风": [(14, 16)],
    }  # fmt: skip


def test_strings_give_inventions_a_ceiling_distances_and_errors(score):
    links = {"cough": "TOY:3", "zinc": "TOY:77", "ague": "TOY:2"}
    found = [{"text": text, "identifier": link} for text, link in links.items()]
    answer = score([{"id": "11", "entities": found}], only_predicted=True, errors="errors.csv")
    assert (answer["documents"], answer["compares_labels"]) == (1, False)
    assert [answer[m][key] for m in ("span", "string") for key in ("correct", "predicted")] == [2, 3, 2, 3]
    grounding = answer["grounding"]
    assert (grounding["strings"], grounding["found_nowhere"], grounding["ceiling"]["span"]["f1"]) == (3, 1, 1)
    assert [(row["kind"], row["value"]) for row in answer["inventions"]] == [
        ("string", "ague"),
        ("identifier", "TOY:77"),
    ]
    assert [(row["relation"], row["distance"]) for row in answer["link_distances"]] == [
        ("narrower", 1),
        ("unconnected", None),
    ]
    assert "where the span is right, the link is not" in warnings(answer)["zero_score"]
    errors = list(csv.DictReader(Path("errors.csv").read_text(encoding="utf-8").splitlines()))
    assert [(row["outcome"], row["mention"], row["predicted_mention"]) for row in errors] == [
        ("wrong_link", "cough", "cough"),
        ("wrong_boundary", "Kiln cough", "cough"),
        ("wrong_link", "zinc", "zinc"),
    ]


@pytest.mark.parametrize("as_table", [False, True])
def test_ranked_candidates_give_accuracy_and_mrr_by_stratum(score, as_table):
    lists = {(0, 10): ["TOY:1", "TOY:1", "TOY:3"], (32, 37): ["TOY:2"], (11, 16): ["TOY:4"]}
    given = [{"id": "11", "start": a, "end": b, "candidates": own} for (a, b), own in lists.items()]
    if as_table:
        lines = [
            f"11\t{a}\t{b}\t{n}\t{one}\n" for (a, b), own in lists.items() for n, one in enumerate(own, 1)
        ]
        write({(given := "p.tsv"): "document_id\tstart\tend\trank\tidentifier\n" + "".join(reversed(lines))})
    ranked = score(given, top=[1, 3])["ranked"]
    assert [ranked[key] for key in ("mentions", "accuracy_at_1", "accuracy_at_3", "lists_not_in_gold")] == [
        4,
        0.25,
        0.5,
        1,
    ]
    assert ranked["mrr"] == pytest.approx((1 + 1 / 3) / 4)
    assert [(row["stratum"], row["accuracy_at_1"]) for row in ranked["by_stratum"]] == [
        ("memorized", 1),
        ("new_concept", 0),
    ]


def test_a_named_terminology_maps_identifiers(score):
    given = [{"id": "12", "start": 16, "end": 20, "label": "Disease", "identifier": "TOY:4"}]
    assert [score(given, terminology=name)["span_link"]["correct"] for name in (None, "toy")] == [0, 1]


def test_a_second_versus_is_refused():
    assert "leaderboard" in cli("score", "c/test", "a", "--versus", "b", "--versus", "c", status=2).err
