"""Invented warehouses that try the report's limits."""

import re
from pathlib import Path

import duckdb

from support import cli, pubtator, quick_build
from support.loading import write
from support.terminologies import DESCRIPTORS, JARS, descriptors, obo

SECRET = "zqx"
"""Every word of the awkward corpora's text holds this."""
FOLDER = "private home"
CORPUS = "o'k <b>&_%"
LABEL = "</script><img src=x onerror=alert(1)>"
MENTIONS = ("</script><!--zqx", "=zqx(1,2)", '@zqx"q', "zqx_50%&#$^~{}\\", "*zqx*`α`", "{{zqx}}")


def _awkward_text(*numbers):
    marks = [f"[{mention}|{LABEL}|JAR:{2 + n % 2}]" for n, mention in enumerate(MENTIONS * 2)]
    marks += [f"[{MENTIONS[1]}|__proto__|JAR:6]", "[zqxgfp|constructor|protein:zqxgfp]", "zqxgfp"]
    marks += ["[zqxa|Disease|JAR:zqx]", "[zqxb|Disease|D900003]", "[zqxc|Disease|D900001]"]
    many = " ".join(f"[zqx{n}|Disease|JAR:4]" for n in range(30))
    return pubtator([(99000000 + number, f"zqxtitle {' '.join(marks)}\n{many}") for number in numbers])


def awkward(path):
    """Markup and formulas in names, labels and mentions; findings; two releases of an ontology; MeSH."""
    root = path.parent / FOLDER
    mismatch = (
        "\n7|t|zqxone zqxtwo\n7|a|zqxthree\n7\t0\t6\tzqxsix\tDisease\tJAR:2\n7\t90\t99\tzqxfar\tDisease\t\n"
    )
    write(
        {
            "a/train.txt": _awkward_text(1, 2, 2) + mismatch,
            "a/test.txt": _awkward_text(2, 3),
            "a/notes/LICENSE": "Free to use.\n",
            "b/all.txt": pubtator({99000002: "[zqxa|Disease] zqxb\nzqxc"}),
            "old.obo": obo({**JARS, "JAR:2": {"name": "cap ailment", "is_a": "JAR:1"}}, "2025-01-01"),
            "new.obo": obo(JARS),
            "desc.xml": descriptors(DESCRIPTORS),
            "articles.csv": "pmid,year,journal\n99000001,2001,=Jars & <i>Lids</i>\n99000002,2004,Rims\n",
        },
        root,
    )
    for arguments in (
        ("corpus", CORPUS, root / "a"),
        ("corpus", "constructor", root / "b"),
        ("terminology", "jars-old", root / "old.obo"),
        ("terminology", "jars", root / "new.obo"),
        ("terminology", "mesh", root / "desc.xml"),
        ("metadata", root / "articles.csv"),
    ):
        cli("ingest", *arguments, "--warehouse", path)
    quick_build(path)


def lone(path):
    """One corpus, with one split and no links."""
    write({"notes.txt": pubtator({1: "[Gout|Disease] hurts\nIt eased."})}, path.parent)
    cli("ingest", "corpus", "notes", path.parent / "notes.txt", "--warehouse", path)
    quick_build(path)


def many_splits(path):
    """A corpus of 12 splits that all share a document, and a corpus of three that shares it too.

    `site8` and `site9` have a second one in common.
    """
    common, second = {1: "[Gout|Disease|D006073] in all\nIt eased."}, {2: "[Flu|Disease] in two\nIt passed."}
    names = ["train", "dev", "test"]
    for corpus, splits in (("few", names), ("many", [*names, *(f"site{n}" for n in range(1, 10))])):
        for number, split in enumerate(splits):
            own = {f"{corpus}{number}": f"[{corpus}{number}|Disease|D00000{number % 3}] alone\nIn {split}."}
            documents = common | own | (second if split in ("site8", "site9") else {})
            write({f"{corpus}/{split}.txt": pubtator(documents)}, path.parent)
        files = (f"{split}={path.parent / corpus / split}.txt" for split in splits)
        cli("ingest", "corpus", corpus, *files, "--warehouse", path)
    quick_build(path)


def crowded(path):
    """Thirty corpora, each of which shares a document with the next."""
    write({"jars.obo": obo(JARS)}, path.parent)
    cli("ingest", "terminology", "jars", path.parent / "jars.obo", "--warehouse", path)
    for n in range(30):
        name = f"corpus-{n:02}" + "-with-a-rather-long-name" * (n == 7)
        folder = Path(path.parent, name)
        for split, ids in (("train", (3 * n, 3 * n + 1)), ("test", (3 * n + 2, 3 * n + 3))):
            marks = [f"[w{k * k % (3 + n)}|Disease|JAR:{2 + k % (2 + n % 3)}]" for k in range(4 + n)]
            texts = {99000100 + i: f"Case {i}\n" + f" in {i} ".join(marks[i % 3 :]) for i in ids}
            write({f"{split}.txt": pubtator(texts)}, folder)
        cli("ingest", "corpus", name, folder, "--warehouse", path)
    quick_build(path)


SHARED = "the lids of the jars were lost in spring"
SENSES = 34
UNSEEN = 40


def telling(path):
    """Two corpora with more of each thing than a short list holds, and a table of the user's own.

    The system `keen` finds all of `ward/test`, and `shy` misses the mentions that start with `new`.
    Of `ward`'s test split, 24 documents are in `lab`: 8 in its train, 8 in its test and 8 in both. Only train
    uses the branch C02. Two documents have a year and a journal: 7% of `ward`, and 13% of `lab`.
    """

    def plain(*numbers):
        return {
            99000000 + n: f"Case {n}\nA [chip|Disease|D900007] {n} in {n * 7} of {n * 11}." for n in numbers
        }

    senses = " ".join(f"[cap|Disease|D8000{n:02}]" for n in range(SENSES))
    train = {
        99000101: f"Senses\n{senses}",
        99000102: "Rims\n[rim rot|Disease|D900002] [zinc|Chemical|D900010]",
        99000103: f"Early\nWe saw that {SHARED} again.",
        99000104: "𝛂 😀 [dents|Disease|D900007] came\n[dents|Disease|D900007] and dents stay.",
    }
    unseen = " ".join(f"[new{n}|Disease|{'D900007' if n % 2 else 'D900001'}]" for n in range(UNSEEN))
    test = plain(*range(24)) | {
        99000201: f"Unseen\n{unseen} [dents|Disease|D900007] [dents|Disease|D900007]",
        99000202: f"😀 Late\nHere {SHARED.upper()}, too.",
    }
    files = {
        "ward/train.txt": pubtator(train),
        "ward/test.txt": pubtator(test),
        "lab/train.txt": pubtator(plain(*range(16))),
        "lab/test.txt": pubtator(plain(*range(8, 24))),
        "desc.xml": descriptors(DESCRIPTORS | {"D900010": ("Metals", "D01")}),
        "articles.csv": "pmid,year,journal\n99000008,2001,Journal of Cancer\n99000009,2002,Rims\n",
    }
    write(files, path.parent)
    for name in ("ward", "lab"):
        cli("ingest", "corpus", name, path.parent / name, "--warehouse", path)
    cli("ingest", "terminology", "mesh", path.parent / "desc.xml", "--warehouse", path)
    cli("ingest", "metadata", path.parent / "articles.csv", "--warehouse", path)
    shy = {number: re.sub(r"\[(new\d+)[^]]*]", r"\1", text) for number, text in test.items()}
    for name, found in (("keen", test), ("shy", shy)):
        write({f"{name}.txt": pubtator(found)}, path.parent)
        cli("ingest", "system", name, "ward/test", path.parent / f"{name}.txt", "--warehouse", path)
    quick_build(path)
    write({"web.txt": f"Late. Here {SHARED}, too. {' '.join(f'new{n}' for n in range(UNSEEN))}"}, path.parent)
    cli("check", "ward", "--trained-on-text", path.parent / "web.txt", "--warehouse", path, status=1)
    with duckdb.connect(path) as con:
        con.execute("""
            create table per_token as
            select bundle, scope, annotations / tokens as rate, 'nan'::double as odd, ['=zqx'] as name
            from corpus_summary
        """)
        con.execute("""
            insert into raw.models
            select * replace ('per_token' as model, 'custom' as family)
            from raw.models where model = 'corpus_summary'
        """)
