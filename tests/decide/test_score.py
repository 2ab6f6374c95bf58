"""Scores of small cases that can be counted by eye, and of predictions that do not quite fit the gold."""

import shutil
from pathlib import Path

import pytest

import corpusdx
from corpusdx import CorpusdxError, InputError
from support import cli, pubtator, quick_build
from support.loading import bioc, write

LEAK = "Tremor of ringers\nSix ringers had [belfry tremor|Disease|D000004] after a long peal."
TRAIN = {
    "1": "[Gout|Disease|D000001] eased\n[Aspirin|Chemical|D000100] helps [kiln cough|Disease|D000002].",
    "2": LEAK,
}
TEST = {
    "11": "[gout|Disease|D000001] and [aspirin|Chemical|D000100]\nAlso [potter's bark|Disease|D000002].",
    "12": "[Salt fever|Disease|D000003]\n[ear and eye pain|Disease|D000005+D000006] or [dread|Disease|-1].",
    "13": LEAK,
}
SYSTEM = {
    "11": "[gout|Disease|D000001] and [aspirin|Disease|D000100]\nAlso potter's [bark|Disease|D000002].",
    "12": "[Salt fever|Disease|D000009]\n[ear and eye pain|Disease|D000006+D000005] or [dread|Disease|-1].",
    "13": LEAK,
}
SHORT = {"51": "[Gout|Disease] .\nSee [rash|Disease] . It eased .", "52": "See [rash|Disease] ."}
SEE = "See\tO\nrash\tB-Disease\n.\tO\n\n"
SENTENCES = f"Gout\tB-Disease\n.\tO\n\n{SEE}It\tO\neased\tO\n.\tO\n\n{SEE}"
TWICE = "[Gout|Disease|D000001] again\nThe same report is printed twice here."


@pytest.fixture(scope="module")
def warehouse(load):
    ruled = {"21": "[Gout|Specific|D000001] in [mice|Species|10090]\nA [rash|Modifier|D000007]."}
    return load(
        {
            "gold": {"train.txt": TRAIN, "test.txt": TEST},
            "ruled": {"test.txt": ruled},
            "repeats": {"test.txt": [("31", TWICE), ("31", TWICE), ("31", "[Rash|Disease|D000007]\nOther.")]},
            "short": {"test.txt": SHORT},
            "sentences": {"test.conll": SENTENCES},
            "unlinked": {"test.txt": {"41": "[Gout|Disease] in\n[mice|Species|10090]."}},
        },
        options={
            "ruled": [
                *("--label-map", "Specific=Disease", "--label-map", "Modifier=Disease"),
                *("--keep-label", "Specific", "--keep-label", "Modifier"),
            ]
        },
    )


@pytest.fixture
def score(warehouse):
    def run(documents, bundle="gold/test", **options):
        write({"predictions": documents if isinstance(documents, str) else pubtator(documents)})
        return corpusdx.score(bundle, "predictions", **{"warehouse": warehouse, **options})

    return run


def counts(scores):
    return scores["correct"], scores["predicted"], scores["found"], scores["gold"]


def warnings(answer):
    return {warning["kind"]: warning["message"] for warning in answer["warnings"]}


def test_the_four_measures_and_their_breakdowns(score):
    answer = score(SYSTEM)
    assert counts(answer["span"]) == (5, 7, 5, 7)
    assert counts(answer["overlap"]) == (6, 7, 6, 7)
    assert counts(answer["span_link"]) == (3, 6, 3, 6)
    assert counts(answer["document_concept"]) == (6, 7, 6, 7)
    assert answer["span_link"]["f1"] == 0.5
    assert [(row["stratum"], row["span"]["found"], row["span"]["gold"]) for row in answer["by_stratum"]] == [
        ("memorized", 2, 3),
        ("synonym", 0, 1),
        ("new_concept", 3, 3),
    ]
    labels = {row["label"]: row["span"] for row in answer["by_label"]}
    assert counts(labels["Disease"]) == (5, 7, 5, 6)
    assert [labels["Chemical"][name] for name in ("precision", "recall", "f1")] == [None, 0, 0]
    assert [(row["leakage"], row["documents"], counts(row["span"])) for row in answer["by_leakage"]] == [
        ("not_leaked", 2, (4, 6, 4, 6)),
        ("leaked", 1, (1, 1, 1, 1)),
    ]
    assert answer["by_leakage"][1]["span"]["f1_interval"] is None
    assert counts(answer["dictionary"]["span_link"]) == (3, 3, 3, 6)


def test_a_system_of_one_label_is_pointed_to_the_scope(score):
    assert "--scope disease" in warnings(score(SYSTEM))["unpredicted_labels"]
    scoped = score(TEST, scope="disease")
    assert counts(scoped["span"]) == (6, 6, 6, 6)
    assert scoped["predictions"]["annotations"]["out_of_scope"] == 1
    assert scoped["warnings"] == []


def test_missing_unknown_and_different_documents_are_reported_and_earn_nothing(score):
    answer = score(
        {"11": TEST["11"], "12": TEST["12"].replace(" or ", " and "), "99": "[Gout|Disease]\nNew."}
    )
    account = answer["predictions"]
    assert counts(answer["span"]) == (3, 3, 3, 7)
    assert [row["document_id"] for row in account["missing_documents"]] == ["12", "13"]
    assert account["unknown_documents"] == [{"document_id": "99", "file": "predictions", "line": 13}]
    assert account["different_texts"] == [
        {"document_id": "12", "file": "predictions", "line": 7}
        | {"offset": 28, "text": "and dread.", "gold_text": "or dread."}
    ]
    assert account["annotations"]["unmatched"] == 4
    assert {"missing_documents", "unknown_documents", "different_text"} <= warnings(answer).keys()


@pytest.mark.parametrize(
    ("documents", "said"),
    [
        ({"11": "[Other|Disease]\nwords"}, "the gold's text"),
        ({"99": "Other\nwords"}, "the gold has 11, 12, 13"),
    ],
)
def test_predictions_with_no_document_of_the_gold_are_refused(score, documents, said):
    with pytest.raises(InputError, match=f"predictions, line 1: .*{said}"):
        score(documents)


def test_another_separator_or_spacing_loses_nothing(score):
    write({"brat/11.txt": "gout  and aspirin\r\n\r\nAlso potter's bark.\r\n"})
    write({"brat/11.ann": "T1\tChemical 10 17\taspirin\nT2\tDisease 26 39\tpotter's bark\n"})
    answer = score({"12": TEST["12"].replace("\n", "  \n ")}, versus="brat")
    assert counts(answer["span_link"]) == (2, 2, 2, 6)
    assert counts(answer["versus"]["span"]) == (2, 2, 2, 7)
    assert answer["versus"]["span_link"] is None
    assert answer["versus"]["difference"]["span_link"] is None


def test_sentences_without_ids_find_their_documents(score):
    tagged = (
        "gout/B-Disease and/O aspirin/B-Chemical\nAlso/O potter/B-Disease '/I-Disease s/I-Disease bark/O ./O"
    )
    conll = "\n\n".join("\n".join(line.replace("/", "\t").split(" ")) for line in tagged.split("\n"))
    answer = score(conll + "\n")
    assert (counts(answer["span"]), counts(answer["overlap"])) == ((2, 3, 2, 7), (3, 3, 3, 7))
    assert answer["predictions"]["unknown_documents"] == []


@pytest.mark.parametrize(
    ("documents", "bundle"), [(SENTENCES, "short"), (SHORT, "sentences")], ids=["cut", "whole"]
)
def test_a_document_of_one_sentence_takes_none_from_a_longer_one(score, documents, bundle):
    assert counts(score(documents, bundle)["span"]) == (3, 3, 3, 3)


def mention_lines(documents):
    return [line for line in pubtator(documents).splitlines(keepends=True) if "\t" in line]


def test_mention_lines_alone_score_as_they_do_with_their_texts(score):
    whole = score(SYSTEM)
    lines = mention_lines(SYSTEM)
    assert score("".join(lines)) == whole
    header = "\ufeffpmid\tstart\tend\tmention\ttype\tid\n# Run 2\n11\tCID\tD000100\tD000001\n"
    shuffled = header + "".join(sorted(lines, key=lambda line: line.split("\t")[3]))
    assert score(shuffled.replace("\n", "\t0.9\r\n")) == whole
    write({f"run/{name}.pubtator": "".join(mention_lines({name: SYSTEM[name]})) for name in SYSTEM})
    write({"run/none.pubtator": "", "run/notes.md": "Run 2"})
    answer = score(SYSTEM, versus="run")
    assert answer["versus"]["by_stratum"] == whole["by_stratum"]
    assert "run/notes.md" in warnings(answer)["skipped_file"]


def test_mention_lines_that_do_not_fit_are_reported(score):
    lines = [
        *mention_lines({"11": TEST["11"], "99": TEST["12"]}),
        "11\t-1\t-1\tgout\tDisease\n",
        "11\tNone\tNone\tague\tDisease\n",
    ]
    answer = score("".join(lines))
    assert counts(answer["span"]) == (3, 4, 3, 7)
    assert answer["predictions"]["unknown_documents"] == [
        {"document_id": "99", "file": "predictions", "line": 4}
    ]
    assert warnings(answer).keys() == {
        "unknown_documents", "missing_documents", "text_mismatch", "span_outside_document", "unreadable_line",
    }  # fmt: skip


@pytest.mark.parametrize(
    ("text", "bundle", "said"),
    [
        ("11\t0\t4\tDisease\tgout\n", "gold/test", "line 1: 1 of 1 mentions are not at their offsets"),
        ("31\t0\t4\tGout\tDisease\n", "repeats", "line 1: the gold has 2 different texts with the id 31"),
        ("99\t0\t4\tGout\tDisease\n", "gold/test", "line 1: .*the gold has 11, 12, 13"),
        ("11\t0\t4\tgout\tDisease\n11\t9\t1", "gold/test", "line 2: .*cut off"),
    ],
)
def test_mention_lines_that_cannot_be_placed_are_refused(score, text, bundle, said):
    with pytest.raises(InputError, match=f"predictions, {said}"):
        score(text, bundle)


def test_an_inside_tag_that_continues_nothing_starts_a_mention_with_a_warning(score):
    answer = score(
        "gout\tB-Disease\nand\tO\naspirin\tI-Chemical\nAlso\tO\npotter's\tB-Disease\nbark\tI-Disease\n.\tO\n"
    )
    assert counts(answer["span"]) == (3, 3, 3, 7)
    assert any("(predictions, line 3)" in message for message in warnings(answer).values())


def test_the_text_outweighs_a_wrong_id(score):
    answer = score({"12": TEST["11"], "11": TEST["12"], "doc3": LEAK})
    assert answer["span"]["f1"] == 1
    assert ": 3 (12, 11, doc3)" in warnings(answer)["matched_by_text"]


def test_repeated_predictions_count_once_and_copies_add_up(score):
    drug_only = "gout and [aspirin|Chemical|D000100]\nAlso [potter's bark|Disease|D000002]."
    answer = score([("11", TEST["11"].replace("[aspirin|Chemical|D000100]", "aspirin")), ("11", drug_only)])
    assert counts(answer["span"]) == (3, 3, 3, 7)
    assert answer["predictions"]["annotations"]["duplicates"] == 1
    assert {"duplicate_predictions", "repeated_predictions"} <= warnings(answer).keys()


def test_a_repeated_gold_document_counts_as_the_convention_says(score, warehouse):
    once = [("31", "[Rash|Disease|D000007]\nOther."), ("31", TWICE)]
    assert counts(score(once, "repeats")["document_concept"]) == (3, 3, 3, 3)
    unlike = [*once, ("31", TWICE.replace("[Gout|Disease|D000001]", "Gout"))]
    assert counts(score(unlike, "repeats")["span"]) == (2, 2, 2, 3)
    strict = quick_build(shutil.copy(warehouse, "strict.duckdb"), convention="strict")
    answer = score([*once, ("31", TWICE)], "repeats", warehouse=strict)
    assert (answer["convention"], counts(answer["span"])) == ("strict", (2, 2, 2, 2))
    by_strict, by_paper = score(SYSTEM, warehouse=strict), score(SYSTEM)
    assert by_strict | {"convention": "paper"} == by_paper


@pytest.mark.parametrize(
    "labels", [("Specific", "Modifier"), ("Disease", "Disease"), ("DISEASE", "modifier")]
)
def test_the_label_rules_of_the_gold_apply(score, labels):
    text = "[Gout|{}|D000001] in [mice|Species|10090]\nA [rash|{}|D000007].".format(*labels)
    answer = score({"21": text}, "ruled")
    assert counts(answer["span_link"]) == (2, 2, 2, 2)
    assert answer["predictions"]["annotations"]["dropped_by_label"] == 1


def test_a_foreign_label_is_false_until_it_is_mapped(score):
    documents = {"13": LEAK.replace("Disease", "Problem")}
    answer = score(documents)
    assert counts(answer["span"]) == (0, 1, 0, 7)
    assert "--label-map" in warnings(answer)["unknown_labels"]
    assert counts(score(documents, label_map={"Problem": "Disease"})["span"]) == (1, 1, 1, 7)
    with pytest.raises(CorpusdxError, match="Did you mean 'Disease'"):
        score(documents, label_map={"Problem": "Diseases"})


def test_links_are_not_judged_on_a_label_that_the_gold_never_links(score):
    answer = score({"41": "[Gout|Disease|D000001] in\n[mice|Species|10090]."}, "unlinked")
    assert counts(answer["document_concept"]) == (1, 1, 1, 1)
    assert (answer["train"], answer["dictionary"], answer["by_stratum"]) == ([], None, [])
    assert score({"41": "[Gout|Disease|D000001] in\nmice."}, "unlinked", scope="disease")["span_link"] is None


def test_parts_of_composite_mentions_are_no_predictions(score):
    def annotation(role, link, length, text):
        infons = {"type": "Disease", "identifier": link, "CompositeRole": role}
        said = "".join(f'<infon key="{key}">{value}</infon>' for key, value in infons.items())
        place = f'<location offset="{27 - length}" length="{length}"/>'
        return f"<annotation>{said}{place}<text>{text}</text></annotation>"

    whole = annotation("CompositeMention", "D000005|D000006", 16, "ear and eye pain")
    part = annotation("IndividualMention", "D000006", 8, "eye pain")
    text = "<text>Salt fever ear and eye pain or dread.</text>"
    passage = f"<passage><offset>0</offset>{text}{whole}{part}</passage>"
    answer = score(bioc(f"<document><id>12</id>{passage}</document>"))
    assert counts(answer["span_link"]) == (1, 1, 1, 6)
    assert answer["predictions"]["annotations"]["parts"] == 1


def test_a_mention_that_is_not_at_its_span_is_reported(score):
    answer = score(pubtator({"11": TEST["11"]}).replace("\t9\t16\t", "\t8\t15\t"))
    assert counts(answer["span"]) == (2, 3, 2, 7)
    assert "'aspirin' (predictions, line 4)" in warnings(answer)["text_mismatch"]


def test_a_system_that_finds_nothing_scores_zero(score):
    answer = score({"11": "gout and aspirin\nAlso potter's bark."})
    assert [answer["span"][name] for name in ("precision", "recall", "f1")] == [None, 0, 0]


def test_two_systems_are_compared_on_the_same_resamples(score):
    Path("gold").write_text(pubtator(TEST))
    same = score(SYSTEM, versus="predictions")["versus"]["difference"]["span"]
    assert (same["f1"], same["f1_interval"], same["p_value"]) == (0, [0, 0], 1)
    answer = score(SYSTEM, versus="gold")
    low, high = answer["span"]["f1_interval"]
    assert answer["versus"]["difference"]["span"]["f1"] == pytest.approx(5 / 7 - 1)
    assert answer["versus"]["difference"]["span"]["f1_interval"] == pytest.approx([low - 1, high - 1])


def test_other_training_data_changes_the_strata(score):
    answer = score(TEST, train=["ruled", "gold/test"], resamples=0)
    assert [(row["stratum"], row["span"]["gold"]) for row in answer["by_stratum"]] == [("memorized", 7)]
    assert [row["documents"] for row in answer["by_leakage"]] == [0, 3]
    assert answer["span"]["f1_interval"] is None


def test_the_command_prints_what_the_function_returns(score, warehouse):
    answer = score(SYSTEM, seed=3)
    options = ("--seed", 3, "--warehouse", warehouse)
    assert cli("score", "gold/test", "predictions", "--format", "json", *options).json == answer
    printed = cli("score", "gold/test", "predictions", "--versus", "predictions", *options)
    assert "0.7143" in printed.out
    assert "convention paper" in printed.out
    assert "--scope disease" in printed.err


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"bundle": "gold/tset"}, "Did you mean 'gold/test'"),
        ({"scope": "diseases"}, "Did you mean 'disease'"),
        ({"scope": "cell"}, "no annotations in the scope 'cell'"),
        ({"train": "nothing"}, "no corpus, split or bundle 'nothing'"),
        ({"terminology": "mesh"}, "no terminology 'mesh'"),
        ({"resamples": -1}, "--resamples is -1"),
        ({"versus": "absent"}, "absent: no such file"),
    ],
)
def test_mistakes_are_named(score, options, said):
    with pytest.raises(CorpusdxError, match=said):
        score(SYSTEM, **options)
