"""The reader option `label_by_prefix`, for corpora whose annotations have identifiers but no labels."""

from collections.abc import Callable
from functools import lru_cache

from corpusdx_ingest._base import Document
from corpusdx_ingest._formats._interface import ReadContext
from corpusdx_ingest._formats._messages import quote
from corpusdx_ingest._ids import canonical_prefix, parse_link


def relabeller(context: ReadContext) -> Callable[[Document], None]:
    """A function that labels a document's annotations by prefix, and leaves out those that get no label."""
    labels = {canonical_prefix(key): label for key, label in context.options["label_by_prefix"].items()}

    @lru_cache(2**16)
    def label_of(field: str | None, label: str) -> str:
        link = parse_link(field, label, context.options)
        resources = [identifier.resource for identifier in link.identifiers] if link else []
        return min((labels[resource] for resource in resources if resource in labels), default="")

    def relabel(document: Document) -> None:
        for one in document.annotations:
            one.label = label_of(one.link, one.label)
            if not one.label:
                mention, field = quote(one.text or ""), quote(one.link or "")
                message = f"{mention} is left out: label_by_prefix has no label for {field}."
                context.report(
                    "no_label_for_prefix",
                    "warning",
                    message,
                    line=one.line,
                    document_id=document.id,
                    file=one.file,
                )
        document.annotations = [one for one in document.annotations if one.label]

    return relabel
