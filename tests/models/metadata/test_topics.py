import random
from collections import Counter
from fractions import Fraction

import pytest
import yaml

from ingest.metadata.records import (
    catalog,
    citation,
    load,
    load_corpus,
    load_mesh,
    pubmed,
    rows,
    save,
    serial,
)
from support import cli

MESH = {
    "D000001": ("Glass", ["A01"]),
    "D000002": ("Jars", ["A01.100"], "Pots"),
    "D000003": ("Lidded Jars", ["A01.100.100", "A01.200", "B01.100"]),
    "D000004": ("Metal", ["B01"]),
    "D000005": ("Lore", ["A02"]),
    "D000006": ("Treeless", []),
}
TOPICS = {
    "glass": {"anchors": ["D000001"]},
    "metal's {{ x }}": {"anchors": ["metal", "Treeless"]},
    "cork": {"journals": ["*Cork*"]},
}


def weights(topics, mart="document_topics"):
    save("corpusdx.yml", yaml.safe_dump({"metadata": {"default_topics": False, "topics": topics}}))
    others = ("topic_headings", "metadata_coverage", "article_topics", "article_headings")
    found = rows(f"select document_id, topic, weight from {mart}", mart, *others, project="corpusdx.yml")
    return {(document, topic): weight for document, topic, weight in found}


@pytest.mark.parametrize("step", [1, -1])
def test_weight_falls_from_headings_to_the_journal_to_its_name_to_unknown(step):
    def load_records():
        load(
            a=pubmed(
                citation(1, headings=["D000002", "D000003"]),
                citation(2, journal="Cork Letters", nlm_id="0000002", headings=["D000002", "D000005"]),
                citation(3, journal="Other", nlm_id="0000003", headings=["D000006", "D000099"]),
                citation(4, journal="Cork Letters", nlm_id="0000002"),
                citation(7, headings=[("D000098", "Pots")]),
            ),
            b=catalog(serial("0000002", "Cork letters", "Metal", "Lore")),
            c="pmid,mesh\n5,pots|D000002|Metal\n",
        )

    for action in (lambda: load_corpus(range(1, 7)), load_records, lambda: load_mesh(MESH))[::step]:
        action()
    metal = "metal's {{ x }}"
    assert weights(TOPICS) == {
        ("1", "glass"): 0.75, ("1", metal): 0.25,
        ("2", "glass"): 0.5, ("2", metal): 0.25, ("2", "cork"): 0.25,
        ("3", metal): 0.5, ("3", "Unknown"): 0.5,
        ("4", metal): 0.5, ("4", "cork"): 0.5,
        ("5", "glass"): 0.5, ("5", metal): 0.5,
        ("6", "Unknown"): 1,
    }  # fmt: skip
    assert rows("select topic, weight from article_topics where pmid = '7'") == [("glass", 1)]
    assert rows("select descriptor, heading from article_headings where pmid = '7'") == [
        ("MESH:D000002", "Jars")
    ]

    def of_bundle(sql):
        found = rows(f"{sql} where bundle = 'jars'")
        return {name: pytest.approx(values if values[1:] else values[0]) for name, *values in found}

    shares = "select topic, 6 * share, 6 * heading_share, 4.5 * known_share from topic_distribution"
    assert of_bundle(shares) == {
        "glass": [1.75, 1.75, 1.75], metal: [2, 1.25, 2], "cork": [0.75, 0, 0.75], "Unknown": [1.5, 0, None],
    }  # fmt: skip
    assert of_bundle("select topic, 6 * share from journal_topic_distribution") == {
        metal: 1,
        "cork": 1,
        "Unknown": 4,
    }
    assert of_bundle("select facet, 6 * coverage from metadata_coverage") == {
        "article_id": 6, "year": 4, "journal": 4, "headings": 4, "topic": 4.5, "journal_topic": 2,
    }  # fmt: skip
    audit = "select descriptor, status, documents from topic_headings where bundle = 'jars' and topic is null"
    assert sorted(rows(audit)) == [("MESH:D000005", "no_anchor", 1), ("MESH:D000099", "not_in_mesh", 1)]


@pytest.mark.parametrize("seed", range(3))
def test_weights_equal_a_plain_calculation_on_a_random_tree(seed):
    rng = random.Random(seed)
    numbers = ["A01", "A02", "B01"]
    while len(numbers) < 60:
        numbers.append(f"{rng.choice(numbers)}.{len(numbers):03}")
    places = {f"D{n:06}": [] for n in range(1, 36)}
    owner = {number: rng.choice(list(places)) for number in numbers}
    for number, descriptor in owner.items():
        places[descriptor].append(number)
    picked = {name: rng.sample(list(places), 7) for name in "abcd"}
    topics = {name: {"anchors": some[:5], "exclude": some[5:]} for name, some in picked.items()}
    articles = {str(pmid): rng.sample(list(places), rng.randint(1, 7)) for pmid in range(1, 41)}

    def feeds(descriptor, topic):
        for number in places[descriptor]:
            upward = (owner[number[:end]] for end in range(len(number), 0, -4))
            if next((one for one in upward if one in picked[topic]), None) in topics[topic]["anchors"]:
                return True
        return descriptor in topics[topic]["anchors"]

    expected = Counter()
    for pmid, headings in articles.items():
        for heading in headings:
            fed = [topic for topic in topics if feeds(heading, topic)] or ["Unknown"]
            for topic in fed:
                expected[pmid, topic] += Fraction(1, len(headings) * len(fed))

    load_corpus(articles)
    load_mesh({ui: (f"Name {ui}", numbers) for ui, numbers in places.items()})
    load(a=pubmed(*(citation(pmid, headings=headings) for pmid, headings in articles.items())))
    assert weights(topics) == pytest.approx({key: float(value) for key, value in expected.items()}, abs=1e-12)


def test_without_mesh_there_are_no_topics_and_the_command_is_named():
    load_corpus([1])
    load(a=pubmed(citation(1, journal="Cork Letters", headings=["D000002"])))
    assert weights(TOPICS) == {}
    assert rows("select * from topic_distribution union all select * from journal_topic_distribution") == []
    remedies = rows(
        "select facet, remedy from metadata_coverage where bundle = 'jars' and remedy is not null"
    )
    assert dict(remedies) == dict.fromkeys(
        ["topic", "journal_topic"], "Topics need MeSH: run `corpusdx ingest terminology mesh`."
    )


def test_a_project_replaces_removes_and_adds_to_the_default_topics(caplog):
    load_mesh(MESH)
    defaults = {topic for (topic,) in rows("select topic from raw.topic_rules")}
    assert len(defaults) == 23
    save(
        "corpusdx.yml",
        "metadata:\n  topics:\n    oncology: {anchors: Jars}\n    Toxicology:\n    New: {anchors: Jras}\n",
    )
    stored = rows("select topic, value from raw.topic_rules", "topic_rules", project="corpusdx.yml")
    assert "Topic 'New': 'Jras' is no descriptor" in caplog.text
    assert {topic for topic, _ in stored} == defaults - {"Oncology", "Toxicology"} | {"oncology", "New"}
    assert [value for topic, value in stored if topic == "oncology"] == ["Jars"]

    save("corpusdx.yml", "metadata:\n  topics:\n    unknown: {anchors: Jars}\n")
    assert "corpusdx.yml, line 2" in cli("ingest", status=2).err
