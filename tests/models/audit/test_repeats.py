"""The search for bare strings and the cutting of contexts, against plain Python on random texts."""

import random
import re

import pytest

WORDS = [
    "ague",
    "plague",
    "Ague",
    "gout",
    "LC",
    "lc",
    "β-woad",
    "ague gout",
    "𝛼x",
    "naïve",
    "a.b",
    "c+",
    "İd",
]
# Two occurrences that touch, as in "c+c+", are not taken for whole words.
USUAL = [word for word in WORDS if word != "c+"]


def fold(text):
    return text.replace("İ", "i").lower()


def random_document(rng, words):
    text, spans = "T", []
    for _ in range(words):
        text += rng.choice([" ", " ", " ", "-", ", ", " (", ""])
        word = rng.choice(WORDS) if rng.random() < 0.5 else f"rare{'abcdefgh'[rng.randrange(8)]}" * 2
        if rng.random() < 0.8:
            spans += [
                (len(text), len(text) + len(word), label) for label in rng.sample("AB", rng.randint(1, 2))
            ]
        text += word
    return text, spans


def bare_repeats(text, spans):
    covered = {offset for start, end, _ in spans for offset in range(start, end)}
    mentions = {text[start:end] for start, end, _ in spans}
    places = {}
    for mention in mentions:
        form, searched = (mention, text) if len(mention) <= 2 else (fold(mention), fold(text))
        matches = re.finditer(rf"(?<![^\W_]){re.escape(form)}(?![^\W_])", searched)
        if starts := [match.start() for match in matches if covered.isdisjoint(range(*match.span()))]:
            places[form] = starts
    return places


@pytest.fixture(scope="module")
def corpus(built):
    rng = random.Random(1)
    # The longest crosses the blocks as well as the windows into which a text is cut.
    sizes = [*(rng.randint(1, 40) for _ in range(150)), *(rng.randint(400, 2000) for _ in range(6)), 9000]
    documents = {str(number): random_document(rng, size) for number, size in enumerate(sizes)}
    blocks = [
        f"{key}|t|{text}\n{key}|a|\n"
        + "".join(f"{key}\t{a}\t{b}\t{text[a:b]}\t{label}\n" for a, b, label in spans)
        for key, (text, spans) in documents.items()
    ]
    # In a corpus of its own, the longest has no annotations, beside documents that annotate every word.
    lists = {n: "List\n" + "; ".join(f"[{word}|A]" for word in USUAL) for n in range(3)}
    omitted = {**lists, "long": f"{documents[str(len(sizes) - 1)][0]}\n"}
    corpora = {"random": {"test": "\n".join(blocks)}, "omitted": {"test": omitted}}
    return documents, built(corpora, "audit_candidates")


def test_every_bare_repeat_is_listed_once(corpus):
    documents, ask = corpus
    expected = {
        (key, form): at for key, parts in documents.items() for form, at in bare_repeats(*parts).items()
    }
    found = {}
    for key, text, start in ask(
        "select document_id, mention, span_start from audit_candidates "
        "where corpus = 'random' and kind = 'unannotated_repeat' order by span_start"
    ):
        found.setdefault((key, text if len(text) <= 2 else fold(text)), []).append(start)
    assert len(expected) > 100
    assert found == expected


def test_every_usual_string_is_found_in_a_document_that_annotates_nothing(corpus):
    documents, ask = corpus
    text = max((text for text, _ in documents.values()), key=len)
    matches = {
        match.span()
        for word in USUAL
        for form, searched in [(word, text) if len(word) <= 2 else (fold(word), fold(text))]
        for match in re.finditer(rf"(?<![^\W_]){re.escape(form)}(?![^\W_])", searched)
    }
    expected, reach = [], 0
    for start, end in sorted(matches, key=lambda span: (span[0], -span[1])):
        if start >= reach:
            expected.append((start, end))
        reach = max(reach, end)
    assert len(expected) > 1000
    assert expected == ask(
        "select span_start, span_end from audit_candidates "
        "where corpus = 'omitted' and kind = 'usually_annotated' order by all"
    )


def test_a_context_is_the_text_around_its_span(corpus):
    documents, ask = corpus
    rows = ask(
        "select document_id, span_start, span_end, context from audit_candidates where corpus = 'random'"
    )
    assert max(start for _, start, _, _ in rows) > 64_000
    for key, start, end, context in rows:
        text = documents[key][0]
        expected = f"{text[max(start - 60, 0) : start]}⟦{text[start:end]}⟧{text[end : end + 60]}"
        assert context.rstrip() == expected.rstrip()
