import random

import pytest

from corpusdx._decide.compare import common_runs as module
from corpusdx._decide.compare.common_runs import common_runs


def text(kind, generator, size):
    if kind == "varied":
        return [f"w{int(generator.paretovariate(0.4))}" for _ in range(size)]
    return [f"w{number % 37}" for number in range(size)]


def revised(old, generator, every):
    """The new words, and the new place of each old word that stays."""
    new, places = [], {}
    for place, word in enumerate(old):
        change = generator.choice(("replace", "insert", "delete")) if place % every == every // 2 else None
        if change in ("replace", "insert"):
            new.append(f"new{place}")
        if change in (None, "insert"):
            places[place] = len(new)
            new.append(word)
    return new, places


def carried(old, new):
    places, ends = {}, (0, 0)
    for a, b, size in common_runs(old, new):
        assert old[a : a + size] == new[b : b + size]
        assert a >= ends[0]
        assert b >= ends[1]
        ends = a + size, b + size
        places.update(zip(range(a, a + size), range(b, b + size), strict=True))
    return places


@pytest.mark.parametrize("kind", ["varied", "repetitive"])
@pytest.mark.parametrize("every", [50, 700])
def test_words_of_a_long_text_keep_their_places_and_difflib_sees_only_short_stretches(
    kind, every, monkeypatch
):
    sizes, matcher = [0], module.SequenceMatcher
    monkeypatch.setattr(
        module, "SequenceMatcher", lambda junk, a, b: sizes.append(len(a) * len(b)) or matcher(junk, a, b)
    )
    generator = random.Random(every)
    old = text(kind, generator, 10_000)
    new, places = revised(old, generator, every)
    found = carried(old, new)
    assert len(found) >= 0.999 * len(places)
    # Where a word is deleted beside its like, either may be the one that stayed.
    assert len(found.items() & places.items()) >= 0.98 * len(places)
    assert sum(sizes) <= 100 * len(old)


def test_long_passages_may_come_go_and_move():
    one, two, three, four = (
        [f"{name}{n}" for n in range(size)]
        for name, size in zip("abcd", (3000, 1500, 4000, 2000), strict=True)
    )
    found = carried([*one, *two, *three], [*two, *four, *one, *three, "end"])
    assert found == {n: 3500 + n for n in range(3000)} | {4500 + n: 6500 + n for n in range(4000)}


def test_a_text_with_every_third_word_changed_is_followed():
    old = [f"w{n}" for n in range(3000)]
    new = [word if n % 3 else "other" for n, word in enumerate(old)]
    assert carried(old, new) == {n: n for n in range(3000) if n % 3}


def test_long_texts_may_share_nothing():
    assert common_runs(["a"] * 3000, ["b"] * 2000) == []
