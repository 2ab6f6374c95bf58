"""Tells the user what a reader chose or left out, and which option changes that."""

from collections import Counter
from collections.abc import Collection, Iterable

from corpusdx_ingest._base import Document, InputError, counted
from corpusdx_ingest._formats._field_names import label_by_resource
from corpusdx_ingest._formats._interface import ReadContext
from corpusdx_ingest._formats._messages import UNLABELLED

_SHOWN = 12


class NothingLeftError(InputError):
    """A file gives no document, on purpose. That is an error only if no file of the corpus has one."""


def listed(names: Iterable[object]) -> str:
    every = [str(name)[:60] for name in names]
    return ", ".join(every[:_SHOWN]) + (f" and {len(every) - _SHOWN:,} more" if every[_SHOWN:] else "")


def option(key: str, value: str) -> str:
    """A reader option as it is typed on the command line."""
    return f"--reader '{key}={value}'" if set(value) & set("{[ ") else f"--reader {key}={value}"


def field_option(role: str, value: str = "NAME") -> str:
    return option("fields", f"{{{role}: {value}}}")


class LeftOut:
    """Counts the records of one file that are no part of the corpus, for each reason."""

    def __init__(self, context: ReadContext) -> None:
        self._context = context
        self._counts: Counter[str] = Counter()
        self._lines: dict[str, int | None] = {}
        self._annotators: dict[str, None] = {}
        self._annotator_of: dict[int, str] = {}

    def add(self, reason: str, line: int | None) -> None:
        self._counts[reason] += 1
        self._lines.setdefault(reason, line)

    def is_wanted(self, annotator: str, is_first: bool, line: int | None) -> bool:
        """Whether this annotator's version of a document counts. Unless one is named, the first does."""
        self._annotators[annotator] = None
        wanted = self._context.options.get("annotator")
        if not (counts := is_first and (not wanted or annotator == wanted)):
            self.add("", line)
        return counts

    def is_first_annotator(self, annotator: str, document: str) -> bool:
        """For files that give each annotator's version of a document as a record of its own."""
        is_named = bool(self._context.options.get("annotator"))
        return is_named or self._annotator_of.setdefault(hash(document), annotator) == annotator

    def _annotator_reason(self) -> str:
        everyone = f"The annotators are {listed(name or '(unnamed)' for name in self._annotators)}"
        if wanted := self._context.options.get("annotator"):
            return f"by other annotators than {wanted}. {everyone}"
        choice = option("annotator", "NAME")
        return f"further versions of documents, whose first counts. {everyone}; choose one with {choice}"

    def finish(self, has_documents: bool) -> None:
        messages = {
            reason: f"Left out {counted(count, 'record')}: {reason or self._annotator_reason()}."
            for reason, count in self._counts.items()
        }
        for reason, message in messages.items():
            self._context.report("records_left_out", "warning", message, line=self._lines[reason])
        if messages and not has_documents:
            cause = " ".join(("no document is left.", *messages.values()))
            raise NothingLeftError(self._context.source.name, None, cause)


def is_wanted_layer(layer: str, layers: Collection[str], context: ReadContext) -> bool:
    """Whether a layer, among those of a document, is read. All are, unless the user has named some."""
    if wanted := context.options.get("layer"):
        if layer.lower() in map(str.lower, wanted):
            return True
        context.note("reading", f"The layer {layer or '(unnamed)'} is not read, as `layer` does not name it.")
        return False
    if len(layers) > 1:
        message = f"The layers {listed(sorted(layers))} are all read. Choose with {option('layer', 'NAME')}."
        context.note("reading", message)
    return True


def label_unlabelled(document: Document, context: ReadContext) -> None:
    """For files that have no labels at all, where a warning for each mention would say nothing."""
    for annotation in document.annotations:
        annotation.label = annotation.label or label_by_resource(annotation.link) or UNLABELLED
        message = f"The file has no labels, so mentions get {annotation.label}. --label-map renames it."
        context.note("reading", message)
