"""Scores of random predictions, against plain sets, seqeval and the marts."""

import random
from collections import Counter
from pathlib import Path

import pytest
from seqeval.metrics import classification_report
from seqeval.scheme import IOB2

import corpusdx
from corpusdx._base.locations import EXAMPLES
from support.loading import write

LABELS = ("Disease", "Chemical")
DOCUMENTS = {f"d{n}": [f"w{n}x{at}" for at in range(8)] for n in range(25)}


def marks(rng):
    """(document, label, words, identifiers): nested, crossing, discontinuous and repeated ones too."""
    found = []
    for name in DOCUMENTS:
        for _ in range(rng.randrange(7)):
            first, length = rng.randrange(4), rng.randrange(1, 3)
            pieces = [(first, first + length), *([(7, 8)] if rng.random() < 0.25 else [])]
            link = rng.sample(["MESH:D000001", "MESH:D000002", "-1"], rng.randrange(3))
            found.append((name, rng.choice(LABELS), tuple(pieces), tuple(link)))
    return found


def brat(annotations, folder, gap):
    files = {}
    for name, words in DOCUMENTS.items():
        text, lines = gap.join(words), []
        for number, (_, label, pieces, link) in enumerate(mark for mark in annotations if mark[0] == name):
            spans = [(text.index(words[a]), text.index(words[b - 1]) + len(words[b - 1])) for a, b in pieces]
            mention = " ".join(text[start:end] for start, end in spans)
            lines.append(f"T{number}\t{label} {';'.join(f'{a} {b}' for a, b in spans)}\t{mention}\n")
            lines += [
                f"N{number}{n}\tReference T{number} {one}\tname\n"
                for n, one in enumerate(link)
                if one != "-1"
            ]
        files |= {f"{folder}/{name}.txt": text, f"{folder}/{name}.ann": "".join(lines)}
    return files


def items(annotations):
    concepts = [(*mark[:3], frozenset(mark[3]) - {"-1"}) for mark in annotations]
    return {
        "span": {mark[:3] for mark in annotations},
        "span_link": {mark for mark in concepts if mark[3]},
        "document_concept": {(mark[0], concept) for mark in concepts for concept in mark[3]},
    }


def touching(these, those):
    def words(span):
        return {(*span[:2], word) for first, last in span[2] for word in range(first, last)}

    return sum(any(words(one) & words(other) for other in those) for one in these)


def tags(rng, length):
    found = []
    for _ in range(length):
        continues = found and found[-1] != "O" and rng.random() < 0.4
        found.append("I" + found[-1][1:] if continues else rng.choice(["O", "O", "B-Disease", "B-Chemical"]))
    return found


# So few words that sentences repeat, with other tags.
SENTENCES = [random.Random(n).choices(["kiln", "cough"], k=2 + n % 4) for n in range(120)]
GOLD_TAGS = [tags(random.Random(n), len(words)) for n, words in enumerate(SENTENCES)]
GOLD_MARKS = marks(random.Random(100))


def conll(*columns):
    rows = (zip(*sentence, strict=True) for sentence in zip(SENTENCES, *columns, strict=True))
    return "\n".join("".join("\t".join(token) + "\n" for token in sentence) for sentence in rows)


@pytest.fixture(scope="module")
def warehouse(load):
    return load({"standoff": brat(GOLD_MARKS, "test", " "), "columns": {"test.conll": conll(GOLD_TAGS)}})


@pytest.mark.parametrize("seed", range(4))
def test_counts_equal_those_of_plain_sets(warehouse, seed):
    rng = random.Random(seed)
    predicted = marks(rng) + rng.sample(GOLD_MARKS, 20)
    write(brat(predicted, "system", " " * (1 + seed % 2)))
    answer = corpusdx.score("standoff", "system", resamples=0, warehouse=warehouse)
    gold, system = items(GOLD_MARKS), items(predicted)
    for measure in gold:
        right = len(gold[measure] & system[measure])
        expected = {
            "gold": len(gold[measure]),
            "predicted": len(system[measure]),
            "found": right,
            "correct": right,
        }
        assert expected.items() <= answer[measure].items(), measure
    precision = touching(system["span"], gold["span"]) / len(system["span"])
    recall = touching(gold["span"], system["span"]) / len(gold["span"])
    assert [answer["overlap"][name] for name in ("precision", "recall", "f1")] == pytest.approx(
        [precision, recall, 2 * precision * recall / (precision + recall)]
    )


@pytest.mark.parametrize("seed", range(3))
def test_span_scores_on_conll_equal_those_of_seqeval_in_strict_mode(warehouse, seed):
    rng = random.Random(seed)
    predicted = [own if rng.random() < 0.5 else tags(rng, len(own)) for own in GOLD_TAGS]
    Path("system.conll").write_text(conll(GOLD_TAGS, predicted))
    answer = corpusdx.score("columns", "system.conll", resamples=0, warehouse=warehouse)
    report = classification_report(GOLD_TAGS, predicted, mode="strict", scheme=IOB2, output_dict=True)
    ours = {"micro avg": answer["span"], **{row["label"]: row["span"] for row in answer["by_label"]}}
    for name in ("micro avg", *LABELS):
        assert [ours[name][key] for key in ("precision", "recall", "f1", "gold")] == pytest.approx(
            [report[name][key] for key in ("precision", "recall", "f1-score", "support")]
        )


@pytest.mark.parametrize("scope", ["all", "disease"])
def test_strata_and_branches_are_those_of_the_marts(sample_warehouse, scope):
    gold = EXAMPLES / "sample" / "clinic" / "test.pubtator"
    trained = ["clinic/train", "clinic/dev", "bench/train"]
    answer = corpusdx.score("clinic/test", gold, scope=scope, train=trained, warehouse=sample_warehouse)

    def mart(sql):
        return dict(row.values() for row in corpusdx.query(sql, [scope], warehouse=sample_warehouse))

    assert {row["stratum"]: row["span"]["found"] for row in answer["by_stratum"]} == +Counter(
        mart(
            "select stratum, annotations from novelty "
            "where scope = ? and left_bundle = 'all-training' and right_bundle = 'clinic/test'"
        )
    )
    uses = mart(
        "select branch, uses from branch_coverage where scope = ? and bundle = 'clinic/test' and uses > 0"
    )
    assert len(uses) > 3
    assert {row["branch"]: row["span"]["found"] for row in answer["by_branch"]} == pytest.approx(uses)
