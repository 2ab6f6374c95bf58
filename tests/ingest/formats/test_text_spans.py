import io
import json
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from ingest.formats.staged import folder, lines, load, load_files, refused

TEXT = "Zinc eased hay fever in Köln."
SPANS = [(0, 4, "Drug"), (11, 20, "Disease")]
MENTIONS = [("Zinc", "Drug"), ("hay fever", "Disease")]
TOKENS = ["Zinc", "eased", "hay", "fever", "in", "Köln", "."]


def objects(start="start", end="end", label="label", text=None, shift=0):
    return [
        {start: a, end: b + shift, label: kind, **({text: TEXT[a:b]} if text else {})} for a, b, kind in SPANS
    ]


def entry(spans, who=1, **more):
    values = ({"start": a, "end": b, "text": TEXT[a:b], "labels": [kind]} for a, b, kind in spans)
    result = [{"id": str(n), "type": "labels", "from_name": "ner", "value": v} for n, v in enumerate(values)]
    return {"completed_by": who, "result": result, **more}


def task(*entries, **more):
    return {
        "id": 7,
        "data": {"source": "a web page of a longer name", "body": TEXT},
        "annotations": entries,
        **more,
    }


RECORDS = {
    "prodigy": {"text": TEXT, "spans": objects(), "tokens": [{"text": "Zinc", "start": 0, "end": 4}]},
    "doccano": {"id": 1, "text": TEXT, "label": SPANS},
    "older doccano": {"id": 1, "text": TEXT, "labels": SPANS},
    "doccano with relations": {
        "text": TEXT,
        "entities": objects("start_offset", "end_offset"),
        "relations": [],
    },
    "spacy pair": [TEXT, {"entities": SPANS}],
    "spacy pairs beside classes": {"classes": ["Drug"], "annotations": [[TEXT, {"entities": SPANS}]]},
    "spacy doc": {"text": TEXT, "ents": objects(), "sents": [{"start": 0, "end": 29}]},
    "label studio": task(entry(SPANS), predictions=[entry(SPANS[:1])]),
    "label studio, minimal": {
        "text": TEXT,
        "annotation_id": 1,
        "label": [{**one, "labels": [one["labels"]]} for one in objects(label="labels", text="text")],
    },
    "gliner": {"tokenized_text": TOKENS, "ner": [[0, 0, "Drug"], [2, 3, "Disease"]]},
    "spert": {
        "tokens": TOKENS,
        "entities": [{"type": "Drug", "start": 0, "end": 1}, {"type": "Disease", "start": 2, "end": 4}],
    },
    "dygie": {
        "doc_key": "d",
        "sentences": [TOKENS[:2], TOKENS[2:]],
        "ner": [[[0, 0, "Drug"]], [[2, 3, "Disease"]]],
    },
    "pipeline": {"sentence": TEXT, "entities": objects(label="entity_group", text="word")},
    "end included": {"content": TEXT, "mentions": objects("begin", "end", "type", "mention", shift=-1)},
    "offset and length": {
        "text": TEXT,
        "entities": [{"offset": a, "length": b - a, "type": k} for a, b, k in SPANS],
    },
    "lists with mentions": {"text": TEXT, "entities": [[a, b, TEXT[a:b], kind] for a, b, kind in SPANS]},
    "columns of lists": {
        "text": TEXT,
        "spans": {"start": [0, 11], "end": [4, 20], "label": ["Drug", "Disease"]},
    },
    "offsets as text": {
        "text": TEXT,
        "spans": [{"start": str(a), "end": b + 0.0, "label": k} for a, b, k in SPANS],
    },
    "an unknown key": {"note": TEXT, "gold": objects()},
    "pubannotation": {
        "text": TEXT,
        "denotations": [{"span": {"begin": a, "end": b}, "obj": k} for a, b, k in SPANS],
    },
    "title and abstract": {
        "pmid": 8701013,
        "title": TEXT[:10],
        "abstract": TEXT[11:],
        "entities": objects(text="text"),
    },
}


@pytest.mark.parametrize("record", RECORDS.values(), ids=RECORDS)
@pytest.mark.parametrize("spell", [lambda r: lines(r, r), lambda r: json.dumps([r, r], indent=1)])
def test_layouts(record, spell):
    if "classes" in record and spell(record).startswith("["):
        spell = lambda record: json.dumps({**record, "annotations": record["annotations"] * 2})  # noqa: E731
    loaded = load_files({"a.json": spell(record)})
    assert (loaded.formats, loaded.mentions, loaded.problems) == (["text-spans"], MENTIONS * 2, [])


def test_parquet():
    pq.write_table(pa.Table.from_pylist([{"text": TEXT, "spans": objects()}]), stream := io.BytesIO())
    assert load_files({"a.parquet": stream.getvalue()}).mentions == MENTIONS
    assert "damaged" in refused({"a.parquet": stream.getvalue()[:-9]})


def test_links_and_fragments():
    spans = [
        {"start": 0, "end": 4, "label": "Drug", "mesh_id": ["D015032", "D015034"]},
        {"offsets": [[11, 14], [24, 28]], "label": "Odd", "cui": "CUI-less"},
    ]
    assert load_files({"a.json": lines({"text": TEXT, "entities": spans})}).mentions == [
        ("Zinc", "Drug", "MESH:D015032|MESH:D015034"),
        ("hay ... Köln", "Odd", "NIL"),
    ]


def test_pubannotation_with_tracks_attributes_and_a_chain():
    def denotation(name, start, end, said):
        return {"id": name, "span": {"begin": start, "end": end}, "obj": said}

    drugs = {
        "project": "drugs",
        "denotations": [denotation("T1", 0, 4, "Drug")],
        "attributes": [{"subj": "T1", "pred": "mesh_id", "obj": "D015032"}],
    }
    signs = {
        "project": "signs",
        "denotations": [denotation("T1", 11, 14, "_FRAGMENT"), denotation("T2", 15, 20, "HP:0003193")],
        "relations": [{"subj": "T2", "pred": "_lexicallyChainedTo", "obj": "T1"}],
    }
    files = {
        "a.json": lines({"sourcedb": "PubMed", "sourceid": "8701013", "text": TEXT, "tracks": [drugs, signs]})
    }
    loaded = load_files(files)
    assert loaded.mentions == [("Zinc", "Drug", "MESH:D015032"), ("hay ... fever", "HP", "HP:0003193")]
    assert loaded.column("pmid") == ["8701013"] and "--reader layer=" in loaded.said
    assert load_files(files, layer="drugs").mentions == loaded.mentions[:1]


def test_rejected_records_are_left_out_and_counted():
    records = [
        {"text": TEXT, "spans": objects(), "answer": answer} for answer in ("accept", "reject", "reject")
    ]
    loaded = load_files({"a.jsonl": lines(*records, {"text": "None.", "answer": "accept"})})
    assert (len(loaded.documents), loaded.mentions) == (2, MENTIONS)
    assert "Left out 2 records: the answer is 'reject'" in loaded.said
    assert "no document is left" in refused({"a.jsonl": lines(*records[1:])})


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(
            [task(entry([], "eve", was_cancelled=True), entry(SPANS, "ann"), entry(SPANS[:1], "bob"))]
        ),
        lines(
            *(
                {"text": TEXT, "spans": objects()[:n], "_annotator_id": who}
                for who, n in (("ann", 2), ("bob", 1))
            )
        ),
    ],
)
def test_one_annotator_counts_and_another_can_be_chosen(content):
    loaded = load_files({"a.json": content})
    assert loaded.mentions == MENTIONS and "ann, bob; choose one with --reader annotator=" in loaded.said
    assert load_files({"a.json": content}, annotator="bob").mentions == MENTIONS[:1]
    assert "The annotators are ann, bob" in refused({"a.json": content}, annotator="nobody")


def test_a_file_whose_task_nobody_annotated_does_not_stop_the_others():
    loaded = load_files({"1.json": json.dumps(task(entry(SPANS))), "2.json": json.dumps(task())})
    assert (loaded.mentions, loaded.problems) == (MENTIONS, ["records_left_out"])


@pytest.mark.parametrize("mention", [{}, {"text": "gout"}])
def test_offsets_that_count_an_emoji_as_two(mention):
    record = {
        "text": "😊😊 my gout is gone",
        "spans": [{"start": 8, "end": 12, "label": "Disease", **mention}],
    }
    (annotation,) = load_files({"a.json": lines(record)}).annotations
    assert (annotation["mention"], annotation["span_start"], annotation["is_aligned"]) == ("gout", 6, True)


def test_offsets_that_fit_no_reading_are_refused_with_what_was_tried():
    error = refused({"a.json": lines({"text": "Some " + TEXT, "spans": objects(text="text")})})
    assert "fit the texts in no reading" in error and "the end excluded: 0; " in error


def test_a_broken_span_is_refused_at_its_line():
    error = refused({"a.json": lines(RECORDS["doccano"], {"text": TEXT, "label": [["x", "y", "Drug"]]})})
    assert error.startswith("corpus/a.json, line 2: ") and "is no span" in error


def test_a_second_list_of_spans_is_named_and_can_be_chosen():
    files = {"a.json": lines({"text": TEXT, "predicted": objects()[:1], "spans": objects()})}
    assert load_files(files).mentions == MENTIONS and "not from `predicted`" in load_files(files).said
    assert load_files(files, fields={"spans": "predicted"}).mentions == MENTIONS[:1]


def test_an_extract_beside_a_corpus_is_passed_over_unless_it_is_a_split_of_its_own():
    pubtator = "1|t|Gout.\n1|a|\n1\t0\t4\tGout\tDisease\tD006073\n"
    files = {
        "train.txt": pubtator,
        "train.jsonl": lines(RECORDS["doccano"]),
        "x.jsonl": lines(RECORDS["gliner"]),
    }
    loaded = load_files(files)
    assert loaded.formats == ["pubtator"] and "Passed over 2 files in the format text-spans" in loaded.said
    mixed = folder({"train.txt": pubtator, "test.jsonl": lines(RECORDS["doccano"])}, "mixed")
    assert load(mixed).formats == ["pubtator", "text-spans"]


@pytest.mark.slow
def test_spacy(monkeypatch):
    tokens, vocab = pytest.importorskip("spacy.tokens"), pytest.importorskip("spacy.vocab")
    doc = tokens.Doc(vocab.Vocab(), TOKENS)
    doc.ents = [tokens.Span(doc, 0, 1, "Drug", kb_id="D015032"), tokens.Span(doc, 2, 4, "Disease")]
    doc.spans["sc"] = [tokens.Span(doc, 3, 4, "Sign")]
    content = tokens.DocBin(docs=[doc]).to_bytes()
    loaded = load_files({"a.spacy": content})
    assert loaded.mentions == [("Zinc", "Drug", "MESH:D015032"), MENTIONS[1]] and "groups sc" in loaded.said
    assert load_files({"a.spacy": content}, layer="sc").mentions == [("fever", "Sign")]
    assert "cut off" in refused({"a.spacy": content[:-20]})
    monkeypatch.setitem(sys.modules, "spacy.tokens", None)
    assert "corpusdx[spacy]" in refused({"a.spacy": content})


def test_spans_over_tokens_are_no_tags_though_their_values_are_as_many():
    loaded = load_files({"a.json": lines({"tokenized_text": TOKENS[:3], "ner": [[0, 0, "Drug"]]})})
    assert (loaded.formats, loaded.mentions) == (["text-spans"], MENTIONS[:1])


def test_numbered_labels_and_the_annotator_of_each_span():
    spans = [{"start_offset": 0, "end_offset": 4, "label": 1, "user": user} for user in (3, 4)]
    files = {"a.json": lines({"text": TEXT, "annotations": spans})}
    assert load_files(files).problems == ["reading", "records_left_out"]
    assert load_files(files, tag_names="None,Drug", annotator=4).mentions == MENTIONS[:1]


def test_unknown_keys_are_listed_and_can_be_named():
    files = {"a.json": lines({"satz": TEXT, "funde": objects("von", "bis", "art")})}
    assert "Its keys are 'satz, funde'" in refused(files)
    fields = {"start": "von", "end": "bis", "label": "art"}
    assert load(folder(files) / "a.json", format="text-spans", fields=fields).mentions == MENTIONS


def test_the_first_spans_may_come_late():
    records = [*({"text": f"None {n}."} for n in range(450)), RECORDS["end included"] | {"text": TEXT}]
    loaded = load_files({"a.jsonl": lines(*({"content": one["text"]} | one for one in records))})
    assert (len(loaded.documents), loaded.mentions, loaded.problems) == (451, MENTIONS, [])


def test_spans_in_text_without_spaces_are_not_stretched_to_the_next_comma():
    record = {"text": "痛风石，很大", "spans": [{"start": 0, "end": 2, "label": "Disease"}]}
    Path("zh.jsonl").write_text("".join(json.dumps({"id": n, **record}) + "\n" for n in range(40)))
    assert set(load("zh.jsonl").mentions) == {("痛风", "Disease")}
