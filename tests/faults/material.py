"""Invented inputs of any size, and what a warehouse holds of them."""

import random
from pathlib import Path

from corpusdx._freshness import Freshness
from corpusdx._warehouse import reading
from support import pubtator
from support.terminologies import obo


def words(rng, count):
    return " ".join(f"w{rng.randrange(50_000)}" for _ in range(count))


def corpus(path, documents):
    rng = random.Random(documents)
    texts = {
        number: f"[Gout|Disease|D006073] {number}\n{words(rng, 40)} [zinc {number}|Chemical|D{number:06}]"
        for number in range(1, documents + 1)
    }
    Path(path).write_text(pubtator(texts))


def terminology(path, concepts):
    terms = {f"JAR:{n}": {"name": f"jar {n}", "is_a": f"JAR:{n // 3}"} for n in range(1, concepts)}
    Path(path).write_text(obo({"JAR:0": {"name": "jar"}, **terms}))


def metadata(path, articles):
    rows = (f"{n},{1990 + n % 30},Jars {n % 50},Glass|Lid {n % 7}\n" for n in range(1, articles + 1))
    Path(path).write_text("pmid,year,journal,mesh\n" + "".join(rows))


def contents(warehouse="warehouse.duckdb", schema="raw"):
    """Each table's number of rows and a digest of them; None if there is no warehouse."""
    if not Path(warehouse).exists():
        return None
    with reading(warehouse) as con:
        sql = "select table_name from information_schema.tables where table_schema = ?"
        tables = [
            table for (table,) in con.execute(sql, [schema]).fetchall() if table not in ("models", "hashes")
        ]
        digests = (f"select '{t}', [count(*), sum(hash(whole))] from {schema}.{t} as whole" for t in tables)
        return dict(con.execute(" union all ".join(digests)).fetchall())


def fresh(warehouse="warehouse.duckdb"):
    with reading(warehouse) as con:
        return Freshness(con).marts()
