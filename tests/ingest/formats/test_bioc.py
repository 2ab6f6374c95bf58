import json

import pytest

from corpusdx_ingest._formats import _json_stream
from ingest.formats.reading import read_text, refusal


def infons(**values):
    return "".join(f'<infon key="{key}">{value}</infon>' for key, value in values.items())


def annotation(text, *spans, **more):
    locations = "".join(f'<location offset="{start}" length="{end - start}"/>' for start, end in spans)
    return f"<annotation>{infons(**{'type': 'Disease'} | more)}{locations}<text>{text}</text></annotation>"


def passage(offset, text, *inside, tag="passage"):
    return f"<{tag}><offset>{offset}</offset><text>{text}</text>{''.join(inside)}</{tag}>"


def collection(*documents):
    lines = (f"<document><id>d{n}</id>{inside}</document>\n" for n, inside in enumerate(documents, 1))
    return f"<collection>\n{''.join(lines)}</collection>"


def test_annotations_at_every_level():
    sentences = passage(6, "Lead colic.", annotation("colic", (11, 16)), tag="sentence") + passage(
        18, "Gout too.", tag="sentence"
    )
    result = read_text(
        collection(
            passage(0, "Rash.", annotation("Rash", (0, 4)))
            + passage(6, "", sentences, annotation("Gout", (18, 22)))
            + annotation("Lead", (6, 10))
            + annotation("Potters")
        )
    )
    (document,) = result.documents
    assert (document.text, document.sentences) == ("Rash. Lead colic. Gout too.", 2)
    assert [(p.start, p.end) for p in document.passages] == [(0, 5), (6, 27)]
    assert (result.mentions, result.problems) == (["Rash", "colic", "Gout", "Lead"], [])
    assert "indexing terms" in result.notes


def test_parts_of_a_composite_mention():
    result = read_text(
        collection(
            passage(
                0,
                "Hand and foot rash",
                annotation(
                    "Hand and foot rash", (0, 18), MESH="D000001|D000002", CompositeRole="CompositeMention"
                ),
                annotation("Hand rash", (14, 18), (0, 4), MESH="D000001", CompositeRole="IndividualMention"),
                annotation("", (0, 4), (9, 13), MESH="-1"),
            )
        )
    )
    assert result.mentions == ["Hand and foot rash", "Hand rash", "Hand ... foot"]
    assert [a.is_part for a in result.annotations] == [False, True, False]
    assert result.annotations[1].fragments == [(0, 4), (14, 18)]
    assert (result.links, result.problems) == (["MESH:D000001|MESH:D000002", "MESH:D000001", "NIL"], [])


@pytest.mark.parametrize(
    ("offset", "start", "text", "problems"),
    [
        (9, 14, "Rash.    Lead colic", []),
        (5, 10, "Rash.Lead colic", []),
        (6, 5, "Rash. Lead colic", ["offsets_repaired"]),
        (0, 5, "Rash. Lead colic", ["passage_moved"]),
        (3, 8, "Rash. Lead colic", ["passage_moved"]),
        (10**12, 10**12 + 5, "Rash. Lead colic", ["passage_moved"]),
        ("", 11, "Rash. Lead colic", []),
    ],
)
def test_where_passages_are_placed(offset, start, text, problems):
    second = passage(offset, "Lead colic", annotation("colic", (start, start + 5)))
    result = read_text(collection(passage(0, "Rash.") + second))
    assert (result.documents[0].text, result.spans) == (text, [(len(text) - 5, len(text))])
    assert [kind for kind, _ in result.problems] == problems


def test_passages_out_of_order():
    result = read_text(collection(passage(6, "Colic", annotation("Colic", (6, 11))) + passage(0, "Rash.")))
    assert (result.documents[0].text, result.spans, result.problems) == ("Rash. Colic", [(6, 11)], [])


def test_the_unit_of_earlier_documents_settles_a_doubt():
    shown = passage(0, "µµ rash", annotation("rash", (5, 9)))
    result = read_text(collection(shown, passage(0, "µµ gout", annotation("", (5, 9)))))
    assert (result.mentions, result.problems) == (["rash", "gout"], [])


def test_characters_are_reported_too():
    assert (
        "count characters" in read_text(collection(passage(0, "µµ rash", annotation("rash", (3, 7))))).notes
    )


def test_article_ids_are_not_taken_from_references():
    own = infons(type="front", year="2019", journal="J Kilns. 2019 Mar; 3(2)", **{"article-id_pmc": "55"})
    cited = infons(type="ref", year="1980", **{"article-id_pmid": "1", "pub-id_doi": "10.1/x"})
    first, second = read_text(
        collection(
            infons(figure="2a") + passage(0, "A", own) + passage(2, "B", cited), passage(0, "B", cited)
        )
    ).documents
    assert first.infons == {"figure": "2a", "pmcid": "PMC55", "year": "2019", "journal": "J Kilns"}
    assert second.infons == {}


def test_identifier_infons():
    content = collection(passage(0, "Rash", annotation("Rash", (0, 4), code="R21.0", kind="Sign")))
    unlinked = read_text(content)
    assert (unlinked.links, unlinked.problems) == ([None], [("identifiers_not_read", 2)])
    named = read_text(content, identifier_infon="code", label_infon="kind")
    assert (named.links, named.annotations[0].label) == (["LOCAL:R21.0"], "Sign")
    assert read_text(content, identifier_infon="cod").problems == [("no_identifier_infon", 2)]
    assert read_text(collection(passage(0, "Rash", annotation("Rash", (0, 4), OMIM="9001")))).links == [
        "OMIM:9001"
    ]


@pytest.mark.parametrize(
    ("given", "link"),
    [
        ({"type": "DNAMutation", "DNAMutation": "c|DEL|40|"}, "TMVAR:c|DEL|40|"),
        ({"type": "SNP", "SNP": "rs900"}, "DBSNP:rs900"),
        ({"type": "Species", "species": "9606"}, "NCBITAXON:9606"),
        ({"type": "Sign", "annotator": "a7", "xref": "D005076"}, "MESH:D005076"),
        ({"type": "Sign", "ontology term": "HP:0000988|HP:0000989"}, "HP:0000988|HP:0000989"),
        ({"type": "Sign", "annotator_id": "a17", "updated_at": "2020-01-02T03:04:05Z", "p": "0.93"}, None),
    ],
)
def test_identifiers_in_an_oddly_named_infon(given, link):
    result = read_text(collection(passage(0, "Rash", annotation("Rash", (0, 4), **given))))
    assert (result.links, result.problems) == ([link], [])
    assert ("Identifiers are taken from infons" in result.notes) == bool(link)


def test_labels_from_prefixes():
    kinds = ["NCBI gene:7001", "protein:Zq1,2|CHEBI:15365", "CVCL_0001", "other:thing"]
    result = read_text(
        collection(passage(0, "Zq", *(annotation("Zq", (0, 2), type=kind) for kind in kinds))),
        identifier_infon="type",
        label_by_prefix={"NCBI gene": "gene", "protein": "gene", "CHEBI": "chemical", "CVCL_": "cell_line"},
    )
    assert [a.label for a in result.annotations] == ["gene", "chemical", "cell_line"]
    assert result.problems == [("no_label_for_prefix", 2)]


def test_markup_comments_and_references_inside_a_text():
    result = read_text(collection(passage(0, "A<!-- c --> <i>&#946;</i><?p?>&amp;<![CDATA[<b]]>")))
    assert result.documents[0].text == "A β&<b"


def test_an_unknown_element_is_reported():
    assert read_text(collection(passage(0, "A", "<anotation/>"))).problems == [("unreadable_line", 2)]


@pytest.mark.parametrize("gap", ["", "\n  "])
def test_lines_of_a_long_file(gap):
    wrong = annotation("Gout", (0, 4)).replace("<annotation>", f"<annotation>{gap}")
    content = collection("\n" * 70000 + passage(0, "Rash", "\n" + wrong))
    assert read_text(content).problems == [("text_mismatch", 70003)]


def test_a_declared_encoding():
    content = '<?xml version="1.0" encoding="Shift_JIS"?>' + collection(passage(0, "肝炎"))
    assert read_text(content.encode("shift_jis")).documents[0].text == "肝炎"


def test_an_offset_that_is_no_number():
    error = refusal(collection(passage("one", "Rash")))
    assert (error.line, error.cause) == (2, "`offset` must be a whole number, not 'one'.")


def json_document(name, identifier):
    entry = {"infons": {"type": "Gene", "identifier": identifier, "valid": True}, "text": "Zq"}
    entry["locations"] = [{"offset": 0, "length": 2}]
    return {"id": name, "passages": [{"offset": 0, "text": "Zq rose.", "annotations": [entry]}]}


DOCUMENTS = [json_document(71, 7001), json_document("72", None)]


@pytest.mark.parametrize("block", [1, 7, 2**20])
@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"documents": DOCUMENTS, "version": 1.25e10}, indent=2),
        json.dumps({"PubTator3": DOCUMENTS}),
        json.dumps([{"source": "", "documents": [document]} for document in DOCUMENTS]),
        json.dumps(DOCUMENTS),
        "\n".join(map(json.dumps, DOCUMENTS)),
    ],
    ids=["collection", "pubtator3", "collections", "list", "lines"],
)
def test_json_shapes(content, block, monkeypatch):
    monkeypatch.setattr(_json_stream, "_BLOCK", block)
    result = read_text(content)
    assert ([d.id for d in result.documents], result.links) == (["71", "72"], ["NCBIGENE:7001", "NIL"])


@pytest.mark.parametrize(
    ("content", "line", "said"),
    [
        ('{"articles": [{"id": 1}]}', 1, "`documents`"),
        ('{"documents": []}', None, "no documents"),
        (json.dumps(DOCUMENTS[0]) + '\n\n{"error": "busy"}', 3, "`documents`"),
        (json.dumps(DOCUMENTS[0]) + "\n" + json.dumps(DOCUMENTS[1])[:-20], 2, "cut off"),
        (json.dumps({"documents": DOCUMENTS})[:-2], 1, "cut off"),
        (json.dumps(DOCUMENTS[0]).replace("locations", "spans"), 1, "`locations`"),
        ('{"id": 1, "passages": ["Rash"]}', 1, "`passages` must be a list of objects"),
        ('{"id": 1, "passages": [{"text": "\\ud835"}]}', 1, "surrogate"),
    ],
    ids=range(8),
)
def test_json_that_is_refused(content, line, said):
    error = refusal(content)
    assert error.line == line and said in error.cause


def test_entries_under_an_unknown_key_are_reported():
    assert "'mentions'" in read_text(json.dumps(DOCUMENTS).replace("annotations", "mentions")).notes


def test_a_filled_identifier_comes_before_a_null_or_blank_one():
    entries = [
        {
            "text": "Gout",
            "locations": [{"offset": 0, "length": 4}],
            "infons": {"identifier": one, "MESH": other},
        }
        for one, other in [(None, "D006073"), (" ", "D006073"), (None, ""), ("", "")]
    ]
    result = read_text(json.dumps({"passages": [{"offset": 0, "text": "Gout", "annotations": entries}]}))
    assert result.links == ["MESH:D006073", "MESH:D006073", "NIL", None]


def test_article_ids_in_other_spellings():
    ids = infons(pmid="PMID: 5", pmcid="pmc77.2", doi="https://doi.org/10.1000/A")
    (document,) = read_text(collection(ids + passage(0, "Gout."))).documents
    assert document.infons == {"pmid": "5", "pmcid": "PMC77", "doi": "10.1000/a"}
