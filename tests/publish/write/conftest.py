import json
import random
import shutil

import pytest

import corpusdx
from support import pubtator, quick_build
from support.loading import write
from support.round_trip import MARTS


def words(first, last):
    return " ".join(f"w{number}" for number in range(first, last))


AILMENTS = {
    "train.txt": pubtator(
        [
            ("99000001", f"[Gout|Disease|D006073] in cooks.\n{words(0, 20)} [zinc|Trace metal|D015032]"),
            ("99000002", f"[Ague|Disease|D008288] in marshes.\n{words(20, 40)}"),
            ("99000002", f"[Ague|Disease|D008288] in marshes.\n{words(20, 40)}"),
            ("99000003", f"Leaked [hay itch|Disease|-1].\n{words(40, 60)}"),
        ]
    )
    + "99000003\tCID\tD015032\tD006073\n",
    "test.txt": pubtator(
        {
            "99000004": f"Leaked [hay itch|Disease|-1].\n{words(40, 60)}",
            "99000005": f"[gout|Disease|D006073], [Podagra|Disease|D006073]\n[podagra|Disease|D006073] "
            f"[croup|Disease|D003440] [croup|Disease|D003441|-1] {words(60, 80)}",
        }
    ),
}
# In the chain each text is like its neighbours only.
GENES = {
    "train.txt": pubtator(
        [
            ("99000005", f"gout, Podagra\n[podagra|Gene|7157] croup croup {words(60, 80)}"),
            ("99000006", f"[TP53|Gene|7157(Tax:9606)] again.\n{words(80, 100)}"),
            *((f"chain{n}", f"Link\n{words(200 + 15 * n, 250 + 15 * n)}") for n in range(4)),
            ("twice", f"One\n{words(400, 420)}"),
            ("twice", f"Other\n{words(420, 440)}"),
        ]
    )
}

_PIECES = (
    *(
        "gout",
        "IL-2",
        "Na+",
        "β2",
        "café",
        "cafe\u0301",
        "痛風",
        "がん",
        "рак",
        "سرطان",
        "मधुमेह",
        "มะเร็ง",
        "𝛼",
        "🧬",
    ),
    *("<b>", "&amp;", '"', "'", "|", "|t|", "#", "\\", ".", ",", "-DOCSTART-", "O", "B-X", "=1+1", "]]>"),
)
_GAPS = (*" " * 12, "", "", "  ", "\n", "\t", "\r\n", "\xa0", "\u2028", "\x0c", "\x85", ". ")
_LABELS = ("Disease", "Gene or protein", "疾患", 'a"b', "B-cell", "O")
_LINKS = (
    *(None, None, "D006073", "-1", "D003638+D006042", "D006073|-1|OMIM:114480", "D008288|D006073", "42"),
    *("(skos:exact)CL:0000084;(skos:related)CL:0000236,CL:0000542", "p|SUB|V|600|E", "protein:Na+, K+ pump"),
    *("tmVar:p|SUB|V|600|E;VariantGroup:0;RS#:113488022", "gene:a b|gene:c", "7157(Tax:9606)"),
)
_IDS = (
    "d{}",
    "9900{:04}",
    "a/b {}",
    "文書{}",
    "#{}",
    "x|{}",
    "same",
    "Same",
    "con",
    "test{}",
    "." + "é" * 150,
)


def random_document(rng, number):
    """A BioC document with awkward text, and spans that nest, cut words or are discontinuous."""
    passages, offset = [], 0
    for kind in rng.choice([[None], ["title", "abstract"], ["front", "caption", "paragraph"]]):
        text, edges = "", []
        for _ in range(rng.randint(1, 12)):
            text += rng.choice(_GAPS) * bool(text)
            edges.append((len(text), len(text := text + rng.choice(_PIECES))))
        annotations = []
        for _ in range(rng.randint(0, 4)):
            first, last = sorted(rng.choices(edges, k=2))
            spans = [(first[0], last[1])]
            if first[1] < last[0] and rng.random() < 0.2:
                spans = [first, last]
            elif first[1] - first[0] > 1 and rng.random() < 0.2:
                spans = [(first[0] + 1, last[1])]
            infons = {"type": rng.choice(_LABELS), "identifier": rng.choice(_LINKS) or ""}
            infons |= {"CompositeRole": "IndividualMention"} if rng.random() < 0.1 else {}
            annotations.append(
                {
                    "infons": infons,
                    "text": " ... ".join(text[start:end] for start, end in spans),
                    "locations": [{"offset": offset + start, "length": end - start} for start, end in spans],
                }
            )
        passages.append(
            {"offset": offset, "infons": {"type": kind}, "text": text, "annotations": annotations}
        )
        offset += len(text) + rng.choice([0, 1, 1, 2])
    infons = rng.choice([{}, {"pmid": str(99100000 + number), "year": "2020", "journal": "Gout & Co"}])
    return {"id": rng.choice(_IDS).format(number), "infons": infons, "passages": passages}


@pytest.fixture(scope="package")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    write(AILMENTS, folder / "ailments")
    write(GENES, folder / "genes")
    write({"train.conll": "Gout\tB-Disease\nhurts\tO\n\nIL-2\tB-Gene\n.\tO\n"}, folder / "sentences")
    rng = random.Random(0)
    for split in ("train", "held out: 1", "manifest"):
        documents = [random_document(rng, number) for number in range(60)]
        documents.append({"id": "blank", "passages": [{"offset": 0, "text": "", "annotations": []}]})
        write({f"{split}.json": json.dumps({"documents": documents})}, folder / "random")
    return folder


@pytest.fixture(scope="package")
def warehouse(folder):
    path = folder / "warehouse.duckdb"
    for name in ("ailments", "genes", "sentences"):
        corpusdx.ingest_corpus(name, [folder / name], warehouse=path)
    rules = {"label_map": {"Disease": "Ailment"}, "drop_labels": ["Gene"]}
    corpusdx.ingest_corpus("ruled", [folder / "sentences"], warehouse=path, **rules)
    splits = {file.stem: file for file in sorted((folder / "random").iterdir())}
    corpusdx.ingest_corpus("random", splits, warehouse=path)
    return quick_build(path, *MARTS)


@pytest.fixture(scope="package")
def strict_warehouse(warehouse):
    copy = shutil.copy(warehouse, warehouse.with_name("strict.duckdb"))
    return quick_build(copy, *MARTS, convention="strict")
