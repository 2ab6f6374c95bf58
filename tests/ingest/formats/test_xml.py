import pytest

from ingest.formats.staged import load_files, refused

MENTIONS = [("Zinc", "Drug"), ("hay fever", "Disease"), ("gout", "Disease")]
FIRST, SECOND = (
    "<Drug>Zinc</Drug> eased <Disease>hay fever</Disease>.",
    "No <Disease>gout</Disease> &amp; <i>so</i> on.",
)


def retagged(text, start, end):
    for label in ("Drug", "Disease"):
        text = text.replace(f"<{label}>", start.format(label)).replace(f"</{label}>", end)
    return text


def each(document):
    return f"<set>{document.format(1, FIRST)}{document.format(2, SECOND)}</set>"


TWO = f'<doc id="d1">{FIRST}</doc>\n<doc id="d2">{SECOND}</doc>\n'
INLINE = {
    "a root": f'<?xml version="1.0"?>\n<corpus>{TWO}</corpus>',
    "no root": TWO,
    "a namespace": f'<set xmlns="urn:x">{TWO}</set>',
    "labels in attributes": retagged(f"<set>{TWO}</set>", '<ENAMEX TYPE="{}">', "</ENAMEX>"),
    "ids in elements": each("<Article><Id>d{}</Id><Year>1999</Year><Abstract>{}</Abstract></Article>"),
    "sentences": retagged(
        each('<article id="d{}"><abstract><sentence>{}</sentence></abstract></article>'),
        '<cons lex="x" sem="{}">',
        "</cons>",
    ),
}


@pytest.mark.parametrize("content", INLINE.values(), ids=INLINE)
def test_inline_layouts(content):
    loaded = load_files({"a.xml": content})
    assert (loaded.formats, loaded.mentions, loaded.problems) == (["inline-xml"], MENTIONS, [])
    assert loaded.column("text") == ["Zinc eased hay fever.", "No gout & so on."]
    assert loaded.column("document_id") == ["d1", "d2"]


def test_nested_tags_links_and_the_choice_of_tags():
    files = {
        "a.xml": '<doc><s>In <site id="UBERON:0002107">human <p>p53</p> cells</site></s><s>More.</s></doc>'
    }
    loaded = load_files(files)
    assert loaded.mentions == [("human p53 cells", "site", "UBERON:0002107"), ("p53", "p")]
    assert (loaded.column("document_id"), loaded.column("sentences")) == (["a"], [2])
    assert load_files(files, layer="p").mentions == [("p53", "p")]


def test_a_sentence_that_is_one_mention_and_tags_around_tokens():
    content = f"<doc><s>{FIRST}</s><s><Disease>Gout</Disease></s>"
    content += "<s><Gene><w>p</w> <w>53</w></Gene> <w>too</w></s></doc>"
    assert load_files({"a.xml": content}).mentions == [*MENTIONS[:2], ("Gout", "Disease"), ("p 53", "Gene")]


def test_a_title_that_is_one_mention_of_a_tag_seen_nowhere_else():
    content = f"<doc><title><Gene>p53</Gene></title><body>{FIRST}</body></doc>"
    assert load_files({"a.xml": content}).mentions == [("p53", "Gene"), *MENTIONS[:2]]


def test_bare_documents_count_beside_others():
    inline = load_files({"a.xml": f"<doc>{FIRST}</doc>", "b.xml": "<doc>None.</doc>"})
    assert inline.column("text") == ["Zinc eased hay fever.", "None."]
    offsets = load_files({"a.xml": ddi("d1"), "b.xml": '<document id="d2"/>'})
    assert (offsets.column("document_id"), offsets.problems) == (["d1", "d2"], ["no_text"])


def test_a_file_without_mentions_counts_beside_others():
    loaded = load_files(
        {"a.xml": f"<doc><text>{FIRST}</text></doc>", "b.xml": "<doc><text>None.</text></doc>"}
    )
    assert loaded.column("text") == ["Zinc eased hay fever.", "None."]


@pytest.mark.parametrize(
    "content",
    [
        "<article><article-meta/><p>See <named-content>this</named-content>.</p></article>",
        "<PubmedArticle><AbstractText>In <i>E. coli</i>.</AbstractText></PubmedArticle>",
        "<settings><name>gout</name></settings>",
    ],
)
def test_other_xml_is_no_corpus(content):
    assert "this is XML with the root" in refused({"a.xml": content})


def ddi(name, shift=0):
    return f"""<document id="{name}">
    <sentence id="s0" text="None here."/>
    <sentence id="s1" text="Zinc &amp; iron salts.">
        <entity id="e0" charOffset="0-{3 + shift};12-{16 + shift}" type="drug" text="Zinc salts"/>
        <entity id="e1" charOffset="7-{16 + shift}" type="group" text="iron salts"/>
        <pair e1="e0" e2="e1" ddi="false"/>
    </sentence></document>"""


@pytest.mark.parametrize("shift", [0, 1])
@pytest.mark.parametrize("is_one_file", [True, False])
def test_offsets_from_the_sentence_with_either_end(shift, is_one_file):
    a, b = ddi("d1", shift), ddi("d2", shift)
    loaded = load_files({"a.xml": f"<corpus>{a}{b}</corpus>"} if is_one_file else {"a.xml": a, "b.xml": b})
    spans = [
        (a["mention"], a["label"], a["span_start"], a["span_end"], a["fragments"]) for a in loaded.annotations
    ]
    assert spans == [("Zinc salts", "drug", 11, 28, 2), ("iron salts", "group", 18, 28, 1)] * 2
    assert (loaded.column("document_id"), loaded.column("sentences"), loaded.problems) == (
        ["d1", "d2"],
        [2, 2],
        [],
    )


def test_a_document_of_sentences_without_mentions():
    loaded = load_files({"a.xml": '<document id="d"><sentence id="s" text="None."/></document>'})
    assert (loaded.formats, loaded.column("text")) == (["offset-xml"], ["None."])


def test_tags_after_the_text():
    content = "<task><TEXT><![CDATA[\nZinc & gout]]></TEXT>"
    content += '<TAGS><DRUG id="P0" start="1" end="5" text="Zinc"/></TAGS></task>'
    loaded = load_files({"100-01.xml": content})
    assert (loaded.mentions, loaded.column("document_id"), loaded.problems) == (
        [("Zinc", "DRUG")],
        ["100-01"],
        [],
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (INLINE["a root"][:-9], "cut off"),
        (ddi("d")[:-20], "cut off"),
        (ddi("d", 3), "in no reading"),
        (ddi("d").replace('"7-16"', '"seven"'), "line 5: the <entity> has no offsets"),
        (f'<!DOCTYPE c [<!ENTITY x "y">]><c>{TWO}</c>', "never expanded"),
        (f"<c>{TWO}<doc>a {'<x>' * 300}b{'</x>' * 300}</doc></c>", "nested deeper"),
        (f"<c>{TWO}<extra>{FIRST}</extra></c>", "line 3: <extra> has tags in its text"),
    ],
)
def test_refusals(content, cause):
    assert cause in refused({"a.xml": content})
