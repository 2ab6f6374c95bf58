"""PubTator that is read as columns gives the rows of the plain reader."""

import random
import re
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow.parquet as pq
import pytest

from corpusdx import ingest_corpus
from corpusdx_ingest._corpus import raw_tables, reading, work_units as units
from corpusdx_ingest._corpus.articles import ArticleRules
from corpusdx_ingest._corpus.plan import CorpusFile
from corpusdx_ingest._corpus.shards import SCHEMAS, shard_paths
from corpusdx_ingest._corpus.texts import TextIndex
from corpusdx_ingest._files.source import Source
from corpusdx_ingest._formats import pubtator_arrays
from support.loading import rows

WORDS = ["gout", "IL-2", "(p53)", "a|t|b", "x_y", '"q"', "7", "β-cell", "naïve", "𝛼2", "a\u00a0b", "m²", "½"]
LINKS = ["\tD006073", "\tD1|D2", "\t-1", "\t7", "\tzz9", "\t", "", "\t ", "\tD1\t", "\tD1|D2\tone|two"]
DAMAGE = [*"\t\n\r |#-0x\0\x1c\x85\u00a0\u2028\ufeffé٣", "|t|", "|a|", "\n\n", "\t\t", "99999999999", ""]


def regular(rng, count=5, words=WORDS):
    lines = []
    for _ in range(count):
        name = rng.choice(["1", "007", "PMC12", "a.b-c", "12345678901", str(rng.randrange(10**7))])
        title, abstract = (" ".join(rng.choices(words, k=rng.randint(least, 5))) for least in (1, 0))
        text = f"{title} {abstract}".strip()
        lines += [f"{name}|t|{title}", f"{name}|a|{abstract}"]
        for _ in range(rng.randrange(6)):
            start, end = sorted(rng.sample(range(len(text) + 1), 2))
            if (mention := text[start:end]) == mention.strip():
                label = rng.choice(["Disease", "Gene", "Cell line", "Größe"])
                lines.append(f"{name}\t{start}\t{end}\t{mention}\t{label}{rng.choice(LINKS)}")
            if rng.random() < 0.1:
                lines.append(f"{name}\tCID\tD1\tD2")
        lines += [""] * rng.randrange(3)
    return "\n".join(lines) + "\n"


def damaged(rng, text):
    lines = text.splitlines(keepends=True)
    one, other = rng.randrange(len(lines)), rng.randrange(len(lines))
    edges = [edge for stop in re.finditer(r"[\t\n|]", text) for edge in stop.span()]
    at = rng.choice([0, rng.randrange(len(text)), *rng.choices(edges, k=6)])
    match rng.randrange(9):
        case 0:
            lines[one], lines[other] = lines[other], lines[one]
        case 1:
            lines.insert(one, lines[other])
        case 2:
            del lines[one]
        case 3:
            return text[:at].encode()
        case 4:
            return text.encode(rng.choice(["utf-8-sig", "utf-16", "cp1252"]), "replace")
        case _:
            return (text[:at] + rng.choice(DAMAGE) + text[at + rng.randrange(2) :]).encode()
    return "".join(lines).encode()


@pytest.fixture
def taken(monkeypatch):
    """For each file or part that was offered to the reader of columns, whether it took it."""
    answers, read = [], pubtator_arrays.read

    def watched(*arguments):
        columns = read(*arguments)
        answers.append(columns is not None)
        return columns

    monkeypatch.setattr(pubtator_arrays, "read", watched)
    return answers


def _staged(options, articles, label):
    path = Path("a.txt")
    file = CorpusFile(Source(path, "a.txt"), "pubtator", "train", 3, path.stat().st_size, True, label)
    with TemporaryDirectory() as folder:
        job = reading.Job("mine", Path(folder), options, articles, TextIndex([]))
        outcome = reading.read_unit(job, units.Unit("0", [[file]], 0, 0))
        if outcome.errors:
            return list(map(str, outcome.errors))
        tables = {
            table: Counter(
                tuple(row.items())
                for shard in shard_paths(job.folder, table)
                for row in pq.ParquetFile(shard).read(use_threads=False).to_pylist()
            )
            for table in SCHEMAS
        }
    return outcome, tables


@pytest.fixture
def compare(monkeypatch):
    def both_ways(content, options=(), articles=None, label=None):
        Path("a.txt").write_bytes(content)
        results = []
        for least in (0, 2**40):
            monkeypatch.setattr(reading, "ARRAY_BYTES", least)
            results.append(_staged(dict(options), articles or ArticleRules(), label))
        assert results[0] == results[1], content

    return both_ways


def test_regular_files_are_read_as_columns(compare, taken):
    rules = [None, ArticleRules("pmcid"), ArticleRules("none", {("document_id", "1"): {"pmid": "5"}})]
    for seed in range(30):
        rng = random.Random(seed)
        text = regular(rng, rng.choice([1, 12]), rng.choice([WORDS, WORDS[:7]]))
        content = text.replace("\n", rng.choice(["\n", "\r\n"])).encode()
        compare(content, articles=rng.choice(rules), label=rng.choice([None, None, "Thing"]))
    assert taken == [True] * 30


def test_damaged_files_give_the_same_rows_or_the_same_refusal(compare, taken):
    for seed in range(160):
        rng = random.Random(seed)
        compare(damaged(rng, regular(rng, 3)))
    assert min(taken.count(True), taken.count(False)) > 20


@pytest.mark.parametrize(
    "line",
    [
        "1\t0\t4\tGoat\tDisease",
        "1\t0\t5\tGout \tDisease",
        "1\t4\t7\t is\tDisease",
        "1\t7\t11\t\u00a0bad\tDisease",
        "1\t5\t8\tis\u00a0\tDisease",
        "1\t0\t0\t\tDisease",
        "1\t8\t13\tbadNe\tDisease",
        "1\t0x0\t4\tGout\tDisease",
        "1\t0\t4\tGout\t\tD1",
        "1\t0\t4\tGout\tDisease \tD1",
        "1\t0\t4\tGout",
        "2\t0\t4\tGout\tDisease",
        "1\tT1\t0\t4\tGout",
        "1\tCID\tD1",
        "1\tNone\tNone\tGout\tDisease\t-",
    ],
)
def test_an_odd_line_is_left_to_the_plain_reader(compare, taken, line):
    for middle in ("1\t0\t4\tGout\tDisease", line):
        compare(f"1|t|Gout\n1|a|is\u00a0bad\n{middle}\n\n2|t|Next\n2|a|\n".encode())
    assert taken == [True, False]


@pytest.mark.parametrize("options", [{"offset_unit": "bytes"}, {"label_by_prefix": {"MESH": "Thing"}}])
def test_options_that_change_mentions_need_the_plain_reader(compare, taken, options):
    compare(regular(random.Random(1), 20).encode(), options)
    assert taken == [False]


def test_a_file_of_regular_and_odd_parts_is_stored_as_in_one_plain_pass(monkeypatch, taken):
    rng = random.Random(2)
    odd = "9|t|Gout\n9|a|hurts\n9\t0\t4\tGoat\tDisease\tzz9\n\n"
    Path("a.txt").write_text(odd.join(regular(rng, 100) for _ in range(3)), encoding="utf-8")
    ingest_corpus("mine", "a.txt", warehouse="plain.duckdb")
    assert not taken
    monkeypatch.setattr(reading, "ARRAY_BYTES", 0)
    monkeypatch.setattr(units, "UNIT_BYTES", 3000)
    ingest_corpus("mine", "a.txt", warehouse="fast.duckdb")
    assert taken.count(False) == 2 and taken.count(True) > 5
    for table in SCHEMAS:
        sql = f"select * from raw.{table} order by all"
        assert rows(sql, "fast.duckdb") == rows(sql, "plain.duckdb"), table


def test_a_link_past_the_limit_is_refused_at_its_line_either_way(compare, taken):
    link = "|".join(f"D{number:06}" for number in range(1001))
    compare(f"1|t|Gout\n1|a|\n1\t0\t4\tGout\tDisease\t{link}\n".encode())
    assert taken == [True]
    (error,) = _staged({}, ArticleRules(), None)
    assert error.startswith("a.txt, line 3: the link has more than 1,000 identifiers")


def test_shards_stored_in_bulk_give_the_same_rows(monkeypatch):
    Path("a.txt").write_text(regular(random.Random(1), 40), encoding="utf-8")
    ingest_corpus("mine", "a.txt", warehouse="plain.duckdb")
    monkeypatch.setattr(raw_tables, "_BULK_BYTES", 0)
    ingest_corpus("mine", "a.txt", warehouse="bulk.duckdb")
    for table in raw_tables.ROW_TABLES:
        sql = f"from raw.{table} order by all"
        assert rows(sql, "bulk.duckdb") == rows(sql, "plain.duckdb")
    assert rows("select count(*) from raw.documents", "bulk.duckdb") == [(40,)]
