"""`check --trained-on-text`: what it finds, in which files, and what becomes of the result."""

import gzip
import json
import random
import shutil
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import corpusdx
from corpusdx._check.pile import on_duckdb
from corpusdx._freshness import Freshness
from corpusdx._models import marts
from corpusdx._warehouse import reading
from corpusdx_ingest._pile import find_pile
from support import cli, pubtator, quick_build
from support.loading import write
from support.piles import DISGUISES, grams, prose

SOUGHT = [prose(seed) for seed in range(3)]
FIRST, OTHER = SOUGHT[0], prose(99)


def jsonl(*records):
    return "".join(json.dumps(one if isinstance(one, dict) else {"text": one}) + "\n" for one in records)


def scan(*paths, sought=SOUGHT, columns=()):
    return on_duckdb.scan_on_duckdb(sought, find_pile(paths, columns), columns)


def contained(found):
    return {n: match[1:] for n, match in found.matches.items() if match.shared == found.grams[n]}


@pytest.mark.parametrize("seed", range(3))
def test_the_shares_are_those_of_the_definition(seed, monkeypatch):
    monkeypatch.setattr(on_duckdb, "_BATCH_CHARACTERS", 5000)
    rng = random.Random(seed)
    sought = [prose(rng.random(), rng.choice((3, 7, 8, 9, 12, 13, 40))) for _ in range(30)]
    sought.append("w1x w2x " * 20)
    pile = []
    for _ in range(200):
        pieces = [
            text.split()[rng.choice((0, 0, 1, 5, 20)) :][: rng.randrange(45)]
            for text in rng.sample(sought, rng.randint(1, 3))
        ]
        pile.append(" ".join(word for piece in pieces for word in piece))
    write({"pile.jsonl": jsonl(*pile)})
    found = scan("pile.jsonl", sought=sought)
    shared = [[len(grams(one) & grams(text)) for text in pile] for one in sought]
    assert found.grams == {n: len(grams(one)) for n, one in enumerate(sought) if grams(one)}
    assert found.matches == {
        n: (max(row), "pile.jsonl", str(row.index(max(row)) + 1)) for n, row in enumerate(shared) if max(row)
    }


def test_no_disguise_hides_a_word():
    sought = [prose(name, 150) for name in DISGUISES]
    pile = [
        {"id": name, "text": f"{OTHER} {DISGUISES[name](text)} {OTHER}"}
        for name, text in zip(DISGUISES, sought, strict=True)
    ]
    write({"pile.jsonl": jsonl(*pile)})
    assert {record for _, record in contained(scan("pile.jsonl", sought=sought)).values()} == set(DISGUISES)


def parquet(**columns):
    pq.write_table(pa.table(columns), sink := pa.BufferOutputStream(), row_group_size=1)
    return sink.getvalue().to_pybytes()


def pubmed(*records):
    return f"<PubmedArticleSet>\n{''.join(records)}</PubmedArticleSet>"


def abstract(pmid, text):
    title, _, rest = text.replace("&", "&amp;").replace("<", "&lt;").partition(" ")
    return (
        f'<PubmedArticle><PMID Version="1">{pmid}</PMID><ArticleTitle>{title}</ArticleTitle><X>1</X>\n'
        f'<Abstract><AbstractText Label="AIM">{rest}</AbstractText></Abstract></PubmedArticle>\n'
    )


JATS = f'<article lang="en"><article-id>PMC7</article-id><p>{DISGUISES["html"](FIRST)}</p></article>'
TITLED = dict(zip(("title", "abstract"), FIRST.split(" ", 1), strict=True))
FILES = {
    "a.jsonl": (jsonl(OTHER, FIRST), "2"),
    "bom.jsonl": ("\ufeff" + jsonl({"content": FIRST, "url": "u"}).replace("\n", "\r\n"), "u"),
    "wide.jsonl": (jsonl(OTHER, FIRST).encode("utf-16"), "2"),
    "titled.json": (jsonl({"pmid": 5, **TITLED}), "5"),
    "a.jsonl.gz": (gzip.compress(jsonl(OTHER).encode()) + gzip.compress(jsonl(FIRST).encode()), "2"),
    "a.jsonl.zst": (pa.compress(jsonl(OTHER, FIRST).encode(), "zstd", asbytes=True), "2"),
    "a.parquet": (parquet(text=[OTHER, FIRST], score=[1, 2]), "2"),
    "array.json": (json.dumps([{"id": "k", "text": FIRST}], indent=1), "k"),
    "a.csv": (f"id,text\nj,{OTHER}\nk,{FIRST}\n", "k"),
    "lines.txt": (f"{OTHER}\n" * 2000 + f"{FIRST}\n" + f"{OTHER}\n" * 9, "2001"),
    "page.html": (f"<html><body>{DISGUISES['html'](FIRST)}</body></html>", "1"),
    "pubmed.xml.gz": (gzip.compress(pubmed(*[abstract(1, OTHER)] * 900, abstract(2, FIRST)).encode()), "2"),
    "a.nxml": (f'<?xml version="1.0"?>\n<!DOCTYPE article PUBLIC "a" "a.dtd">\n{JATS}', "PMC7"),
    "corpus.txt": (pubtator({7: OTHER, 8: FIRST.replace(" ", "\n", 1)}), "8"),
    "sentences.conll": (
        "".join(f"{word}\tO\n" + "\n" * (n % 6 == 5) for n, word in enumerate(FIRST.split())),
        "1-64",
    ),
    "tokens.jsonl": (jsonl({"id": "t", "tokens": FIRST.split(), "ner_tags": ["B-X"] + ["O"] * 59}), "t"),
}


@pytest.mark.parametrize("name", FILES)
def test_every_kind_of_file(name):
    content, record = FILES[name]
    write({name: content})
    found = scan(name)
    assert (contained(found), found.broken) == ({0: (name, record)}, [])


def test_a_legacy_encoding():
    text = FIRST.encode("cp1252", "ignore")
    write({"old.txt": text})
    assert contained(scan("old.txt", sought=[text.decode("cp1252")])) == {0: ("old.txt", "1")}


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_an_archive(kind):
    write({"in/a.nxml": JATS, "in/b.jsonl": jsonl(SOUGHT[1]), "in/c.png": b"\x89PNG\0\0"})
    name = Path(shutil.make_archive("pile", kind, ".", "in")).name
    found = scan(name)
    assert contained(found) == {0: (f"{name}/in/a.nxml", "PMC7"), 1: (f"{name}/in/b.jsonl", "1")}
    assert [one.file for one in found.broken] == [f"{name}/in/c.png"]


def test_a_document_is_found_wherever_a_text_file_is_cut():
    write({f"pile/{n}.txt": "a " * (2**16 - 60 - 30 * n) + text for n, text in enumerate(SOUGHT)})
    assert contained(scan("pile")).keys() == {0, 1, 2}


def test_processes_give_what_threads_give(monkeypatch):
    write({f"pile/{n}.jsonl": jsonl(OTHER, SOUGHT[n % 2]) + "{\n" for n in range(8)})
    threads = scan("pile/*.jsonl")
    monkeypatch.setenv("CORPUSDX_WORKERS", "2")
    monkeypatch.setattr(on_duckdb, "_BATCH_CHARACTERS", 1)
    assert scan("pile") == threads
    assert contained(threads) == {0: ("pile/0.jsonl", "2"), 1: ("pile/1.jsonl", "2")}


def test_what_is_broken_is_named_and_the_rest_is_scanned():
    write(
        {
            "pile/a.jsonl": ('{"text": "cut\n\n[1]\n' + jsonl(None, "\ud800 x", FIRST)).encode()
            + b'{"text": "\xff"}',
            "pile/b.jsonl.gz": gzip.compress(jsonl(*map(prose, range(100, 3000))).encode())[:-500],
            "pile/c.xml": pubmed(abstract(1, OTHER)[:-30], abstract(2, SOUGHT[1])),
            "pile/d.parquet": parquet(text=[OTHER])[:-9],
            "pile/dataset_info.json": '{"rows": 3}',
            "pile/e.txt": SOUGHT[2],
        }
    )
    found = scan("pile")
    assert contained(found).keys() == {0, 1, 2}
    assert sorted(one.line for one in found.broken if one.file == "pile/a.jsonl") == [1, 3, 4, 5, 7]
    assert dict(found.broken_counts) == {"pile/a.jsonl": 5} | {
        f"pile/{name}": 1 for name in ("b.jsonl.gz", "c.xml", "d.parquet", "dataset_info.json")
    }


def marked(text):
    return f"[gout|Disease|D1] and [itch|Disease|D2]\n{text}"


@pytest.fixture(scope="module")
def scanned_study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("piles")
    test = {1: marked(SOUGHT[0]), 2: marked(SOUGHT[1]), 3: marked(SOUGHT[2]), 4: marked("")}
    missing_one = test | {3: test[3].replace("[itch|Disease|D2]", "itch")}
    half = " ".join(SOUGHT[1].split()[:35])
    files = {"notes/train.txt": pubtator({9: marked(OTHER)}), "notes/test.txt": pubtator(test)}
    write(files | {"run.txt": pubtator(missing_one), "web.jsonl": jsonl(half, FIRST) + "oops\n"}, folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        cli("ingest", "corpus", "notes", "notes")
        cli("ingest", "system", "tagger", "notes/test", "run.txt")
        quick_build("warehouse.duckdb")
        return folder, cli("check", "--trained-on-text", "web.jsonl", "--format", "json", status=1).json


@pytest.fixture
def answer(scanned_study):
    shutil.copytree(scanned_study[0], ".", dirs_exist_ok=True)
    return scanned_study[1]


def test_the_answer_and_the_table(answer):
    checks = {one["check"]: (one["status"], one["rows"]) for one in answer["checks"]}
    share = len(grams(FIRST)) / len(grams(f"gout and itch {FIRST}"))
    row = {"split": "test", "document_id": "1", "share": share, "file": "web.jsonl", "record": "2"}
    assert checks["trained_on_text"] == ("fail", [row])
    assert [
        one["document_id"] for name in ("partly_in_text", "too_short_to_find") for one in checks[name][1]
    ] == ["2", "4"]
    assert [(one["file"], one["line"]) for one in checks["broken_records"][1]] == [("web.jsonl", 3)]
    columns = ", ".join(answer["documents"][0])
    assert (
        corpusdx.query(f"select {columns} from contained_documents order by document_id")
        == answer["documents"]
    )
    assert [one["share"] for one in answer["documents"][2:]] == [0, None]
    assert corpusdx.query("select line from findings where input_kind = 'pile'") == [{"line": 3}]
    with reading(None) as con:
        assert Freshness(con).marts() == marts().keys()


def test_scores_are_given_with_and_without(answer):
    parts = corpusdx.score("notes/test", "run.txt")["by_contamination"]
    assert [(one["contamination"], one["documents"], one["span"]["recall"]) for one in parts] == [
        ("not_contained", 3, 5 / 6),
        ("contained", 1, 1),
    ]
    (system,) = corpusdx.leaderboard()["boards"][0]["systems"]
    assert (system["f1_mean"], system["uncontained_f1_mean"]) == pytest.approx((14 / 15, 10 / 11))
    assert "uncontained F1" in cli("leaderboard").out


def test_the_clean_test_set_and_the_report(answer):
    written = cli(
        "write", "notes/test", "--without-contained", "--out", "o", "--to", "jsonl", "--format", "json"
    ).json
    assert [(one["source_id"], one["reason"]) for one in written["left_out"]] == [("1", "contained")]
    assert len(Path("o/test.jsonl").read_text(encoding="utf-8").splitlines()) == 3
    assert "is inside the training text web.jsonl" in cli("card", "notes").out


def test_a_changed_document_does_not_pass_for_a_clean_one(answer):
    write({"notes/test.txt": pubtator({1: marked(FIRST), 2: marked(prose(7))})})
    cli("ingest", "corpus", "notes", "notes")
    quick_build("warehouse.duckdb")
    sql = "select is_contained from contained_documents order by document_id"
    assert [row["is_contained"] for row in corpusdx.query(sql)] == [True, None]
    refusal = cli("write", "notes/test", "--without-contained", "--out", "o", "--to", "jsonl", status=2).err
    assert "have changed since web.jsonl was scanned" in refusal
    scores = corpusdx.score("notes/test", "notes/test.txt")
    assert not scores["by_contamination"] and "partly_scanned" in {one["kind"] for one in scores["warnings"]}


def test_piles_are_listed_and_removed(answer):
    write({"books.txt": SOUGHT[2]})
    cli("check", "--trained-on-text", "books.txt", "--pile", "it's {{ mine }}", status=1)
    piles = [(one["name"], one["documents"]) for one in corpusdx.list_inputs() if one["kind"] == "pile"]
    assert piles == [("it's {{ mine }}", 1), ("web.jsonl", 2)]
    sql = "select distinct document_id from contained_documents where is_in_any_pile order by 1"
    assert corpusdx.query(sql) == [{"document_id": "1"}, {"document_id": "3"}]
    cli("remove", "web.jsonl")
    quick_build("warehouse.duckdb", "contained_documents")
    assert corpusdx.query(sql) == [{"document_id": "3"}]


@pytest.mark.parametrize("name", ["a.jsonl", "a.parquet"])
def test_a_pile_without_a_text_column_is_refused_with_its_columns(answer, name):
    write(
        {name: parquet(prose=[FIRST], year=[1]) if "parquet" in name else jsonl({"prose": FIRST, "year": 1})}
    )
    assert (
        f"{name}: has no column of text. It has prose, year."
        in cli("check", "--trained-on-text", name, status=2).err
    )
    assert contained(scan(name, columns=["prose"])) == {0: (name, "1")}


def test_options_of_a_scan_need_a_pile(answer):
    assert "belong to --trained-on-text" in cli("check", "--engine", "spark", status=2).err


def test_biored_holds_69_test_documents_of_bc5cdr(data, real_warehouse):
    shutil.copy(real_warehouse, "warehouse.duckdb")
    found = corpusdx.check("bc5cdr", trained_on_text=data / "corpora/biored/BioRED_TrainDev.PubTator")
    rows = [row for row in found["documents"] if row["is_contained"]]
    assert len(rows) == 69 and all(row["record"] == row["document_id"] for row in rows)
