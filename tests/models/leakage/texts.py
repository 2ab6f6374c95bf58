"""Invented texts, and a plain calculation of their similarity."""

import random
import re
from collections import defaultdict
from itertools import combinations


def words(seed, count=30):
    generator = random.Random(seed)
    return " ".join(f"w{generator.randrange(100_000)}" for _ in range(count))


def shingles(text):
    tokens = re.findall(r"[^\W_]+", text.lower())
    return {tuple(tokens[at : at + 5]) for at in range(max(len(tokens) - 4, 1))}


def jaccard(one, other):
    common = len(one & other)
    return common / (len(one) + len(other) - common)


def edited(text, generator):
    """The text with some words replaced, dropped or added, or with one stretch rewritten."""
    tokens = text.split()
    if generator.random() < 0.3:
        length = generator.randrange(len(tokens) // 2 + 1)
        at = generator.randrange(len(tokens) - length + 1)
        tokens[at : at + length] = words(generator.random(), length).split()
    else:
        for _ in range(1 + generator.randrange(len(tokens) // 4 + 1)):
            at = generator.randrange(len(tokens))
            tokens[at : at + generator.randrange(2)] = words(
                generator.random(), generator.randrange(2)
            ).split()
    return " ".join(tokens)


def all_pairs(texts):
    """The similarity of every pair of {id: text} that has a shingle in common."""
    sets = {name: shingles(text) for name, text in texts.items()}
    holders = defaultdict(list)
    for name, own in sets.items():
        for shingle in own:
            holders[shingle].append(name)
    pairs = {pair for names in holders.values() for pair in combinations(names, 2)}
    return {(one, other): jaccard(sets[one], sets[other]) for one, other in pairs}


def recall(expected, found, low, high):
    """Of the pairs with a similarity in the range, how many were found, and of how many."""
    pairs = [pair for pair, similarity in expected.items() if low <= similarity < high]
    return sum(pair in found for pair in pairs), len(pairs)


def components(edges):
    groups = {}
    for one, other in edges:
        if other not in groups.get(one, ()):
            merged = groups.get(one, frozenset([one])) | groups.get(other, frozenset([other]))
            groups.update(dict.fromkeys(merged, merged))
    return set(groups.values())
