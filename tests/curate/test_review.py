"""From `review` through a sheet that people edit to `write --fixes`."""

import csv
import json
import random
import shutil
import subprocess
from pathlib import Path

import openpyxl
import pytest

import corpusdx
from corpusdx import CorpusdxError
from corpusdx._decide import SCOPED_MARTS
from corpusdx._publish.review.sheet import EDITED, read_sheet, write_sheet
from support import cli, quick_build

BLANK = dict.fromkeys((*EDITED, "suggested_fix"), "")
RELINK = {**BLANK, "verdict": "edit", "new_link": "TOY:4"}


@pytest.fixture(scope="module")
def candidates(curated, tmp_path_factory):
    out = tmp_path_factory.mktemp("sheet") / "all.csv"
    return corpusdx.review("mine", out=out, count=0, warehouse=curated)["candidates"]


@pytest.fixture(scope="module")
def rows(candidates):
    """A candidate for each planted fault."""

    def first(document_id, **cells):
        wanted = {"document_id": document_id, **cells}.items()
        return next(row for row in candidates if wanted <= row.items())

    return {
        "link": first("007", link="TOY:2"),
        "bare": first("1E5", label=None, mention="gout"),
        "label": first("12345678901234567890", label="Chemical"),
        "cut": first("SEPT2", mention="hay itc"),
        "other_link": first("SEPT2", link="TOY:2"),
    }


def save(rows, name="sheet.csv", **dialect):
    encoding = dialect.pop("encoding", "utf-8")
    with Path(name).open("w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(key for row in rows for key in row)), **dialect)
        writer.writeheader()
        writer.writerows(rows)
    return name


def fixed(warehouse, sheet, bundle="mine", **options):
    return corpusdx.write(bundle, out="out", to="pubtator", fixes=sheet, warehouse=warehouse, **options)


def lines(folder):
    files = sorted(Path(folder).glob("*.pubtator"))
    return {
        tuple(line.rstrip("\t").split("\t"))
        for file in files
        for line in file.read_text("utf-8").splitlines()
        if line
    }


def verdicts(rows):
    return [
        rows["link"] | RELINK | {"new_mention": "Acute gout"},
        rows["bare"] | BLANK | {"verdict": "Accept", "new_label": "Disease", "new_link": "TOY:1"},
        rows["label"] | {"verdict": "remove"},
        rows["cut"] | BLANK | {"verdict": "yes", "new_end": rows["cut"]["span_end"] + 1},
        rows["other_link"] | {"verdict": "reject"},
    ]


def assert_just_those_changes(warehouse):
    before, after = lines(warehouse.parent / "mine"), lines("out")
    assert before - after == {
        ("007", "39", "43", "gout", "Disease", "TOY:2"),
        ("12345678901234567890", "15", "19", "gout", "Chemical", "TOY:1"),
        ("SEPT2", "47", "54", "hay itc", "Disease"),
    }
    assert after - before == {
        ("007", "33", "43", "Acute gout", "Disease", "TOY:4"),
        ("1E5", "41", "45", "gout", "Disease", "TOY:1"),
        ("SEPT2", "47", "55", "hay itch", "Disease"),
    }


@pytest.mark.parametrize("name", ["top.csv", "top.xlsx"])
def test_the_sheet_has_the_top_candidates(curated, candidates, rows, name):
    shown = cli("review", "mine", "--out", name, "-n", 3, "--warehouse", curated).out
    assert "-n 0 writes all" in shown
    read = read_sheet(Path(name))
    assert [(str(row.candidate), row.verdict, row.is_edited) for row in read] == [
        (row["candidate"], None, False) for row in candidates[:3]
    ]
    assert rows["link"]["concept"] == "miller's knee" and "Acute ⟦gout⟧" in rows["link"]["context"]
    answer = fixed(curated, name)
    assert [warning["kind"] for warning in answer["warnings"]] == ["no_verdicts"]
    assert lines("out") == lines(curated.parent / "mine")


def test_each_suggestion_can_be_accepted(curated, candidates):
    applied = {}
    for row in candidates:
        if row["suggested_fix"]:
            (fix,) = fixed(curated, save([row | {"verdict": "accept"}]))["fixes"]["applied"]
            new = fix["new"]
            applied[row["suggested_fix"]] = new and [new[key] for key in ("mention", "label", "link")]
    assert applied["remove"] is None
    assert applied["relink to TOY:1 (gout)"] == ["gout", "Disease", "TOY:1"]
    assert applied["add as Disease TOY:1 (gout)"] == ["gout", "Disease", "TOY:1"]
    assert applied["move to ⟦hay itch⟧"] == ["hay itch", "Disease", None]


def test_no_text_becomes_a_formula(rows):
    row = rows["link"] | {"context": "=1+1\x0b", "new_mention": "-itis"}
    write_sheet(Path("a.csv"), list(row), [row])
    write_sheet(Path("a.xlsx"), list(row), [row])
    assert ",'=1+1 ," in Path("a.csv").read_text("utf-8")
    assert "f" not in {cell.data_type for cell in openpyxl.load_workbook("a.xlsx").active[2]}
    assert [read_sheet(Path(name))[0].cells["new_mention"] for name in ("a.csv", "a.xlsx")] == ["-itis"] * 2


@pytest.mark.parametrize(
    "dialect", [{}, {"delimiter": ";", "encoding": "cp1252"}, {"delimiter": "\t", "encoding": "utf-16"}]
)
def test_a_sheet_as_it_is_saved_again_gives_the_accepted_changes(curated, rows, dialect):
    ids = {"007": 7, "1E5": "1,00E+05", "SEPT2": "02-Sep", "12345678901234567890": "1.23E+19"}
    saved = [
        {"My note": "two\nlines"} | row | {"document_id": ids[row["document_id"]]} for row in verdicts(rows)
    ]
    random.Random(0).shuffle(saved)
    answer = fixed(curated, save([*saved, {"My note": "done on Monday"}], **dialect))
    assert_just_those_changes(curated)
    log = json.loads(Path("out/manifest.json").read_text("utf-8"))["fixes"]
    assert log == answer["fixes"]
    assert sorted(fix["change"] for fix in log["applied"]) == ["added", "altered", "altered", "removed"]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_sheet_saved_by_libreoffice(curated, rows, tmp_path):
    write_sheet(Path("sheet.csv"), list(rows["link"]), verdicts(rows))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", "xlsx", "sheet.csv"], check=True)
    assert read_sheet(Path("sheet.xlsx"))[0].cells["document_id"] == "7"
    fixed(curated, "sheet.xlsx")
    assert_just_those_changes(curated)


def test_the_result_differs_by_the_fixes_and_takes_none_twice(curated, rows):
    cli(
        "write",
        "mine",
        "--out",
        "out",
        "--to",
        "brat",
        "--fixes",
        save(verdicts(rows)),
        "--warehouse",
        curated,
    )
    warehouse = shutil.copy(curated, "warehouse.duckdb")
    corpusdx.ingest_corpus("next", "out")
    quick_build(warehouse, *SCOPED_MARTS, "corpora", "findings", "input_files")
    changes = corpusdx.compare_releases("mine", "next")["annotations"]
    assert [changes[key] for key in ("added", "altered", "removed")] == [1, 2, 1]
    with pytest.raises(CorpusdxError) as refusal:
        corpusdx.write("next", out="again", to="brat", fixes="sheet.csv")
    assert [f"row {n}: the annotation" in str(refusal.value) for n in range(2, 7)] == [*[True] * 4, False]
    assert not Path("again").exists()


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ([RELINK, RELINK | {"new_link": "TOY:3"}], "row 3: it conflicts with row 2"),
        ([RELINK, {"verdict": "remove"}], "row 2: it conflicts with row 3"),
        ([RELINK, {"verdict": "reject"}], "only one rejects"),
        ([{"verdict": "maybe"}], "row 2: 'maybe' is no verdict"),
        ([RELINK | {"candidate": "12"}], "row 2: its cell `candidate`"),
        ([BLANK | {"verdict": "accept"}], "changes nothing"),
        ([{"verdict": "edit"}], "none of new_label"),
        ([RELINK | {"new_label": "Desease"}], "Did you mean 'Disease'"),
        ([RELINK | {"new_link": "12"}], "names no resource"),
        ([RELINK | {"new_mention": "cooks"}], "does not touch"),
        ([RELINK | {"new_end": 900}], "39-900 is no span"),
        ([RELINK | {"new_start": "x"}], "whole numbers"),
        ([RELINK | {"new_start": 3, "new_end": 7}], "annotated twice"),
        ([RELINK | {"label": "Chemical"}], "into new_label"),
        ([RELINK | {"link": "TOY:3"}], "into new_link"),
        ([RELINK | {"verdict": "accept", "suggested_fix": "remove"}], "accepts a removal"),
    ],
)
def test_a_bad_row_is_refused_and_nothing_is_written(curated, rows, edits, cause):
    with pytest.raises(CorpusdxError, match=cause):
        fixed(curated, save([rows["link"] | edit for edit in edits]))
    assert not Path("out").exists()


def test_rows_are_merged_and_those_not_applied_are_named(curated, rows):
    relabel = BLANK | {"verdict": "edit", "new_label": "Chemical"}
    sheet = [rows["link"] | RELINK, rows["link"] | relabel, rows["cut"] | relabel]
    answer = fixed(curated, save([*sheet, rows["label"] | {"new_link": "TOY:3"}]), "mine/train")
    assert lines("out") - lines(curated.parent / "mine") == {("007", "39", "43", "gout", "Chemical", "TOY:4")}
    assert [fix["rows"] for key in ("applied", "not_written") for fix in answer["fixes"][key]] == [
        [2, 3],
        [4],
    ]
    assert [row["kind"] for row in answer["warnings"]] == ["edits_without_verdict", "fixes_not_written"]
    for options, cause in (({"bundle": "shifted"}, "not in shifted"), ({"scope": "disease"}, "fixes first")):
        with pytest.raises(CorpusdxError, match=cause):
            fixed(curated, "sheet.csv", **options)


def test_rejected_candidates_do_not_return(curated, candidates):
    Path("corpusdx.yml").write_text("review: {rejected: notes/rejected.csv}")
    for row, added in ((candidates[0], 1), (candidates[2], 1), (candidates[0], 0)):
        assert fixed(curated, save([row | {"verdict": "reject"}]))["rejections"]["added"] == added
    answer = corpusdx.review("mine", out="next.csv", count=2, warehouse=curated)
    assert (answer["candidates"], answer["rejected"]) == ([candidates[1], candidates[3]], 2)
    for name in ("sheet.csv", "notes/rejected.csv"):
        before = Path(name).read_bytes()
        assert (
            "Nothing was written"
            in cli("review", "mine", "--out", name, "--warehouse", curated, status=2).err
        )
        assert Path(name).read_bytes() == before
