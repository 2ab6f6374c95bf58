"""Texts without annotations in `compare fit` and `suggest`, and coverage at equal size."""

import json
import random
from itertools import combinations
from statistics import mean

import pytest

import corpusdx
from corpusdx._decide.compare.equal_size import expected_coverage
from support import cli
from support.loading import write

TEXTS = {
    "90000001": ("Gout at sea", "Sea ague and gout."),
    "90000002": ("Hay itch in 1990", "A gouty man had HAY ITCH."),
}
RECORD = (
    "<PubmedArticle><MedlineCitation><PMID>{}</PMID><Article><ArticleTitle><i>{}</i></ArticleTitle>"
    "<Abstract><AbstractText>{}</AbstractText></Abstract></Article></MedlineCitation></PubmedArticle>"
)
FILES = {
    "notes": {f"notes/{key}.txt": "\n".join(parts) for key, parts in TEXTS.items()},
    "notes.jsonl": {
        "notes.jsonl": "\n".join(json.dumps({"id": key, "text": " ".join(own)}) for key, own in TEXTS.items())
    },
    "pubmed.xml": {
        "pubmed.xml": "<PubmedArticleSet>{}</PubmedArticleSet>".format(
            "".join(RECORD.format(key, *parts) for key, parts in TEXTS.items())
        )
    },
}


@pytest.mark.parametrize("path", FILES)
def test_texts_are_a_target_by_their_names_and_words(curated, path):
    write(FILES[path])
    arguments = ("compare", "fit", "mine/train", "bare", "--texts", path, "--warehouse", curated)
    answer = cli(*arguments, "--format", "json").json
    assert [answer["target"][key] for key in ("documents", "concepts", "words")] == [2, 3, 12]
    mine, bare = answer["ranking"]
    assert (answer["ranked_by"], mine["concepts"]["coverage"], bare["concepts"]) == ("concepts", 1 / 3, None)
    assert {row["name"] for row in mine["concepts"]["uncovered"]} == {"hay itch", "sea ague"}
    assert (mine["words"]["covered"], bare["words"]["covered"]) == (7, 5)
    assert (mine["shared_documents"], bare["shared_documents"]) == (0, 1)
    assert answer["warnings"] == []


def test_a_bundle_without_annotations_is_plain_text(curated):
    answer = corpusdx.compare_fit("mine", target="bare", warehouse=curated)
    assert (answer["target"]["words"], answer["ranking"][0]["concepts"]["coverage"]) == (5, 1 / 2)
    (pick,) = corpusdx.suggest("mine/train", pool="bare", count=1, warehouse=curated)["suggestions"]
    assert (pick["document_id"], pick["reason"]["name"]) == ("n1", "sea ague")


def test_a_file_that_is_not_read_is_named(curated):
    write(FILES["notes"] | {"notes/letter.docx": b"\0\1"})
    assert "letter.docx" in cli("compare", "fit", "mine", "--texts", "notes", "--warehouse", curated).err


def test_texts_are_a_pool_without_copies_or_test_documents(curated):
    texts = {
        "tested": "LATE GOUT. Millers' gout and gout waned, as did hay itch",
        "usual": "On gout in cooks at sea.",
        "novel": "Hay itch and sea ague.",
        "novel again": "Hay itch, and sea ague!",
    }
    write({f"pool/{name}.txt": text for name, text in texts.items()} | {"aim/a.txt": "On gout in cooks."})
    answer = corpusdx.suggest("mine/train", pool_texts="pool", warehouse=curated)
    assert [pick["document_id"][:5] for pick in answer["suggestions"]] == ["novel", "usual"]
    assert (answer["pool"]["in_test"], answer["pool"]["eligible"]) == (1, 3)
    assert all(answer[f]["coverage_after"] > answer[f]["coverage_before"] for f in ("words", "branches"))
    options = ("--pool-texts", "pool", "--target-texts", "aim", "--by", "words", "-n", 1)
    assert "pool/usual.txt" in cli("suggest", "mine/train", *options, "--warehouse", curated).out


@pytest.mark.parametrize("seed", range(20))
def test_coverage_at_equal_size_is_the_mean_over_all_samples(seed):
    rng = random.Random(seed)
    uses = rng.choices("abcde", k=rng.randint(1, 9))
    drawn = rng.randint(1, len(uses))
    expected = mean(len(set(sample) & set("abz")) / 3 for sample in combinations(uses, drawn))
    assert expected_coverage([uses.count(value) for value in "abz"], len(uses), drawn) == pytest.approx(
        expected
    )


def test_equal_size_takes_away_the_lead_of_a_large_candidate(curated):
    def ranking(**options):
        bundles = ["mine", "mine/test"]
        answer = corpusdx.compare_fit(bundles, concepts=["TOY:1", "TOY:2"], warehouse=curated, **options)
        return [(row["rank"], row["bundle"], row["concepts"]["equal_size"]) for row in answer["ranking"]]

    assert ranking() == [(1, "mine", 3), (1, "mine/test", 3)]
    assert ranking(equal_size=True) == [(1, "mine/test", 3), (2, "mine", 3)]
