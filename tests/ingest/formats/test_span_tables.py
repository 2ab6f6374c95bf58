import csv
import io
from pathlib import Path

import duckdb
import pyarrow as pa
import pytest
from hypothesis import given, settings, strategies as st

import corpusdx
from corpusdx_ingest._files import fingerprint, with_companions
from ingest.formats.staged import folder, lines, load, load_files, refused

TEXTS = {
    "a101": 'Zinc eased "hay fever", not gout.',
    "b202": "Fatal β-thalassemia in Köln.",
    "c303": "None here.",
}
ROWS = [
    ("a101", 0, 4, "Drug", "D015032"),
    ("b202", 6, 19, "Disease", "D017086"),
    ("a101", 11, 22, "Disease", "D006255"),
    ("a101", 28, 32, "Disease", "D006073"),
]
LINKED = [(TEXTS[d][a:b], label, f"MESH:{link}") for d, a, b, label, link in sorted(ROWS)]
MENTIONS = [mention[:2] for mention in LINKED]
FILES = {f"txt/{name}.txt": text for name, text in TEXTS.items()}


def table(row, header="", rows=ROWS):
    """A row is a format string with the fields d, n, a, b, last, size, text, label and link."""
    fields = (
        {
            "d": d,
            "n": n,
            "a": a,
            "b": b,
            "last": b - 1,
            "size": b - a,
            "text": TEXTS[d][a:b],
            "label": k,
            "link": i,
        }
        for n, (d, a, b, k, i) in enumerate(rows, 1)
    )
    return "".join(line.replace(" ", "\t") + "\n" for line in filter(None, [header])) + "".join(
        row.replace(" ", "\t").format(**one) + "\n" for one in fields
    )


def as_csv(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def resaved(content, delimiter):
    return as_csv((line.split("\t") for line in content.splitlines()), delimiter)


NAMED = table("{d} T{n} {label} {a} {b} {text} {link}", "filename mark label off0 off1 span code")
TABLES = {
    "header": NAMED,
    "spans in a cell": table(
        "{d} {text} {label} {a}-{b} {link}", "document_id text entity_type spans UMLS_CUI"
    ),
    "file names": table(
        "{d}.txt {label} {a} {b} {text} {link}", "filename label start_span end_span text code"
    ),
    "length": table("{d} {a} {size} {text} {label} {link}", "doc_id offset length mention type concept_id"),
    "no mention": table("{d} {a} {b} {label} {link}", "note_id start end label concept_id"),
    "unknown names": table("{d} {a} {b} {text} {label} {link}", "Akte von bis Wortlaut Kategorie Begriff"),
    "no header": table("{d} {a} {b} {text} {label} {link}"),
    "no header, reordered": table("{n} {link} {d} {label} {text} {a} {last}"),
    "csv": resaved(NAMED, ","),
    "semicolons": "\ufeff" + resaved(NAMED, ";"),
    "spaces after commas": resaved(NAMED, ",").replace(",", ", "),
    "quoted tsv": resaved(NAMED, "\t"),
    "a title above": "Gold standard\n\n" + NAMED,
    "floats": table("{d} {label} {a}.0 {b}.0 {text} {link}", "filename label start end text code"),
    "records": lines(*({"doc_id": d, "start": a, "end": b, "label": k, "code": i} for d, a, b, k, i in ROWS)),
}


@pytest.mark.parametrize("content", TABLES.values(), ids=TABLES)
def test_layouts_of_the_spans(content):
    loaded = load_files({"spans.tsv": content, **FILES})
    assert (loaded.formats, loaded.mentions, loaded.problems) == (["span-table"], LINKED, [])
    assert dict(zip(loaded.column("document_id"), loaded.column("text"), strict=True)) == TEXTS


TEXT_TABLES = {
    "texts.tsv": "".join(f"{name}\t{text}\n" for name, text in TEXTS.items()),
    "notes.csv": as_csv([("note_id", "text"), *TEXTS.items()]),
    "docs.jsonl": lines(*({"id": name, "text": text} for name, text in TEXTS.items())),
    "texts-and-years.tsv": "".join(f"{name}\t{text}\t1999\t\n" for name, text in TEXTS.items()),
    "text.in": "".join(f"{name} {text}\n" for name, text in TEXTS.items()),
    "abstracts.tsv": "".join(name + "\t" + text.replace(" ", "\t", 1) + "\n" for name, text in TEXTS.items()),
}


@pytest.mark.parametrize("name", TEXT_TABLES)
def test_layouts_of_the_texts(name):
    path = folder({"spans.tsv": NAMED, name: TEXT_TABLES[name]})
    for loaded in (load(path), load(path / "spans.tsv")):
        assert (loaded.mentions, loaded.column("text"), loaded.problems) == (LINKED, list(TEXTS.values()), [])
    assert path / name in with_companions([path / "spans.tsv"])


def test_a_changed_text_is_a_changed_corpus():
    path = folder({"spans.tsv": NAMED, **FILES}) / "spans.tsv"
    before = fingerprint(with_companions([path]))
    folder({"txt/c303.txt": "Other."})
    assert fingerprint(with_companions([path])) != before


ABSTRACTS = "10200320\tZinc for gout.\tIt eased gout a little.\n10200321\tNo title.\tAnd no mention.\n"


@pytest.mark.parametrize(
    "entities",
    [
        "10200320\tT2\tDISEASE\t24\t28\tgout\n10200320\tT1\tCHEMICAL\t0\t4\tZinc\n",
        "10200320\tA\t9\t13\tgout\tDISEASE\n10200320\tT\t0\t4\tZinc\tCHEMICAL\n",
    ],
)
def test_titles_and_abstracts_in_a_folder_for_each_split(entities):
    files = {
        "abstracts.tsv": ABSTRACTS,
        "entities.tsv": entities,
        "relations.tsv": "10200320\tCURES\tArg1:T1\tArg2:T2\n",
    }
    loaded = load_files(
        {
            f"{split}/x_{split}_{name}": content.replace("102", digits)
            for split, digits in (("training", "102"), ("development", "103"))
            for name, content in files.items()
        }
    )
    assert [(a["split"], a["label"], a["span_start"]) for a in loaded.annotations] == [
        (split, *one) for split in ("dev", "train") for one in (("DISEASE", 24), ("CHEMICAL", 0))
    ]
    assert loaded.column("pmid") == ["10300320", "10300321", "10200320", "10200321"] and loaded.problems == []


def test_offsets_that_count_no_white_space_and_alternatives_beside_them():
    spans = "S1|9 16|hay fever\nS1|0 3|Zinc\nS2|0 2|a|b\n"
    files = {
        "x.in": "S1 Zinc eased hay fever.\nS2 a|b too\n",
        "GENE.eval": spans,
        "ALTGENE.eval": "S1|12 16|fever\n",
    }
    loaded = load_files(files)
    assert [(a["span_start"], a["span_end"]) for a in loaded.annotations] == [(11, 20), (0, 4), (0, 3)]
    assert loaded.problems == [] and "other than white space from 0, the end included" in loaded.said


def test_fragments_in_any_order_and_nil():
    spans = "document_id\ttext\tentity_type\tspans\tUMLS_CUI\na101\tZinc fever\tDISO\t16-21,0-4\tCUILESS\n"
    loaded = load_files({"spans.tsv": spans, "texts/a101.txt": TEXTS["a101"]})
    assert (loaded.mentions, loaded.problems) == ([("Zinc fever", "DISO", "NIL")], [])
    assert [(a["span_start"], a["span_end"], a["fragments"]) for a in loaded.annotations] == [(0, 21, 2)]


def test_a_list_for_each_text_and_an_empty_one():
    files = {"Annotations/101": '[11::22]\tHP_0003193 | "hay fever"\r\n', "Annotations/102": ""}
    loaded = load_files({**files, "Text/101": TEXTS["a101"], "Text/102": "In 2, 5, and, more."})
    assert (loaded.mentions, loaded.column("document_id")) == (
        [('"hay fever"', "HP", "HP:0003193")],
        ["101", "102"],
    )


def test_the_text_in_each_row():
    rows = [(TEXTS[d], a, b, TEXTS[d][a:b], label) for d, a, b, label, _ in ROWS] + [
        (TEXTS["c303"], *[""] * 4)
    ]
    loaded = load_files({"a.csv": as_csv([("text", "start", "end", "entity", "label"), *rows])})
    assert (loaded.mentions, loaded.column("text"), loaded.problems) == (MENTIONS, list(TEXTS.values()), [])


def test_splits_that_share_a_folder_of_texts_do_not_take_each_others():
    train, test = (
        table("{d} {a} {b} {text} {label}", rows=[r for r in ROWS if r[0] == d]) for d in ("a101", "b202")
    )
    loaded = load_files({"train.tsv": train, "test.tsv": test, **FILES})
    assert list(zip(loaded.column("split"), loaded.column("document_id"), strict=True)) == [
        ("test", "b202"),
        ("train", "a101"),
    ]
    assert loaded.problems == ["unannotated_texts"]


def test_tables_of_one_split_are_merged_and_a_copy_is_refused():
    drugs, diseases = (table("{d} {a} {b} {text} {label}", rows=rows) for rows in (ROWS[:1], ROWS[1:]))
    loaded = load_files({"a.tsv": drugs, "b.tsv": diseases, **FILES})
    assert (loaded.mentions, len(loaded.documents)) == (MENTIONS, 3)
    assert load_files({"a.tsv": diseases, "b.tsv": diseases}).problems == ["annotation_in_two_files"]
    assert "repeats 6 spans of corpus/a.tsv" in refused({"a.tsv": diseases, "b.tsv": diseases * 2})


def test_columns_and_the_end_can_be_given():
    files = {"spans.tsv": table("{d} {a} {last} {text} x{n} {label} other"), **FILES}
    assert load_files(files, fields={"label": 6, "identifier": "none"}).mentions == MENTIONS
    assert "has no column `kind`" in refused({"spans.tsv": NAMED}, fields={"label": "kind"})
    files = {"spans.tsv": table("{d} {a} {last} {label}", "file start end label")}
    assert load_files(files, end_included=True).mentions == MENTIONS


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"spans.tsv": NAMED}, "no file is named after 'a101'"),
        (
            {"spans.tsv": NAMED, **dict.fromkeys(FILES, "Another text, which is long enough.")},
            "in no reading",
        ),
        ({"spans.tsv": NAMED + "a101\tT9\tDrug\t0", **FILES}, "line 6: the file ends inside a line"),
    ],
)
def test_refusals(files, cause):
    assert cause in refused(files)


def test_a_row_without_offsets_or_without_a_text_is_an_error_with_its_line():
    loaded = load_files(
        {"spans.tsv": NAMED + "a101\tT8\tDrug\tx\t4\tZinc\t\nz9\tT9\tDrug\t0\t4\tZinc\t\n", **FILES}
    )
    errors = [(one["kind"], one["line"]) for one in loaded.findings if one["severity"] == "error"]
    assert (loaded.mentions, errors) == (LINKED, [("unreadable_line", 6), ("missing_text", 7)])


WORDS = st.lists(
    st.text("abcé日本😊\"',;|0", min_size=2, max_size=6).map("x{}".format), min_size=4, max_size=8
)


@settings(max_examples=15)
@given(
    st.lists(WORDS, min_size=1, max_size=3), st.sampled_from("\t,;"), st.booleans(), st.permutations(range(5))
)
def test_any_order_of_columns_is_read(tmp_path_factory, texts, delimiter, is_end_included, order):
    rows, expected = [], []
    for n, words in enumerate(texts):
        for at, word in enumerate(words):
            start = len(" ".join([*words[:at], ""]))
            rows.append((f"d{n}", start, start + len(word) - is_end_included, word, "Thing"))
            expected.append((word, start, True))
    header = ("filename", "start", "end", "span", "label")
    files = {f"txt/d{n}.txt": " ".join(words) for n, words in enumerate(texts)}
    files["spans.csv"] = as_csv(([row[at] for at in order] for row in [header, *rows]), delimiter)
    loaded = load(folder(files, tmp_path_factory.mktemp("corpus")))
    assert [(a["mention"], a["span_start"], a["is_aligned"]) for a in loaded.annotations] == expected


def test_plain_texts_are_read_only_when_asked_for():
    files = {**FILES, "README.txt": "About.", "more.csv": as_csv([("id", "text"), ("d4", "A fourth.")])}
    assert "found no corpus file" in refused(files)
    loaded = load_files(files, format="text")
    assert dict(zip(loaded.column("document_id"), loaded.column("text"), strict=True)) == {
        **TEXTS,
        "d4": "A fourth.",
    }
    assert "HTML page" in refused({"page.txt": "<!DOCTYPE html><html>Not found</html>"}, format="text")


def test_data_frames_and_arrow_tables():
    pandas = pytest.importorskip("pandas")
    spans = pandas.DataFrame(ROWS, columns=["document_id", "start", "end", "label", "code"])
    corpusdx.ingest_corpus("table", spans, texts=pa.table({"id": list(TEXTS), "text": list(TEXTS.values())}))
    nested = pandas.DataFrame({"text": ["Gout."], "label": [[(0, 4, "Disease")]]})
    tagged = pa.table({"tokens": [["Zinc"]], "ner_tags": [["B-Drug"]]})
    corpusdx.ingest_corpus("mixed", {"train": nested, "test": tagged})
    with duckdb.connect(Path("warehouse.duckdb")) as con:
        found = con.execute("select corpus, split, mention, label from raw.annotations").fetchall()
    expected = [("mixed", "train", "Gout", "Disease"), ("mixed", "test", "Zinc", "Drug")]
    assert sorted(found) == sorted(expected + [("table", "all", *mention) for mention in MENTIONS])


def test_a_text_that_looks_like_a_table_is_still_a_text():
    texts = {f"txt/n{n}.txt": "No finding." for n in range(5)} | {"txt/lab.txt": "Na\t135\t140\tblood\n"}
    loaded = load_files({"spans.tsv": NAMED, **FILES, **texts})
    assert (loaded.mentions, len(loaded.documents)) == (LINKED, 9)


def test_a_table_beside_brat_files_is_read_when_asked_for():
    files = {"spans.tsv": NAMED, **FILES, **{name.replace(".txt", ".ann"): "" for name in FILES}}
    assert load_files(files).formats == ["brat"]
    assert load_files(files, format="span-table").mentions == LINKED
