"""However a file of a general format is damaged, it is read or refused, and nothing else is raised."""

import random
import re

import pytest

from corpusdx_ingest import InputError
from ingest.formats import test_span_tables, test_text_spans, test_tokens_tags, test_uima, test_xml
from ingest.formats.reading import read
from ingest.formats.staged import folder, lines

SAMPLES = {
    "tokens": ("a.jsonl", test_tokens_tags.LAYOUTS["lines"][1]),
    "tokens in cells": ("a.csv", test_tokens_tags.LAYOUTS["csv of pandas"][1]),
    **{name: ("a.json", lines(record, record)) for name, record in test_text_spans.RECORDS.items()},
    **{name: ("a.tsv", content) for name, content in test_span_tables.TABLES.items()},
    **{name: (name, content) for name, content in test_uima.OWN_LAYERS.items()},
    **{name: ("a.xml", content) for name, content in test_xml.INLINE.items()},
    "offsets in xml": ("a.xml", test_xml.ddi("d")),
}
PIECES = [*'[]{}"<>&,;|\t\n -\\\0', "null", "[]", "{}", "true", "-1", "1e999", "9" * 30, "[[1]]", "²", "a:b"]
ROUNDS = 12


def damaged(content, chance):
    words = re.split(r'("[^"]*"|\w+|\[[^][]*\])', content)
    at = chance.randrange(len(words))
    words[at] = chance.choice(
        [chance.choice(PIECES), words[at] + chance.choice(PIECES), chance.choice(words)]
    )
    return "".join(words[: at + 1] if chance.random() < 0.1 else words)


@pytest.mark.parametrize("sample", SAMPLES)
def test_damage(sample):
    (name, content), chance = SAMPLES[sample], random.Random(sample)
    place = folder(test_span_tables.FILES)
    for _ in range(ROUNDS):
        folder({name: damaged(content, chance)})
        try:
            documents = read(place / name).documents
        except InputError as error:
            assert error.file.startswith("corpus/")
        else:
            assert all(one.label and one.fragments for document in documents for one in document.annotations)
