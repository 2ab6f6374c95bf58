"""CoNLL as annotation programs, spreadsheets and BERT scripts write it."""

import csv
import io
import random

import pytest

from ingest.formats.reading import read_text

SENTENCES = [
    [("Lead", "B-Drug"), ("gave", "O"), ("foot", "B-Side Effect"), ("rash", "I-Side Effect"), (".", "O")],
    [("Then", "O"), (",", "O"), ("gout", "B-Side Finding"), ("came", "O"), ("on", "O"), (".", "O")],
    [("Only", "O"), ("tin", "B-Drug"), ("helped", "O"), ("a", "O"), ("bit", "O")],
]
TEXTS = [" ".join(token for token, _ in sentence) for sentence in SENTENCES]
MENTIONS = [("Lead", "Drug"), ("foot rash", "Side Effect"), ("gout", "Side Finding"), ("tin", "Drug")]


def written(line, gap="\n", head=""):
    """`line` is given the sentence's number, the token's number, the token and the tag."""
    return head + "".join(
        "".join(line(s, n, *pair) + "\n" for n, pair in enumerate(sentence, 1)) + gap
        for s, sentence in enumerate(SENTENCES, 1)
    )


def mentions(result):
    return [(one.text, one.label) for one in result.annotations]


def cell(token):
    return '","' if token == "," else token


DIALECTS = {
    "labels with spaces": written(lambda s, n, token, tag: f"{token} {tag}"),
    "Label Studio": written(lambda s, n, token, tag: f"{token} -X- _ {tag}"),
    "lower-case o": written(lambda s, n, token, tag: f"{token}\t{tag.replace('O', 'o')}"),
    "lower-case letters": written(lambda s, n, token, tag: f"{token}\t{tag[0].lower()}{tag[1:]}"),
    "O with a label": written(lambda s, n, token, tag: f"{token}\t{tag.replace('O', 'O-MISC')}"),
    "zero for O": written(lambda s, n, token, tag: f"{token}\t{tag.replace('O', '0')}"),
    "letter after the label": written(
        lambda s, n, token, tag: f"{token}\t{f'{tag[2:]}-{tag[0]}'.strip('-')}"
    ),
    "no prefix": written(lambda s, n, token, tag: f"{token}\t{tag[2:] or tag}"),
    "bare commas": written(lambda s, n, token, tag: f"{token},{tag}", " , \n", "Word,Tag\n"),
    "commas and offsets": written(lambda s, n, token, tag: f"{token},{9 * n},{9 * n + 4},{tag}"),
    "number on each row": written(lambda s, n, token, tag: f"{s}\t{token}\t{tag}", "", "sent\tword\ttag\n"),
    "number on the first row": written(
        lambda s, n, token, tag: f"{f'Sentence: {s}' * (n == 1)},{cell(token)},NN,{tag}",
        "",
        "Sentence #,Word,POS,Tag\n",
    ),
    "pandas index": written(
        lambda s, n, token, tag: f"{10 * s + n},{s},{cell(token)},{tag}", "", ",sentence_id,words,labels\n"
    ),
    "a space after each comma": written(lambda s, n, token, tag: f"{s}, {cell(token)}, {tag}", ""),
    "the header names the token": written(
        lambda s, n, token, tag: f"POS{n}x;{token};{tag}", ";;\n", "sep=;\nPOS;Word;Tag\n"
    ),
    "sentences with names": written(
        lambda s, n, token, tag: f"{token}\t{tag}\t{'_abc'[s]}", "", "Token\tLabel\tSentence ID\n"
    ),
    "an empty row inside a numbered sentence": written(
        lambda s, n, token, tag: f"{s}\t{token}\t{tag}" + "\n\t\t" * (token == "foot"), ""
    ),
    "a header above each sentence": written(
        lambda s, n, token, tag: "word\ttag\n" * (n == 1) + f"{token}\t{tag}"
    ),
    "CoNLL-U": written(
        lambda s, n, token, tag: f"{n}\t{token}\t_\tX\t_\t_\t0\tdep\t_\tSpaceAfter=No|NE={tag}"
    ),
    "CoNLL-U without O": written(
        lambda s, n, token, tag: (
            f"{n}\t{token}\t_\tX\t_\t_\t0\tdep\t_\t{'_' if tag == 'O' else f'name={tag}'}"
        )
    ),
}


@pytest.mark.parametrize("dialect", DIALECTS)
def test_each_dialect_gives_the_same(dialect):
    result = read_text(DIALECTS[dialect])
    assert [document.text for document in result.documents] == TEXTS
    assert (mentions(result), result.problems) == (MENTIONS, [])


def test_without_prefixes_neighbours_are_one_mention_and_that_is_said():
    result = read_text("We\tO\nsaw\tO\ngout\tSign\nrash\tSign\nCdh1\tE-cadherin\n.\tO\n")
    assert mentions(result) == [("gout rash", "Sign"), ("Cdh1", "E-cadherin")]
    assert "cannot be told apart" in result.notes


@pytest.mark.parametrize("padding", ["X", "I-Drug", "-100"])
def test_word_pieces_are_joined(padding):
    result = read_text(
        f"[CLS] X\nZor B-Drug\n##ba {padding}\n##mil {padding}\nhelp O\n##s X\nus O\n[SEP] X\n"
    )
    assert result.documents[0].text == "Zorbamil helps us"
    assert (mentions(result), result.problems) == ([("Zorbamil", "Drug")], [])
    assert "BERT" in result.notes


def test_a_hash_and_an_id_start_a_document():
    body = written(lambda s, n, token, tag: f"{token},{tag}", " , \n")
    result = read_text(f"Word,Tag\n#9000101\n{body}#9000102\n{body}")
    assert [(d.id, d.sentences) for d in result.documents] == [("9000101", 3), ("9000102", 3)]
    assert (mentions(result), result.problems) == (2 * MENTIONS, [])


def test_columns_that_number_documents_and_sentences():
    result = read_text(written(lambda s, n, token, tag: f"doc{1 + s // 3}\t{s}\t{token}\t{tag}", ""))
    assert [(d.id, d.sentences) for d in result.documents] == [("doc1", 2), ("doc2", 1)]
    assert len(read_text(DIALECTS["number on each row"], sentence_column=0).documents) == 1


def test_one_mark_above_all_sentences_is_ambiguous():
    content = "-DOCSTART- -X- O O\n" + DIALECTS["Label Studio"]
    result = read_text(content)
    assert (len(result.documents), result.problems) == (1, [("one_document_mark", 2)])
    for choice, count in ((True, 3), (False, 1)):
        chosen = read_text(content, sentences_as_documents=choice)
        assert (len(chosen.documents), mentions(chosen), chosen.problems) == (count, MENTIONS, [])


def test_a_contraction_of_conllu_is_no_token():
    content = "1-2\tLeadgave" + "\t_" * 8 + "\n" + DIALECTS["CoNLL-U"]
    assert [document.text for document in read_text(content).documents] == TEXTS


@pytest.mark.parametrize("seed", range(40))
def test_random_tables_give_their_mentions(seed):
    rng = random.Random(seed)
    words = ["gout", ",", '"', ";", "#", "O", "B", "E-cadherin", "12", "3.5", "-", "|", "naïve", "of", "the"]
    labels = rng.sample(["Drug", "Cell line", "gene_name", "DNA-binding"], 2)
    is_numbered, out, texts, expected = rng.random() < 0.5, io.StringIO(), [], []
    table = csv.writer(out, delimiter=rng.choice(",;\t"), lineterminator=rng.choice(["\n", "\r\n"]))
    if rng.random() < 0.5:
        table.writerow(["sentence"] * is_numbered + ["token", "tag"])
    for number in range(12):
        rows = [("We", "O")]
        for _ in range(rng.randint(3, 8)):
            label, tokens = rng.choice([*labels, None, None, None]), rng.choices(words, k=rng.randint(1, 2))
            rows += [(t, f"{'I' if n else 'B'}-{label}" if label else "O") for n, t in enumerate(tokens)]
            expected += [(" ".join(tokens), label)] if label else []
        table.writerows([number, *row] if is_numbered else row for row in rows)
        table.writerows([] if is_numbered else [rng.choice([[], ["", ""]])])
        texts.append(" ".join(token for token, _ in rows))
    result = read_text(out.getvalue())
    assert [document.text for document in result.documents] == texts
    assert (mentions(result), result.problems) == (expected, [])
