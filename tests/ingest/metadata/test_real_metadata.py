import csv

import pytest

from ingest.metadata.records import rows, save
from support import cli, pubtator


def published(data, name):
    with (data / "expected" / f"{name}.csv").open(encoding="utf-8") as stream:
        return list(csv.DictReader(stream))


def test_craft_and_nlm_chem_have_the_published_years_and_journals(data):
    cli("ingest", "metadata", data / "metadata" / "craft-jats-front.tar.gz")
    for name in ("craft", "nlm-chem"):
        cli("ingest", "corpus", name, "--from", data / "corpora" / name)

    def years(name):
        sql = f"select year, documents from year_distribution where bundle = '{name}'"
        return dict(rows(sql, "year_distribution"))

    def published_years(name):
        found = (tuple(row.values()) for row in published(data, "years"))
        return {int(year): int(documents) for corpus, year, documents in found if corpus == name}

    assert years("craft") == published_years("craft")
    # The published years are PubMed's; the corpus's own files differ in these four.
    assert years("nlm-chem") == published_years("nlm-chem") | {2014: 26, 2015: 18, 2016: 19, 2017: 25}
    sql = "select known_documents, journals, round(top5_share, 4) from journal_summary where bundle = 'craft'"
    assert rows(sql, "journal_summary") == [(97, 25, 0.6701)]


def test_a_baseline_file_and_the_default_topics(data):
    cli("ingest", "metadata", data / "metadata" / "pubmed" / "pubmed20n0014.xml.gz")
    cli("ingest", "terminology", "mesh", data / "terminologies" / "mesh" / "desc2024.xml.gz")
    titles = rows("select pmid, title from raw.article_records")
    cli("ingest", "corpus", "titles", save("titles.pubtator", pubtator(titles)))

    marts = ("articles", "document_topics", "topic_distribution", "topic_headings", "topic_rules")
    sql = "select count(*), count(year), count(distinct journal_id) from articles"
    assert rows(sql, *marts) == [(30_000, 30_000, 2_003)]
    sums = [total for (total,) in rows("select sum(weight) from document_topics group by document_key")]
    assert sums == pytest.approx([1] * 30_000, abs=1e-9)
    assert rows("select sum(heading_share) from topic_distribution where bundle = 'titles'")[0][0] > 0.9
    assert rows("select value from topic_rules where rule_kind <> 'journal' and descriptor is null") == []
    names = {topic for (topic,) in rows("select topic from topic_distribution")}
    assert names == {row["topic"] for row in published(data, "topics")}

    fed = dict(
        rows("select heading, list_sort(list(topic)) from topic_headings where bundle = 'titles' group by 1")
    )
    expected = {
        "Humans": ["Demographic characteristics"],
        "Female": ["Demographic characteristics"],
        "Mice": ["General biology / anatomy / physiology"],
        "Escherichia coli": ["Microbiology/pathogenesis"],
        "Breast Neoplasms": ["Clinical specialties by organ system", "Oncology"],
        "Myocardial Infarction": ["Clinical specialties by organ system"],
        "Dose-Response Relationship, Drug": ["Pharmacology"],
        "History, 20th Century": [None],
    }
    assert {heading: fed[heading] for heading in expected} == expected


def test_a_real_update_file(data):
    cli("ingest", "metadata", data / "metadata" / "pubmed" / "update-with-delete-citation.xml")
    assert rows("select count(*), count(distinct pmid) from articles", "articles") == [(16, 16)]
