"""Labels taken from the identifiers' prefixes, for corpora that have none of their own."""

from functools import lru_cache

from corpusdx_ingest._base import Document
from corpusdx_ingest._formats._common import quote
from corpusdx_ingest._formats._interface import ReadContext
from corpusdx_ingest._ids import canonical_prefix, parse_link


class Relabeller:
    """Applies the option `label_by_prefix`."""

    def __init__(self, context: ReadContext) -> None:
        self._context = context
        self._labels = {
            canonical_prefix(key): label for key, label in context.options["label_by_prefix"].items()
        }
        self._label = lru_cache(2**16)(self._find)

    def _find(self, field: str | None, label: str) -> str | None:
        link = parse_link(field, label, self._context.options)
        labels = (
            [self._labels.get(identifier.resource or "") for identifier in link.identifiers] if link else []
        )
        return min(filter(None, labels), default=None)

    def __call__(self, document: Document) -> None:
        kept = []
        for annotation in document.annotations:
            if label := self._label(annotation.link, annotation.label):
                annotation.label = label
                kept.append(annotation)
            else:
                message = (
                    f"{quote(annotation.text or '')} is left out: label_by_prefix has no label for "
                    f"{quote(annotation.link or '')}."
                )
                self._context.report(
                    "no_label_for_prefix",
                    "warning",
                    message,
                    line=annotation.line,
                    document_id=document.id,
                    file=annotation.file,
                )
        document.annotations = kept
