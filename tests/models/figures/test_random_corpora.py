"""The SQL agrees with a plain calculation on random corpora."""

import tempfile
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import example, given, settings, strategies as st

import corpusdx
from corpusdx._warehouse.opening import writing
from models.figures import plain
from models.figures.plain import NIL, Note, Text
from support import quick_build
from support.thorough import IS_THOROUGH

SPLITS = ("train", "dev", "test")
SCOPES = {"all": None, "disease": {"Disease", "cancer"}, "chemical": {"Chemical"}, "species": set()}
WORDS = ["gout", "Gout", "IL-2", "β_1", "ΟΔΟΣ", "οδος", "ΣΑΣ.Σ", "İzmir", "x²", "--", "knee pain", "日本"]
IDENTIFIERS = ["MESH:D000001", "MESH:D000002", "OMIM:100000", NIL]


@st.composite
def texts(draw, linked):
    links = st.lists(st.sampled_from(IDENTIFIERS), max_size=2 if linked else 0, unique=True).map(tuple)
    labels = st.sampled_from(["Disease", "cancer", "Chemical", "Other"])
    notes = draw(st.lists(st.builds(Note, st.sampled_from(WORDS), labels, links, st.booleans()), max_size=5))
    filler = draw(st.lists(st.sampled_from(WORDS), min_size=1, max_size=3))
    return Text(
        draw(st.sampled_from("abc")),
        (" ".join(filler), " ".join(n.mention for n in notes) + "."),
        tuple(notes),
    )


@st.composite
def corpora(draw):
    linked = draw(st.booleans())
    corpus = {split: draw(st.lists(texts(linked), min_size=split == "train", max_size=4)) for split in SPLITS}
    corpus["train"] += corpus["train"][: draw(st.integers(0, 1))]
    return corpus


def bioc(split):
    documents = []
    for text in split:
        title, body = text.passages
        at, annotations = len(title) + 1, ""
        for note in text.notes:
            link = "|".join(note.link).replace(NIL, "-1")
            role = '<infon key="CompositeRole">IndividualMention</infon>' if note.is_part else ""
            annotations += (
                f'<annotation><infon key="type">{note.label}</infon>{role}'
                f'<infon key="identifier">{link}</infon><text>{note.mention}</text>'
                f'<location offset="{at}" length="{len(note.mention)}"/></annotation>'
            )
            at += len(note.mention) + 1
        documents.append(
            f"<document><id>{text.id}</id><passage><offset>0</offset><text>{title}</text></passage>"
            f"<passage><offset>{len(title) + 1}</offset><text>{body}</text>{annotations}</passage></document>"
        )
    return f"<collection>{''.join(documents)}</collection>"


def load(folder, named_corpora):
    warehouse = folder / "w.duckdb"
    for name, corpus in named_corpora.items():
        paths = {split: folder / f"{name}-{split}.xml" for split in SPLITS if corpus[split]}
        for split, path in paths.items():
            path.write_text(bioc(corpus[split]), encoding="utf-8")
        corpusdx.ingest_corpus(name, paths, warehouse=warehouse)
    with writing(warehouse) as con:
        con.execute("delete from raw.splits")
        rows = [(name, split, order) for name in named_corpora for order, split in enumerate(SPLITS)]
        con.executemany("insert into raw.splits values (?, ?, ?)", rows)
    return warehouse


def expected_figures(named_corpora, convention):
    counted = {
        name: {split: plain.by_convention(found, convention) for split, found in corpus.items()}
        for name, corpus in named_corpora.items()
    }
    bundles = {f"{name}/{split}": [(name, split)] for name in counted for split in SPLITS}
    bundles |= {name: [(name, split) for split in SPLITS] for name in counted}
    bundles["mixed"] = [("a", "train"), ("b", "train"), ("b", "dev")]
    pairs = [(f"{n}/{left}", f"{n}/{right}") for n in counted for left, right in combinations(SPLITS, 2)]
    for scope, labels in SCOPES.items():
        scoped, is_linked = {}, {}
        for bundle, members in bundles.items():
            parts = {(n, s): plain.in_scope(counted[n][s], labels) for n, s in members}
            linked = [parts[n, s] for n, s in members if plain.has_links(counted[n], s, labels)]
            scoped[bundle], is_linked[bundle] = [t for part in parts.values() for t in part], bool(linked)
            yield ("corpus_summary", bundle, scope), plain.summary(scoped[bundle])
            linked_texts = [text for part in linked for text in part] if linked else None
            for measure, values in plain.measures(scoped[bundle], linked_texts).items():
                yield ("distributions", bundle, scope, measure), plain.describe(values)
        for pair in [*pairs, ("mixed", "a/test")]:
            for level in ("token", "mention_token", "mention", "identifier"):
                sides = [
                    plain.items(scoped[b], level) if is_linked[b] or level != "identifier" else None
                    for b in pair
                ]
                figures = plain.overlap(*sides)
                if level == "identifier" and not any(
                    plain.has_links(counted[n], s, labels, ignoring=[NIL]) for n, s in bundles[pair[0]]
                ):
                    figures |= {"containment": None, "seen_rate": None}
                yield ("overlap", *pair, scope, level), figures


PROJECT = """
bundles: {mixed: [a/train, b/train, b/dev]}
comparisons: {transfer: [{left: mixed, right: a/test}]}
"""
GRAINS = {
    "corpus_summary": ("bundle", "scope"),
    "distributions": ("bundle", "scope", "measure"),
    "overlap": ("left_bundle", "right_bundle", "scope", "level"),
}
UNLINKED = {"train": [Text("a", ("--", "-- ."), (Note("--", "Disease", (), False),))], "dev": [], "test": []}
ONLY_NIL = {split: [Text("a", ("x", "gout."), (Note("gout", "Disease", (NIL,), False),))] for split in SPLITS}


@settings(max_examples=30 if IS_THOROUGH else 5)
@given(a=corpora(), b=corpora())
@example(a=UNLINKED, b=ONLY_NIL)
def test_sql_agrees_with_plain_python(a, b):
    with tempfile.TemporaryDirectory() as scratch:
        warehouse, project = load(Path(scratch), {"a": a, "b": b}), Path(scratch, "corpusdx.yml")
        project.write_text(PROJECT)
        for convention in ("paper", "strict"):
            quick_build(warehouse, *GRAINS, convention=convention, project=project)
            found = {
                (table, *(row[column] for column in grain)): row
                for table, grain in GRAINS.items()
                for row in corpusdx.query(f"select * from {table}", warehouse=warehouse)
                if row["scope"] in SCOPES
            }
            expected = dict(expected_figures({"a": a, "b": b}, convention))
            assert found.keys() == expected.keys()
            for key, figures in expected.items():
                assert {name: found[key][name] for name in figures} == pytest.approx(figures, abs=1e-9), key
                assert found[key]["convention"] == convention


@settings(max_examples=3)
@given(
    st.lists(st.text("aΣσςİIıΑ .'’:-_1²\u0301\u00ad\tẞǅ", min_size=1, max_size=9), min_size=150, max_size=150)
)
def test_tokens_are_pythons(samples):
    with tempfile.TemporaryDirectory() as scratch:
        split = [Text(str(number), (f"({sample})", "."), ()) for number, sample in enumerate(samples)]
        warehouse = load(Path(scratch), {"a": {"train": split, "dev": [], "test": []}})
        quick_build(warehouse, "documents", "int_split_tokens")
        counts = corpusdx.query("select document_id, tokens from documents", warehouse=warehouse)
        vocabulary = corpusdx.query("from intermediate.int_split_tokens", warehouse=warehouse)
    assert {row["document_id"]: row["tokens"] for row in counts} == {
        t.id: plain.token_count(t) for t in split
    }
    assert {row["token"]: row["occurrences"] for row in vocabulary} == plain.items(split, "token")
