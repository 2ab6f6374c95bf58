"""Imported terms add nothing to an ontology's depths, whether it is loaded now or was by version 1."""

import random
from pathlib import Path

import duckdb
import pytest

from corpusdx._warehouse import schema
from corpusdx_ingest._terminology.hierarchy import Hierarchy
from support import cli
from support.loading import rows, write
from support.terminologies import obo, obographs, owl

IMPORTING = {
    "UP:1": {},
    "UP:2": {"is_a": "UP:1"},
    "JAR:1": {"is_a": "UP:2"},
    "JAR:2": {"is_a": "JAR:1"},
    # A second parent among the imports is no short cut to a root.
    "JAR:3": {"is_a": "JAR:2 UP:1"},
    "JARX:1": {"is_a": "JAR:3"},
    "JAR:4": {"is_a": "JARX:1"},
    "JAR:5": {"is_a": "UP:1"},
}
DEPTHS = {"JAR:1": 1, "JAR:2": 2, "JAR:3": 3, "JAR:4": 4, "JAR:5": 1}


@pytest.mark.parametrize("spell", [obo, owl, obographs])
def test_depth_starts_at_the_roots_of_the_own_prefix(spell):
    write({"input": spell(IMPORTING)})
    cli("ingest", "terminology", "jar", "input")
    assert dict(rows("select identifier, depth from raw.concepts")) == dict.fromkeys(IMPORTING) | DEPTHS
    assert dict(rows("select identifier, depth from raw.concept_depths")) == DEPTHS
    assert dict(rows("select depth, weight from raw.terminology_depths")) == {1: 2, 2: 1, 3: 1, 4: 1}


def random_ontology(rng, prefix, has_cycles):
    terms = [f"{rng.choice([prefix, prefix, 'UP'])}:{number}" for number in range(rng.randint(2, 12))]
    return {f"{prefix}:99": []} | {
        term: [other for other in (terms if has_cycles else terms[:at]) if rng.random() < 0.2]
        for at, term in enumerate(terms)
    }


def test_depths_agree_with_a_walk_along_every_path():
    def own_ancestors(term):
        """How many own terms each path from the term to a top has above it."""
        return {n + up.startswith("J:") for up in parents[term] for n in own_ancestors(up)} or {0}

    def depth(term):
        below_own = [up for up in parents[term] if up.startswith("J:") or any(own_ancestors(up))]
        return min(map(depth, below_own), default=0) + term.startswith("J:")

    for seed in range(300):
        parents = random_ontology(random.Random(seed), "J", has_cycles=False)
        hierarchy = Hierarchy(parents, [(term, up) for term in parents for up in parents[term]])
        assert hierarchy.depths("J:") == {term: depth(term) for term in parents if term.startswith("J:")}


def test_the_migration_gives_the_depths_of_a_new_load():
    rng = random.Random(0)
    terms = dict(IMPORTING)
    for part in range(40):
        parents = random_ontology(rng, "JAR", has_cycles=part % 2)
        terms |= {
            f"{term}x{part}": {"is_a": " ".join(f"{up}x{part}" for up in above)}
            for term, above in parents.items()
        }
    write({"input": obo(terms)})
    cli("ingest", "terminology", "jar", "input")
    cli("ingest", "terminology", "up", "input")
    tables = ("concepts", "concept_depths", "terminology_depths")
    loaded = [rows(f"from raw.{table} order by all") for table in tables]
    assert len(rows("from raw.findings where kind = 'cycle'")) > 20
    with duckdb.connect(Path("warehouse.duckdb")) as con:
        for table in tables:
            con.execute(f"update raw.{table} set depth = 77")
        con.execute((schema.STEPS / "2" / "ontology_depths.sql").read_text(encoding="utf-8"))
    assert [rows(f"from raw.{table} order by all") for table in tables] == loaded


def test_the_cell_ontology_starts_at_cell(data):
    cli("ingest", "terminology", "cl", data / "terminologies/cl/general_cell_types_upper_slim.obo.gz")
    assert rows("select count(*) > 0 from raw.concept_parents where identifier = 'CL:0000000'") == [(True,)]
    assert rows("select name, depth from raw.concepts where identifier = 'CL:0000000'") == [("cell", 1)]
