import pytest

from ingest.formats.reading import read_text, refusal

TOKENS = ["Lead", "tin", "gave", "foot", "rash", ",", "#", "Gout"]
TAGS = {
    "IOB1": "I-Drug B-Drug O I-Sign I-Sign O O I-Sign",
    "IOB2": "B-Drug B-Drug O B-Sign I-Sign O O B-Sign",
    "BIOES": "S-Drug S-Drug O B-Sign E-Sign O O S-Sign",
    "BILOU": "U-Drug U-Drug O B-Sign L-Sign O O U-Sign",
}
MENTIONS = ["Lead", "tin", "foot rash", "Gout"]


def lines(shape="{token}\t{tag}", scheme="IOB2"):
    pairs = enumerate(zip(TOKENS, TAGS[scheme].split(), strict=True), 1)
    return "".join(shape.format(n=n, token=token, tag=tag) + "\n" for n, (token, tag) in pairs)


@pytest.mark.parametrize("scheme", TAGS)
@pytest.mark.parametrize(
    "shape",
    [
        "{token}\t{tag}",
        "{token}   NN {tag} ",
        "{token},{tag}",
        '"{token}";"{tag}"',
        '"{token}"\t"{tag}"',
        "{token}|{tag}",
        "{tag}\t{token}",
        "{n}\t{token}\t{tag}\t_",
        "doc7\t{n}\t{token}\t{tag}\t\t",
    ],
)
def test_schemes_and_columns(shape, scheme):
    result = read_text(lines(shape, scheme))
    assert [document.text for document in result.documents] == [" ".join(TOKENS)]
    assert (result.mentions, result.problems) == (MENTIONS, [])
    assert scheme.replace("BILOU", "BIOES") in result.notes


@pytest.mark.parametrize(
    ("mark", "name"),
    [
        ("-DOCSTART-\tO", None),
        ("-DOCSTART- -X- -X- O", None),
        ("###MEDLINE:71", "71"),
        ("# newdoc id = n1", "n1"),
        ("# newdoc_id = case 1 ", "case 1"),
    ],
)
def test_documents(mark, name):
    documents = read_text(f"{mark}\n\n{lines()}\n\n{lines()}{mark}\n{lines()}").documents
    assert [(d.sentences, d.is_sentence, d.has_own_id) for d in documents] == [
        (n, False, bool(name)) for n in (2, 1)
    ]
    assert [d.id for d in documents] == [name or "input:1", name or "input:2"]


def test_a_document_named_above_each_sentence_is_one():
    documents = read_text("".join(f"# doc_id = {name}\n{lines()}\n" for name in "aab")).documents
    assert [(d.id, d.sentences) for d in documents] == [("a", 2), ("b", 1)]


def test_a_mark_far_down_still_makes_documents():
    documents = read_text(f"{lines()}\n" * 2000 + "-DOCSTART-\n" + lines()).documents
    assert [document.sentences for document in documents] == [2000, 1]


def test_without_marks_a_sentence_is_a_document():
    result = read_text(f"word,tag\n{lines('{token},{tag}')},\n# a remark\n{lines('{token},{tag}')}")
    assert [(d.is_sentence, d.has_own_id, d.line) for d in result.documents] == [
        (True, False, 2),
        (True, False, 12),
    ]
    assert "each sentence counts as one" in result.notes and result.problems == []


def test_invalid_tags_start_a_mention_and_are_reported():
    content = "A\tO\nfoot\tI-Sign\nrash\tI-Sign\ntin\tB-Drug\nitch\tI-Sign\n\nGout\tI-Sign\n"
    result = read_text(content)
    assert result.mentions == ["foot rash", "tin", "itch", "Gout"]
    assert result.problems == [("invalid_tag", line) for line in (2, 5, 7)]
    assert read_text(content, tag_scheme="iob1").problems == []


def test_a_bioes_mention_without_its_end():
    result = read_text(lines(scheme="BIOES").replace("E-Sign", "I-Sign"))
    assert (result.mentions, result.problems) == (MENTIONS, [("invalid_tag", 4)])


def test_tokens_with_a_space_and_tags_without_a_label():
    result = read_text("St Vitus B\ndance I\nis O\nrare O\n")
    assert [(a.text, a.label) for a in result.annotations] == [("St Vitus dance", "Entity")]


def test_several_tag_columns():
    content = "Lead\tB-NP\tB-Drug\nglaze\tI-NP\tO\n.\tO\tO\n"
    assert (read_text(content).mentions, read_text(content).problems) == (
        ["Lead"],
        [("several_tag_columns", 1)],
    )
    chosen = read_text(content, tag_column=2)
    assert (chosen.mentions, chosen.problems) == (["Lead glaze"], [])
    assert "tag_column" in refusal(content, tag_column=7).cause


def test_a_line_without_a_tag():
    assert read_text(lines() + "stray\n" + lines()).problems == [("unreadable_line", 9)]


def test_a_first_line_that_is_no_header():
    assert read_text("Gout\tDisease\n" + lines()).problems == [("unreadable_line", 1)]


@pytest.mark.parametrize("tail", ["itch", "itch\t", "itch\tB", "itch\tB-", "itch\tB-Si"])
def test_cut_off(tail):
    assert refusal(lines() + tail).line == 9
