"""Many different texts that all resemble one another, against a calculation over all pairs."""

import random
from itertools import permutations

import pytest

from corpusdx import query
from models.leakage.texts import components, jaccard, shingles, words

SPLITS = ("train", "dev", "test")


def notes(generator, template, count, slots, choices):
    """Texts with one of some `choices` of words at each of some places, and now and then a longer end."""
    base = words(template, 90).split()
    places = generator.sample(range(len(base)), slots)
    for _ in range(count):
        filled = {place: f"slot{generator.randrange(choices)}" for place in places}
        end = words(generator.randrange(1000, 1004), generator.choice((0, 0, 8, 40, 130)))
        yield " ".join(filled.get(place, word) for place, word in enumerate(base)) + " " + end


def strongest(pairs, bundle_of):
    best = {}
    for (one, other), similarity in pairs.items():
        best[bundle_of[one], other] = max(similarity, best.get((bundle_of[one], other), 0))
    return best


@pytest.mark.parametrize(("seed", "threshold"), [(0, 0.3), (1, 0.7)])
def test_the_tables_agree_with_all_pairs(build, seed, threshold):
    generator = random.Random(seed)
    written = [*notes(generator, 1, 130, 4, 3), *notes(generator, 2, 110, 3, 40)]
    written += [*generator.sample(written, 10), words(3), words(4)]
    texts = {f"note{number}x": text.strip() for number, text in enumerate(written)}
    bundle_of = {name: (generator.choice("aab"), generator.choice(SPLITS)) for name in texts}
    corpora = {corpus: {split: {} for split in SPLITS} for corpus in "ab"}
    for name, (corpus, split) in bundle_of.items():
        corpora[corpus][split][name] = texts[name]
    build(corpora, project=f"leakage: {{near_duplicate_threshold: {threshold}}}")
    crowded = query("select count(*) as wordings from intermediate.int_crowd_members")
    assert crowded[0]["wordings"] > 150

    sets = {name: shingles(text) for name, text in texts.items()}
    measured = {(one, other): jaccard(sets[one], sets[other]) for one, other in permutations(texts, 2)}
    expected = {pair: similarity for pair, similarity in measured.items() if similarity >= threshold}
    rows = query(
        "select left_document_id as one, right_document_id as other, similarity from shared_documents"
    )
    assert len(rows) == len(expected)
    assert {(row["one"], row["other"]): row["similarity"] for row in rows} == expected

    leaked = query("from leaked_documents")
    assert {
        ((row["left_corpus"], row["left_split"]), row["document_id"]): row["similarity"] for row in leaked
    } == strongest(expected, bundle_of)
    assert all(row["similarity"] == expected[row["left_document_id"], row["document_id"]] for row in leaked)

    names = {row["document_key"]: row["document_id"] for row in query("from documents")}
    edges = [
        (names[row["left_document_key"]], names[row["right_document_key"]])
        for row in query("from duplicate_edges")
    ]
    assert set(edges) <= set(expected)
    within = [(one, other) for one, other in expected if bundle_of[one][0] == bundle_of[other][0]]
    assert components(edges) == components(within)


def test_notes_from_one_template_take_linear_space(build):
    size = 400
    texts = {f"note{n}x": f"{words(0, 40)} case{n} {words(1, 40)} dose{n % 7}" for n in range(size)}
    build({"a": {"train": texts}})
    stored = query("select max(estimated_size) as most from duckdb_tables() where schema_name <> 'raw'")
    assert stored[0]["most"] <= 48 * size
    assert len(query("from duplicate_edges")) == size - 1
    assert query("select count(*) as pairs from shared_documents") == [{"pairs": size * (size - 1)}]


def test_texts_that_differ_in_two_characters_are_not_the_same_text(build):
    texts = {f"n{a}x{b}x": f"Patient {a} had days {b} of a dry cough" for a in range(10) for b in range(10)}
    build({"a": {"train": texts}})
    assert query("from shared_documents where reason = 'same_text'") == []
