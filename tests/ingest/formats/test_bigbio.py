import json

from ingest.formats.reading import read_text, refusal

PASSAGE = {"type": "title", "text": ["Hand and foot rash"], "offsets": [[0, 18]]}


def row(*entities, **fields):
    return (
        json.dumps({"id": "0", "document_id": "71", "passages": [PASSAGE], "entities": entities} | fields)
        + "\n"
    )


def entity(*normalized):
    return {
        "type": "Sign",
        "text": ["rash", "Hand"],
        "offsets": [[14, 18], [0, 4]],
        "normalized": [{"db_name": name, "db_id": key} for name, key in normalized],
    }


def test_fragments_and_identifiers():
    result = read_text(
        row(
            entity(("mesh", "D000001"), ("mesh", "OMIM:9001"), ("NCBIGene", 7001)),
            entity(("MESH", "-1")),
            entity(),
            entity(("tmVar", "p|SUB|A|1|V"), ("dbSNP", "900")),
            relations=[{}],
        ),
        join_repeats=False,
    )
    assert (result.mentions[0], result.spans[:2], result.problems) == (
        "Hand ... rash",
        [(0, 4), (14, 18)],
        [],
    )
    assert result.links == [
        "MESH:D000001|OMIM:9001|NCBIGENE:7001",
        "NIL",
        None,
        '"TMVAR:p|SUB|A|1|V"|DBSNP:rs900',
    ]
    assert "Relations" in result.notes


def test_lists_stored_as_columns():
    columns = {key: [value] for key, value in PASSAGE.items()}
    assert read_text(row(passages=columns)).documents[0].text == "Hand and foot rash"


def test_a_running_number_is_no_id():
    documents = read_text(row() + row(document_id="0") + row(document_id="NULL")).documents
    assert [document.has_own_id for document in documents] == [True, False, False]


def test_a_variant_is_one_identifier_under_any_database():
    result = read_text(
        row(
            entity(("custom", "p|SUB|A|1|V")),
            entity(("dbSNP", "p|SUB|A|1|V"), ("NCBI Gene", "7001"), ("dbSNP", "900")),
            entity(("custom", "p.A1V")),
        ),
        join_repeats=False,
    )
    assert result.links == ["TMVAR:p|SUB|A|1|V", '"TMVAR:p|SUB|A|1|V"|DBSNP:rs900', "HGVS:p.A1V"]


def test_another_schema_is_refused():
    error = refusal(row() + '{"document_id": "72", "question": "Why?"}')
    assert error.line == 2 and "`passages`" in error.cause


def test_offsets_of_the_wrong_shape_are_refused():
    assert "[start, end]" in refusal(row(entity() | {"offsets": [[1, 2, 3]]})).cause


def test_an_entity_without_offsets_is_refused():
    assert "`offsets`" in refusal(row({"type": "Sign", "text": ["rash"], "start": 14})).cause


def test_a_mention_repeated_for_each_identifier_is_one():
    one, other = entity(("MESH", "D000001")), entity(("MESH", "D000002"))
    result = read_text(row(one, other | {"type": "Site"}, other, one))
    assert [a.label for a in result.annotations] == ["Sign", "Site", "Sign"]
    # The last entry is a true duplicate.
    assert result.links == ["MESH:D000001|MESH:D000002", "MESH:D000002", "MESH:D000001"]
    assert "2 entries that differ only in their identifiers are joined into 1" in result.notes


def test_an_offset_of_minus_one_is_no_place():
    passages = [PASSAGE | {"offsets": [[-1, -1]]}, {"text": ["It eased."], "offsets": [[-1, -1]]}]
    result = read_text(
        row(entity(), {"type": "Topic", "text": ["skin"], "offsets": [[-1, -1]]}, passages=passages)
    )
    assert result.documents[0].text == "Hand and foot rash It eased."
    assert (result.mentions, result.problems) == (["Hand ... rash"], [])
    assert "indexing terms" in result.notes


def test_a_row_without_text_is_named():
    result = read_text(row() + row(document_id="72", passages=[PASSAGE | {"text": [""]}]))
    assert (len(result.documents), result.problems) == (2, [("no_text", 2)])
    assert result.findings[-1].document_id == "72"
