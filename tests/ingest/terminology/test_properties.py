"""Seeded random hierarchies against naive recursion, and seeded damage to each format."""

import gzip
import random
import re
from collections import Counter
from pathlib import Path

import duckdb
import pytest

from corpusdx._warehouse import schema as _schema
from corpusdx_ingest import CorpusdxError, Source
from corpusdx_ingest._files.paths import Found
from corpusdx_ingest._terminology import formats, mesh, mesh_chunks, pronto_reader, store
from corpusdx_ingest._terminology.hierarchy import Hierarchy
from corpusdx_ingest._terminology.term import Notes
from support.terminologies import (
    DESCRIPTORS,
    JARS,
    SUPPLEMENTARY,
    descriptors,
    obo,
    obographs,
    owl,
    supplementary,
)


@pytest.fixture(scope="module")
def con():
    with duckdb.connect(config={"threads": 1}) as con:
        _schema.create_schema(con)
        yield con


def read(*contents):
    paths = [Path(f"file{index}") for index in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return formats.read([Found(Source(path, path.name), (path.name,), True) for path in paths])


def random_parents(rng):
    terms = [f"J:{number}" for number in rng.sample(range(100), rng.randint(1, 25))]
    return {
        term: rng.sample(terms[:at], min(at, rng.choice([0, 1, 1, 2, 3]))) for at, term in enumerate(terms)
    }


def naive_weights(term, parents, anchors):
    if term in anchors:
        return {term: 1}
    reaching = [weights for parent in parents[term] if (weights := naive_weights(parent, parents, anchors))]
    return {a: sum(weights.get(a, 0) for weights in reaching) / len(reaching) for r in reaching for a in r}


def naive_depth(term, parents):
    return 1 + min((naive_depth(parent, parents) for parent in parents[term]), default=0)


def naive_anchors(parents):
    def ancestors(term):
        return set(parents[term]).union(*map(ancestors, parents[term]))

    below = Counter(ancestor for term in parents for ancestor in ancestors(term))
    root = min((term for term in parents if not parents[term]), key=lambda term: (-below[term], term))
    return {term for term in parents if root in parents[term]}


def edges(parents):
    return sorted((child, parent) for child, above in parents.items() for parent in above)


def test_weights_depths_and_automatic_anchors_agree_with_recursion():
    for seed in range(400):
        rng = random.Random(seed)
        parents = random_parents(rng)
        anchors = [term for term in parents if rng.random() < 0.25]
        hierarchy = Hierarchy(parents, edges(parents))
        weights = hierarchy.weights(anchors)
        for term in parents:
            assert weights.get(term, {}) == pytest.approx(naive_weights(term, parents, anchors)), seed
            assert round(sum(weights.get(term, {}).values()), 9) in (0, 1)
        assert hierarchy.depths("J:") == {term: naive_depth(term, parents) for term in parents}
        assert set(hierarchy.automatic_anchors()) == naive_anchors(parents)


def test_cycles_are_cut_without_losing_a_term():
    cut = 0
    for seed in range(300):
        rng = random.Random(seed)
        terms = list(map(str, range(rng.randint(1, 9))))
        parents = {term: [other for other in terms if rng.random() < 0.2] for term in terms}
        hierarchy = Hierarchy(terms, edges(parents))
        assert sorted(edges(hierarchy.parents) + hierarchy.cycle_edges) == edges(parents)
        assert hierarchy.depths("").keys() == set(terms)
        for weights in map(hierarchy.weights(hierarchy.roots).get, terms):
            assert sum(weights.values()) == pytest.approx(1)
        cut += len(hierarchy.cycle_edges)
    assert cut > 100


def test_a_deep_ladder_needs_no_recursion_and_no_paths():
    parents = {f"{n}{side}": [f"{n - 1}a", f"{n - 1}b"] if n else [] for n in range(5000) for side in "ab"}
    hierarchy = Hierarchy(parents, edges(parents))
    assert hierarchy.weights(["0a", "0b"])["4999a"] == {"0a": 0.5, "0b": 0.5}
    assert hierarchy.depths("")["4999b"] == 5000


@pytest.mark.parametrize("seed", range(5))
def test_stored_ontology_weights_agree_with_recursion(con, seed):
    parents = random_parents(random.Random(seed))
    store.store(con, "j", read(obo({t: {"is_a": " ".join(p)} for t, p in parents.items()})), None, None, "")
    stored = con.execute(
        "select identifier, branch, weight from raw.concept_branches where terminology = 'j'"
    )
    anchors = naive_anchors(parents)
    assert {(term, branch): weight for term, branch, weight in stored.fetchall()} == pytest.approx(
        {(t, a): weight for t in parents for a, weight in naive_weights(t, parents, anchors).items()}
    )


@pytest.mark.parametrize("seed", range(5))
def test_stored_mesh_weights_agree_with_a_plain_calculation(con, seed):
    rng = random.Random(seed)
    trees = {
        f"D9{n:05}": [f"{rng.choice('CD')}0{rng.randint(1, 3)}.{n}.{k}" for k in range(rng.randint(0, 4))]
        for n in range(12)
    }
    mapped = {f"C9{n:05}": rng.choices([*trees, "D888888"], k=rng.randint(0, 4)) for n in range(20)}
    files = [
        spell({accession: ("x", " ".join(values)) for accession, values in records.items()})
        for spell, records in ((descriptors, trees), (supplementary, mapped))
    ]
    store.store(con, "mesh", read(*files), None, None, "")
    for column, category in (("weight", ""), ("category_weight", "C"), ("category_weight", "D")):
        expected = Counter()
        for concept in [*trees, *mapped]:
            found = [trees.get(each, []) for each in set(mapped.get(concept, [concept]))]
            placed = [
                within for numbers in found if (within := [n for n in numbers if n.startswith(category)])
            ]
            for numbers in placed:
                for number in numbers:
                    expected[f"MESH:{concept}", number[:3]] += 1 / len(numbers) / len(placed)
        sql = f"select identifier, branch, {column} from raw.concept_branches where terminology = 'mesh'"
        stored = con.execute(f"{sql} and starts_with(branch, ?)", [category]).fetchall()
        assert {(term, branch): weight for term, branch, weight in stored} == pytest.approx(dict(expected))


def damaged(text, rng):
    data, lines = text.encode(), text.encode().splitlines(keepends=True)
    at, to = sorted(rng.randrange(len(data)) for _ in range(2))
    first, second = (rng.randrange(len(lines)) for _ in range(2))
    swapped = [*lines]
    swapped[first], swapped[second] = lines[second], lines[first]
    odd = [b"\0", b"\xff", b"&x;", b"\\ud800", b"\\", b'"', b"<!--", b"[", b"{", b":", b" ", b"1e999", b"\r"]
    return rng.choice(
        [
            data[:at],
            data[:at] + data[to:],
            data[:to] + data[at:],
            data[:at] + data[at + 1 :],
            data[:at] + rng.choice(odd) + data[at:],
            data[:at] + rng.choice(odd) + data[at + 1 :],
            b"".join(swapped),
            b"".join(lines[:first] + lines[first + 1 :]),
            b"".join(lines[: first + 1] + lines[first:]),
            text.encode(rng.choice(["utf-16", "utf-32", "cp1252", "utf-8-sig"]))[: rng.choice([None, to])],
            gzip.compress(data, mtime=0)[: to // 8],
        ]
    )


def reshaped(xml):
    """Each element inside a record in turn: without its tags, under another name, and inside another."""
    for name in sorted(set(re.findall(r"<(\w+)", xml)[2:]) - {"DescriptorRecord", "SupplementalRecord"}):
        yield re.sub(f"</?{name}( [^>]*)?>", "", xml)
        yield re.sub(f"(</?){name}(?=[ >])", r"\1Other", xml)
        yield re.sub(f"<{name}[ >].*?</{name}>", r"<Other>\g<0></Other>", xml)


FILES = {
    "obo": obo(JARS),
    "owl": owl(JARS),
    "json": obographs(JARS),
    "descriptors": descriptors(DESCRIPTORS),
    "supplementary": supplementary(SUPPLEMENTARY),
}


@pytest.mark.parametrize("form", FILES)
def test_a_damaged_file_gives_terms_or_a_refusal_that_names_it(con, form, capfd):
    outcomes = Counter()
    for seed in range(150):
        try:
            release = read(damaged(FILES[form], random.Random(seed)))
            if seed % 10 == 0:
                store.store(con, "damaged", release, None, None, "")
        except CorpusdxError as error:
            assert str(error).startswith("file0"), seed
            outcomes["refused"] += 1
        else:
            assert len(release.terms) > 0
            outcomes["read"] += 1
    assert min(outcomes["read"], outcomes["refused"]) > 5
    assert capfd.readouterr().err == ""


def terms_of(content):
    """The terms without regard to order or repeats, or the refusal."""
    try:
        rows = read(content).terms.to_pylist()
    except CorpusdxError as error:
        return str(error)
    return [{key: set(one) if isinstance(one, list) else one for key, one in row.items()} for row in rows]


@pytest.mark.parametrize("form", ["obo", "owl", "json"])
def test_what_pronto_reads_equals_what_our_parser_reads(form, monkeypatch, capfd):
    with_pronto, answers = pronto_reader.read, []
    whole = JARS | {"ELSE:9": {"name": "thing"}}
    text = {"obo": obo, "owl": owl, "json": obographs}[form](whole)
    for seed in range(150):
        content = damaged(text, random.Random(seed)) if seed else text
        monkeypatch.setattr(pronto_reader, "read", lambda *_: None)
        ours = terms_of(content)
        monkeypatch.setattr(pronto_reader, "read", lambda *a: answers.append(with_pronto(*a)) or answers[-1])
        assert terms_of(content) == ours, seed
    assert answers[0] and sum(map(bool, answers)) > 10
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("form", "tag"), [("descriptors", "DescriptorRecord"), ("supplementary", "SupplementalRecord")]
)
def test_mesh_in_chunks_equals_mesh_streamed(form, tag, monkeypatch):
    monkeypatch.setattr(mesh_chunks, "CHUNK_BYTES", 1200)
    in_chunks, compared = mesh_chunks.read, 0
    monkeypatch.setattr(mesh_chunks, "read", lambda *_: None)
    hidden = FILES[form].replace(f"<{tag}>", f"<!-- </{tag}> --><{tag}>")
    for content in [
        FILES[form].encode(),
        hidden.encode(),
        *(text.encode() for text in reshaped(FILES[form])),
        *(damaged(FILES[form], random.Random(s)) for s in range(200)),
    ]:
        Path("mesh.xml").write_bytes(content)
        source = Source(Path("mesh.xml"), "mesh.xml")
        try:
            quick = formats.detect(source) and in_chunks(source, tag)
        except CorpusdxError:
            continue
        if quick:
            plain = mesh.read(source, Notes())
            assert [row for batch in quick for row in batch.to_pylist()] == [
                row for batch in plain for row in batch.to_pylist()
            ]
            compared += 1
    assert compared > 10
