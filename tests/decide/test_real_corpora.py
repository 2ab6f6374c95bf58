"""The decision tools on real corpora, predictions and PubMed records."""

import random
import shutil
from pathlib import Path

import pytest

import corpusdx
from support import cli, quick_build


@pytest.fixture(scope="module")
def release(data):
    return data / "corpora" / "bc5cdr" / "CDR_Data"


@pytest.fixture(scope="module")
def other_formats(data, release, load):
    pubtator = sorted(release.glob("CDR.Corpus*/*.PubTator.txt"))
    conll = data / "corpora" / "conll" / "BC5CDR-IOB" / "test.tsv"
    return load(
        {}, also=[("ingest", "corpus", "bc5cdr", *pubtator), ("ingest", "corpus", "sentences", conll)]
    )


def test_dnorm_scores_alike_against_the_bioc_and_the_pubtator_gold(real_warehouse, other_formats, release):
    bioc, pubtator = (
        corpusdx.score("bc5cdr/test", release / "DNorm.TestSet", scope="disease", warehouse=warehouse)
        for warehouse in (real_warehouse, other_formats)
    )
    assert [bioc["span"][key] for key in ("correct", "predicted", "gold")] == [3491, 4277, 4424]
    assert round(bioc["span"]["f1"], 4) == 0.8024
    concepts = bioc["document_concept"]
    assert [concepts[key] for key in ("correct", "predicted", "gold")] == [1595, 1969, 1988]
    assert [round(concepts[key], 4) for key in ("precision", "recall", "f1")] == [0.8101, 0.8023, 0.8062]
    assert [row["span"]["gold"] for row in bioc["by_stratum"]] == [2807, 922, 695]
    for key in ("span", "overlap", "span_link", "document_concept", "by_stratum", "by_leakage"):
        assert bioc[key] == pubtator[key]
        assert bioc["dictionary"][key] == pubtator["dictionary"][key]


def test_documents_score_against_a_gold_of_sentences(other_formats, release):
    answer = corpusdx.score("sentences", release / "DNorm.TestSet", scope="disease", warehouse=other_formats)
    assert [answer["span"][key] for key in ("correct", "predicted", "gold")] == [3491, 4277, 4424]
    assert answer["predictions"]["missing_documents"] == []


def test_a_new_split_of_jnlpba_passes_the_check(data, real_warehouse, load):
    answer = corpusdx.resplit("jnlpba", out="splits.csv", warehouse=real_warehouse)
    assert [split["shared_documents"] for split in answer["before"]["splits"]] == [10, 10]
    source = ("--from", data / "corpora" / "jnlpba", "--splits", Path("splits.csv").absolute())
    warehouse = load({}, also=[("ingest", "corpus", "jnlpba", *source)])
    cli("check", "jnlpba", "--warehouse", warehouse)
    sizes = corpusdx.query(
        "select count(*) as n from documents group by split order by n", warehouse=warehouse
    )
    assert sizes == [{"n": 404}, {"n": 2000}]


def test_ncbi_disease_gets_a_lower_seen_rate_than_any_random_split(data, real_warehouse):
    options = {
        "sizes": {"train": 70, "dev": 10, "test": 20},
        "lower_seen_rate": True,
        "warehouse": real_warehouse,
    }
    answer = corpusdx.resplit("ncbi-disease", out="one.csv", **options)
    corpusdx.resplit("ncbi-disease", out="two.csv", **options)
    assert Path("one.csv").read_bytes() == Path("two.csv").read_bytes()
    assert answer["before"]["among_random"]["string"]["seen_rate"] == 599 / 960
    assert [placing["higher"] for placing in answer["after"]["among_random"].values()] == [200, 200, 200]
    assert [split["documents"] for split in answer["after"]["splits"]] == [555, 79, 159]


@pytest.mark.parametrize(
    ("branch", "order"), [("C16", ["ncbi-disease", "bc5cdr"]), ("C14", ["bc5cdr", "ncbi-disease"])]
)
def test_the_corpus_that_fits_a_branch_ranks_higher(real_warehouse, branch, order):
    sql = "select identifier from concept_branches where branch = ?"
    concepts = [row["identifier"] for row in corpusdx.query(sql, [branch], warehouse=real_warehouse)]
    answer = corpusdx.compare_fit(concepts=concepts, warehouse=real_warehouse)
    ranks = {row["bundle"]: row["rank"] for row in answer["ranking"]}
    assert ranks[f"{order[0]}/test"] < ranks[f"{order[1]}/test"]


def test_adding_dev_gives_the_known_strata_and_biored_its_known_leaks(real_warehouse):
    answer = corpusdx.compare_add("ncbi-disease/train", "ncbi-disease/dev", warehouse=real_warehouse)
    assert [(row["before"], row["after"]) for row in answer["strata"]] == [(599, 626), (196, 184), (165, 150)]
    leaks = corpusdx.compare_add("bc5cdr/train", "biored/train", warehouse=real_warehouse)["leave_out"]
    assert sum(row["reason"] == "same_id" for row in leaks) == 69


def test_suggestions_close_a_planted_topic_gap_better_than_random_picks(data, real_warehouse):
    topics = {}
    sql = "select pmid, topic, weight from article_topics where topic <> 'Unknown' order by all"
    for row in corpusdx.query(sql, warehouse=real_warehouse):
        topics.setdefault(row["pmid"], {})[row["topic"]] = row["weight"]
    names = sorted({topic for own in topics.values() for topic in own})

    def shares(pmids):
        weights = {name: sum(topics.get(pmid, {}).get(name, 0) for pmid in pmids) for name in names}
        return {name: weight / sum(weights.values()) for name, weight in weights.items()}

    target, rng = shares(topics), random.Random(0)
    lacking = sorted(names, key=target.get)[-3]
    own = rng.sample([pmid for pmid in topics if lacking not in topics[pmid]], 300)
    Path("own.txt").write_text("".join(f"{pmid}|t|Record {pmid}\n{pmid}|a|\n\n" for pmid in own))
    warehouse = shutil.copy(real_warehouse, "planted.duckdb")
    cli("ingest", "corpus", "planted", "own.txt", "--warehouse", warehouse)
    answer = corpusdx.suggest("planted", count=30, by="topics", warehouse=quick_build(warehouse))

    def gaps(picks):
        now = shares([*own, *picks])
        return abs(target[lacking] - now[lacking]), sum(abs(target[name] - now[name]) for name in names) / 2

    planted, whole = gaps([row["pmid"] for row in answer["suggestions"]])
    by_chance = [gaps(rng.sample(sorted(topics.keys() - own), 30)) for _ in range(20)]
    assert answer["pool"]["documents"] >= 30_000
    assert answer["suggestions"][0]["reason"]["value"] == lacking
    assert planted < min(gap for gap, _ in by_chance)
    assert whole < min(gap for _, gap in by_chance)
    assert answer["topics"]["coverage_after"] == pytest.approx(1 - whole)


def test_dnorm_and_tmchem_together_give_the_semeval_scores_of_nervaluate(other_formats, release):
    Path("both").mkdir()
    for name in ("DNorm", "tmChem"):
        source = release / f"{name}.TestSet" / f"TestSet.{name}.PubTator.txt"
        Path("both", source.name).write_bytes(source.read_bytes())
    answer = corpusdx.score("bc5cdr/test", "both", resamples=0, warehouse=other_formats)
    scores = [round(answer[f"semeval_{name}"]["f1"], 4) for name in ("strict", "exact", "partial", "type")]
    assert scores == [0.8657, 0.8660, 0.8989, 0.9291]


def test_a_language_models_strings_are_grounded(data, other_formats):
    if not (folder := data / "systems" / "llm-strings").is_dir():
        pytest.skip("needs systems/llm-strings in the real data")
    answer = corpusdx.score(
        "bc5cdr/test",
        folder / "mistral_zero_shot_predictions.json",
        order=folder / "test_set_subsample.jsonl",
        resamples=0,
        warehouse=other_formats,
    )
    scores = answer["string"], answer["span"], answer["grounding"]["ceiling"]["span"]
    assert [round(one["f1"], 4) for one in scores] == [0.4164, 0.5347, 0.9985]
    assert answer["grounding"]["found_nowhere"] == 27
