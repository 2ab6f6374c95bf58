"""The pieces that need no warehouse."""

import random
from itertools import product

import numpy as np
import pytest
from hypothesis import given, strategies as st

from corpusdx._decide.compare.revision import Revision
from corpusdx._decide.matches import groups_of
from corpusdx._decide.offsets import Ruler, carry
from corpusdx._decide.resplit.groups import Entries
from corpusdx._decide.resplit.search import search
from corpusdx._decide.resplit.sizes import documents_for
from corpusdx._decide.score.dictionary import Dictionary
from corpusdx._decide.score.resampling import Counts, bootstrap, interval, p_value
from corpusdx._decide.suggest import greedy

spaces = st.text(" \n\t\xa0", max_size=2)


@given(st.lists(st.tuples(spaces, spaces, st.sampled_from("aβ𝛂.")), min_size=1, max_size=12), st.data())
def test_a_span_keeps_its_letters_under_other_white_space(letters, data):
    first = data.draw(st.integers(0, len(letters) - 1))
    last = data.draw(st.integers(first, len(letters) - 1))
    rulers, spans = [], []
    for side in (0, 1):
        pieces = [letter[side] + letter[2] for letter in letters]
        rulers.append(Ruler("".join(pieces)))
        spans.append((len("".join(pieces[: first + 1])) - 1, len("".join(pieces[: last + 1]))))
    assert carry(*spans[0], *rulers) == spans[1]


def test_outer_spaces_stay_in_a_span_and_a_span_outside_stays_outside():
    assert carry(1, 4, Ruler("a b c"), Ruler("a  b\nc")) == (2, 5)
    assert carry(4, 9, Ruler("a b c"), Ruler("a  b\nc")) == (5, 10)


@pytest.mark.parametrize(
    ("new", "mention", "revised"),
    [
        ("New: mild kiln cough in potters, too", "kiln cough", "kiln cough"),
        ("mild kiln cuogh in potters", "kiln cough", "kiln cuogh"),
        ("mild kiln coughin potters!", "cough", "cough"),
        ("mild kiln cough in pottersand more", "potters", "potters"),
        ("mild kilm cough in potters", "kiln", "kilm"),
        ("mild kiln dry cough in potters", "kiln", "kiln"),
        ("mild kiln dry cough in potters", "cough", "cough"),
        ("severe kiln cough in all weavers", "mild", "severe"),
        ("severe kiln cough in all weavers", "potters", "all weavers"),
        ("mild in potters", "kiln cough", None),
        ("mild other words here in potters", "cough", None),
    ],
)
def test_spans_follow_a_revision(new, mention, revised):
    old = "mild kiln cough in potters"
    span = Revision(old, new).span(old.index(mention), old.index(mention) + len(mention))
    assert (span and new[slice(*span)]) == revised


def test_the_dictionary_takes_the_longest_whole_words_and_the_commonest_sense():
    disease, other, drug = ("Disease", ("A",)), ("Disease", ("B",)), ("Chemical", ())
    entries = [
        ("cough", disease, 1),
        ("Kiln cough", other, 2),
        ("kiln cough", disease, 1),
        ("WAS", disease, 1),
    ]
    dictionary = Dictionary([*entries, ("kiln cough syrup A", drug, 1), ("Ca(2+)", drug, 1)])
    text = "It was WAS, Kiln  cough syrup, coughs, cough and Ca(2+)."
    assert [(text[start:end], sense) for start, end, sense in dictionary.tag(text)] == [
        ("WAS", disease),
        ("Kiln  cough", other),
        ("cough", disease),
        ("Ca(2+)", drug),
    ]


def test_the_interval_is_that_of_documents_not_of_mentions():
    # Half of 400 documents have all their ten mentions found: recall has a standard error of 0.025.
    values = np.array([[10, 10 * (n % 2), 10 * (n % 2), 10 * (n % 2)] for n in range(400)], dtype=float)
    (samples,) = bootstrap([Counts(np.arange(400), values)], 400, 4000, seed=0)
    assert interval(samples[:, 1]) == pytest.approx([0.451, 0.549], abs=0.004)
    assert interval(samples[:, 0]) == [1, 1]


def test_the_p_value_is_that_of_all_swaps():
    one = np.array([[3, right, 3, right] for right in (3, 3, 2, 3, 1, 2, 3)], dtype=float)
    other = np.array([[3, right, 4, right] for right in (1, 3, 2, 1, 2, 1, 3)], dtype=float)

    def gap(swaps):
        mine, theirs = (
            np.where(np.array(swaps)[:, None], a, b).sum(axis=0) for a, b in ((other, one), (one, other))
        )
        return abs(2 * mine[1] / (mine[0] + mine[2]) - 2 * theirs[1] / (theirs[0] + theirs[2]))

    exact = np.mean([gap(swaps) >= gap([False] * 7) - 1e-12 for swaps in product([False, True], repeat=7)])
    assert 0.02 < exact < 0.5
    found = p_value(Counts(np.arange(7), one), Counts(np.arange(7), other), 7, 20_000, seed=0)
    assert found == pytest.approx(exact, abs=0.01)


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), max_size=12))
def test_groups_are_the_connected_parts(edges):
    parts = [{key} for key in range(10)]
    for edge in edges:
        joined = set().union(*(part for part in parts if part & set(edge)))
        parts = [joined, *(part for part in parts if not part & joined)]
    groups = groups_of(range(10), edges)
    assert {frozenset(k for k in range(10) if groups[k] == g) for g in groups} == set(map(frozenset, parts))


@given(st.lists(st.integers(5, 50), min_size=2, max_size=4), st.integers(40, 500))
def test_sizes_add_up_and_are_each_within_one(sizes, documents):
    whole = documents_for({f"s{n}": size for n, size in enumerate(sizes)}, documents, {})
    assert sum(whole.values()) == documents
    assert all(abs(whole[f"s{n}"] - size / sum(sizes) * documents) < 1 for n, size in enumerate(sizes))


@pytest.mark.parametrize("seed", range(3))
def test_the_search_meets_the_sizes_with_groups_of_any_size(seed):
    rng = np.random.default_rng(seed)
    sizes = np.array([300, *rng.integers(2, 30, 80)])
    wanted = np.array([sizes.sum() - 250, 100, 150])
    splits = search(sizes, wanted, Entries(np.arange(81), np.zeros(81, dtype=int), sizes), None, rng)
    assert np.bincount(splits, sizes).tolist() == wanted.tolist()


@pytest.mark.parametrize("seed", range(5))
def test_each_greedy_pick_is_the_best_by_a_plain_calculation(seed):
    rng = np.random.default_rng(seed)
    facets = np.array([0, 0, 0, 1, 1, 1, 1])
    pool = rng.random((15, 7)) * (rng.random((15, 7)) < 0.5)
    pool[:, random.Random(seed).randrange(7)] += 0.01
    own = rng.random(7) * 3

    def shares(weights):
        return weights / np.bincount(facets, weights)[facets]

    target = shares(rng.random(7))
    picker = greedy.Picker(facets, own, target, greedy.Entries(*np.nonzero(pool), pool[pool > 0]), 15)
    free = set(range(15))
    for pick in picker.pick(6, np.arange(15), rng):
        assert pick.candidate == min(free, key=lambda n: ((shares(own + pool[n]) - target) ** 2).sum())
        free.remove(pick.candidate)
        own = own + pool[pick.candidate]
    assert len(free) == 9
    assert picker.shares() == pytest.approx(shares(own))
