"""Writes invented documents in the formats that corpusdx reads but does not write."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from workloads import Document

Documents = Iterable[Document]
Maker = Callable[[Documents, Path], None]

_UIMA = "de.tudarmstadt.ukp.dkpro.core.api.ner.type"
_DOCUMENTS_A_BATCH = 5000


def _text(document: Document) -> str:
    return f"{document.title} {document.abstract}"


def _spans(document: Document) -> Iterator[tuple[int, int, int, str, str, str]]:
    """The number, start, end, text, label and link of each mention."""
    for number, (start, mention) in enumerate(document.mentions, 1):
        yield number, start, start + len(mention.text), *mention


def _tokens(document: Document) -> Iterator[tuple[int, str, int, str]]:
    """The start and text of each token, with the number of its mention, or 0, and its tag."""
    spans = _spans(document)
    span = next(spans, None)
    for token in re.finditer(r"\S+", _text(document)):
        if span and token.start() >= span[2]:
            span = next(spans, None)
        if span and token.start() >= span[1]:
            yield token.start(), token[0], span[0], f"{'BI'[token.start() > span[1]]}-{span[4]}"
        else:
            yield token.start(), token[0], 0, "O"


def _batches(documents: Documents) -> Iterator[list[Document]]:
    rest = iter(documents)
    return iter(lambda: list(islice(rest, _DOCUMENTS_A_BATCH)), [])


def _one_file(
    name: str,
    piece: Callable[[Document], str],
    documents: Documents,
    folder: Path,
    start: str = "",
    end: str = "",
) -> None:
    with (folder / name).open("w", encoding="utf-8") as file:
        file.write(start)
        file.writelines(map(piece, documents))
        file.write(end)


def _file_each(pieces: dict[str, Callable[[Document], str]], documents: Documents, folder: Path) -> None:
    for document in documents:
        for ending, piece in pieces.items():
            (folder / f"{document.id}{ending}").write_text(piece(document), encoding="utf-8")


def _bigbio(document: Document) -> str:
    text = _text(document)
    entities = [
        {
            "type": label,
            "text": [mention],
            "offsets": [[start, end]],
            "normalized": [{"db_name": "MESH", "db_id": link}],
        }
        for _, start, end, mention, label, link in _spans(document)
    ]
    passage = {"type": "abstract", "text": [text], "offsets": [[0, len(text)]]}
    return (
        json.dumps({"id": "0", "document_id": document.id, "passages": [passage], "entities": entities})
        + "\n"
    )


def _a1(document: Document) -> str:
    return "".join(
        f"T{n}\t{label} {start} {end}\t{text}\n" for n, start, end, text, label, _ in _spans(document)
    )


def _knowtator(document: Document) -> str:
    annotations = "".join(
        f'<annotation><mention id="m{n}"/><span start="{start}" end="{end}"/>'
        f"<spannedText>{text}</spannedText></annotation>"
        f'<classMention id="m{n}"><mentionClass id="{label}"/></classMention>\n'
        for n, start, end, text, label, _ in _spans(document)
    )
    return f'<annotations textSource="{document.id}.txt">\n{annotations}</annotations>\n'


def _xmi(document: Document) -> str:
    entities = "".join(
        f'<ner:NamedEntity xmi:id="{n + 1}" sofa="1" begin="{start}" end="{end}" value="{label}"/>\n'
        for n, start, end, _, label, _ in _spans(document)
    )
    return (
        '<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmlns:cas="http:///uima/cas.ecore" '
        f'xmlns:ner="http:///{_UIMA.replace(".", "/")}.ecore">\n{entities}'
        f'<cas:Sofa xmi:id="1" sofaID="_InitialView" sofaString="{_text(document)}"/></xmi:XMI>\n'
    )


def _webanno(document: Document) -> str:
    rows = "".join(
        f"1-{place}\t{start}-{start + len(token)}\t{token}\t{f'{tag[2:]}[{number}]' if number else '_'}\t\n"
        for place, (start, token, number, tag) in enumerate(_tokens(document), 1)
    )
    return f"#FORMAT=WebAnno TSV 3.3\n#T_SP={_UIMA}.NamedEntity|value\n\n\n#Text={_text(document)}\n{rows}"


def _offset_xml(document: Document) -> str:
    entities = "".join(
        f'<entity charOffset="{start}-{end - 1}" type="{label}" text="{text}"/>\n'
        for _, start, end, text, label, _ in _spans(document)
    )
    sentence = f'<sentence id="{document.id}.s0" text="{_text(document)}">\n{entities}</sentence>'
    return f'<document id="{document.id}">{sentence}</document>\n'


def _inline_xml(document: Document) -> str:
    text, pieces, at = _text(document), [], 0
    for _, start, end, mention, label, _ in _spans(document):
        pieces += [text[at:start], f"<{label}>{mention}</{label}>"]
        at = end
    return f'<document id="{document.id}">{"".join(pieces)}{text[at:]}</document>\n'


def _span_list(document: Document) -> str:
    rows = (f"{start}\t{end}\t{text}\t{label}\n" for _, start, end, text, label, _ in _spans(document))
    return "start\tend\tmention\tlabel\n" + "".join(rows)


def _span_table(documents: Documents, folder: Path) -> None:
    with (
        (folder / "abstracts.tsv").open("w", encoding="utf-8") as texts,
        (folder / "entities.tsv").open("w", encoding="utf-8") as spans,
    ):
        for one in documents:
            texts.write(f"{one.id}\t{one.title}\t{one.abstract}\n")
            for n, start, end, text, label, _ in _spans(one):
                spans.write(f"{one.id}\tT{n}\t{label}\t{start}\t{end}\t{text}\n")


def _tagged(document: Document) -> dict[str, Any]:
    _, tokens, _, tags = zip(*_tokens(document), strict=True)
    return {"id": str(document.id), "tokens": list(tokens), "ner_tags": list(tags)}


def _tokens_parquet(documents: Documents, folder: Path) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    for number, batch in enumerate(_batches(documents)):
        pq.write_table(pa.Table.from_pylist(list(map(_tagged, batch))), folder / f"part-{number}.parquet")


def _spacy(documents: Documents, folder: Path) -> None:
    from spacy.tokens import Doc, DocBin
    from spacy.vocab import Vocab

    vocabulary = Vocab()
    for number, batch in enumerate(_batches(documents)):
        docs = (Doc(vocabulary, one["tokens"], ents=one["ner_tags"]) for one in map(_tagged, batch))
        DocBin(docs=docs).to_disk(folder / f"part-{number}.spacy")


_AS_CORPUS = {"start": "<corpus>\n", "end": "</corpus>\n"}
MAKERS: dict[str, Maker] = {
    "bigbio": partial(_one_file, "all.jsonl", _bigbio),
    "bionlp": partial(_file_each, {".txt": _text, ".a1": _a1}),
    "knowtator": partial(_file_each, {".txt": _text, ".txt.knowtator.xml": _knowtator}),
    "tokens-parquet": _tokens_parquet,
    "span-table": _span_table,
    "span-list": partial(_file_each, {".txt": _text, ".tsv": _span_list}),
    "uima-xmi": partial(_file_each, {".xmi": _xmi}),
    "webanno-tsv": partial(_file_each, {".tsv": _webanno}),
    "offset-xml": partial(_one_file, "all.xml", _offset_xml, **_AS_CORPUS),
    "inline-xml": partial(_one_file, "all.xml", _inline_xml, **_AS_CORPUS),
    "spacy": _spacy,
    "text": partial(_file_each, {".txt": _text}),
}
"""Each writes the documents into a folder. The invented words need no escaping."""
