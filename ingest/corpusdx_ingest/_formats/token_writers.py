"""Writes tokens and IOB2 tags, as CoNLL or as JSON lines."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from corpusdx_ingest._formats._tagging import tagged
from corpusdx_ingest._formats._writing import (
    CONTROL,
    Lose,
    SourcedDocument,
    Writer,
    lose_sentences,
    open_text,
    origin_fields,
)


def write_conll(documents: Iterable[SourcedDocument], path: Path, lose: Lose) -> None:
    """A split of sentences that have no ids gets no document marks."""
    with open_text(path) as file:
        for document in documents:
            if not (sentences := tagged(document, lose)):
                continue
            if document.has_own_id:
                file.write(f"-DOCSTART-\t({document.id})\tO\n\n")
                lose_sentences(document, lose)
            for sentence in sentences:
                file.write("\n".join(map("\t".join, zip(*sentence, strict=True))) + "\n\n")


def write_jsonl(documents: Iterable[SourcedDocument], path: Path, lose: Lose) -> None:
    with open_text(path) as file:
        for document in documents:
            if sentences := tagged(document, lose):
                record = {
                    "id": document.id,
                    "tokens": [token for sentence in sentences for token in sentence.tokens],
                    "ner_tags": [tag for sentence in sentences for tag in sentence.tags],
                    **origin_fields(document),
                }
                file.write(json.dumps(record, ensure_ascii=False) + "\n")


CONLL = Writer(
    ".conll",
    write_conll,
    unfit_in_ids=re.compile(rf"[{CONTROL}]|^\s|\s$"),
    unfit_in_labels=re.compile(rf'[\s"{CONTROL}]'),
    holds_articles=False,
    holds_links=False,
)
JSONL = Writer(".jsonl", write_jsonl, holds_links=False)
