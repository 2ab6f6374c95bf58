"""Which documents the page holds."""

import json

from hypothesis import given, strategies as st
from lxml import html

import corpusdx
from corpusdx._publish import texts
from corpusdx._publish.texts import Pointer, stretches


def documents_of(report):
    return json.loads(html.parse(report).xpath("//*[@id='data']/text()")[0])["documents"]


def test_only_the_documents_that_rows_point_to_and_none_without_text(invented, report_of):
    warehouse = invented("telling")
    sql = """
        select cast(document_key as varchar) as key, text from document_texts
        where document_key in (
            select document_key from audit_candidates union select document_key from leaked_documents
            union select document_key from system_outcomes where outcome <> 'correct'
        )
    """
    wanted = {row["key"]: [[0, row["text"]]] for row in corpusdx.query(sql, warehouse=warehouse)}
    assert {key: held["pieces"] for key, held in documents_of(report_of(warehouse)).items()} == wanted
    assert 0 < len(wanted) < len(corpusdx.query("from documents", warehouse=warehouse))
    assert documents_of(report_of(warehouse, False)) == {}


def test_a_text_without_room_is_named_with_its_query(invented, read, monkeypatch, tmp_path):
    monkeypatch.setattr(texts, "ROOM", 0)
    warehouse = invented("telling")
    reader = read(warehouse, None)
    reader.address = corpusdx.report(tmp_path / "r.html", warehouse=warehouse).as_uri()
    reader.go("view=audit&panel=candidates&pick.corpus=ward").click(
        "#candidates .open-text:text-is('99000104')"
    )
    sql = reader.page.text_content("dialog code").split('"')[1]
    assert corpusdx.query(sql, warehouse=warehouse)[0]["text"].endswith("and dents stay.")


def test_of_a_long_document_the_stretch_around_the_row_comes_first():
    pointers = [Pointer(1, "long", 20_300), Pointer(2, "short", 5)]
    lengths = {"long": 50_000, "short": 900}
    assert stretches(pointers, lengths, 4_000) == {"long": {(19_500, 21_500)}, "short": {(0, 900)}}
    assert stretches(pointers, lengths, 51_000) == {"long": {(0, 50_000)}, "short": {(0, 900)}}


@given(
    st.lists(st.tuples(st.sampled_from("abc"), st.integers(0, 30_000)), max_size=12),
    st.fixed_dictionaries({key: st.integers(0, 20_000) for key in "abc"}),
    st.integers(0, 70_000),
)
def test_the_room_is_kept_and_with_enough_all_is_whole(places, lengths, room):
    pointers = [Pointer(at, *place) for at, place in enumerate(places)]
    held = stretches(pointers, lengths, room)
    assert sum(end - start for parts in held.values() for start, end in parts) <= room
    assert all(0 <= start <= end <= lengths[key] for key, parts in held.items() for start, end in parts)
    assert stretches(pointers, lengths, 100_000) == {key: {(0, lengths[key])} for key, _ in places}
