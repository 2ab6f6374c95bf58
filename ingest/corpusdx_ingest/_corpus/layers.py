"""Joining the standoff files that annotate one text into one document."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from corpusdx_ingest._base import Annotation, Document, Finding, InputError, counted
from corpusdx_ingest._corpus.plan import CorpusFile
from corpusdx_ingest._files import shared_length
from corpusdx_ingest._formats import SpanLink, as_span_link
from corpusdx_ingest._ids import join_identifiers, parse_link

TWO_FORMATS = "Choose one with --format, or name only the files that you want."
TWO_VERSIONS = (
    "one may be another version, or a system's predictions. Name only the folder or the files that you want; "
    "files named one by one are all loaded."
)
_FEWEST_ANNOTATIONS_OF_A_COPY = 5


class Layer(NamedTuple):
    """A document as one file has it."""

    file: CorpusFile
    order: int
    document: Document


@dataclass
class Tally:
    """What each folder has added to the texts that several folders annotate."""

    mentions: Counter[str] = field(default_factory=Counter)
    links: Counter[str] = field(default_factory=Counter)

    def add(self, later: "Tally") -> None:
        self.mentions.update(later.mentions)
        self.links.update(later.links)

    def findings(self) -> Iterator[Finding]:
        if len(self.mentions) < 2:
            return
        added = ", ".join(f"{folder} ({self._added_by(folder)})" for folder in sorted(self.mentions))
        message = (
            f"Several folders annotate the same texts, and all are read: {added}. "
            "To choose, give only the folders that you want, and that of the texts with --texts."
        )
        yield Finding("several_layers", "warning", message)

    def _added_by(self, folder: str) -> str:
        mentions, links = self.mentions[folder], self.links[folder]
        parts = [counted(mentions, "annotation")] if mentions or not links else []
        return " and ".join([*parts, f"links for {counted(links, 'span')}"] if links else parts)


def _folders(layers: Sequence[Layer]) -> list[str]:
    """Each file's folder, without the last names that all share: `a` and `b` for `a/train`, `b/train`."""
    paths = [layer.file.source.name.split("/")[:-1] for layer in layers]
    shared = shared_length(path[::-1] for path in paths)
    return ["/".join(path[: len(path) - shared]) or "." for path in paths]


def _refuse_copy(file: CorpusFile, earlier: CorpusFile, repeats: int) -> None:
    if earlier.format != file.format:
        cause = f"holds the annotations of {earlier.source.name} in another format. {TWO_FORMATS}"
        raise InputError(file.source.name, None, cause)
    if repeats >= _FEWEST_ANNOTATIONS_OF_A_COPY and not (file.is_named and earlier.is_named):
        cause = f"repeats {repeats:,} annotations of {earlier.source.name}: {TWO_VERSIONS}"
        raise InputError(file.source.name, None, cause)


def _repeats(layers: Sequence[Layer]) -> Iterator[Finding]:
    """A finding for each annotation that an earlier file has too. Refuses a file that is mostly such."""
    seen: dict[object, CorpusFile] = {}
    for file, _, document in layers:
        repeats = []
        for one in document.annotations:
            earlier = seen.setdefault((one.label, one.link, *one.fragments), file)
            if earlier is not file and not isinstance(one, SpanLink):
                repeats.append((one, earlier))
        if len(repeats) > len(document.annotations) / 2:
            _refuse_copy(file, repeats[0][1], len(repeats))
        for one, earlier in repeats:
            message = f"{one.text!r} is also annotated in {earlier.source.name}, and counts twice."
            yield Finding("annotation_in_two_files", "warning", message, one.file, one.line, document.id)


def _joined(links: Sequence[str | None], label: str, options: Mapping[str, object]) -> str | None:
    """All the links as one. NIL stands only where no layer has a concept."""
    given = [link for link in dict.fromkeys(links) if link]
    concepts = [one for one in given if (link := parse_link(one, label, options)) and link.concept_link]
    return join_identifiers(concepts or given[:1])


def _overlap(one: Annotation, other: Annotation) -> bool:
    return any(a < d and c < b for a, b in one.fragments for c, d in other.fragments)


def _is_same_mention(one: Annotation, other: Annotation) -> bool:
    """Whether two annotations of one span are a mention and its link, rather than two mentions."""
    if one.file == other.file:
        return False
    return isinstance(one, SpanLink) or (one.label == other.label and bool(one.link) != bool(other.link))


def merge(layers: Sequence[Layer], options: Mapping[str, object], tally: Tally) -> list[Finding]:
    """Give the first layer's document the annotations of all."""
    are_codes_links = options.get("identifiers_in_labels") is None and len(layers) > 1
    for file, _, document in layers:
        for one in document.annotations:
            one.file = one.file or file.source.name
        if are_codes_links:
            document.annotations = [as_span_link(one, file.source.name) for one in document.annotations]
    findings = list(_repeats(layers))
    folders, document = _folders(layers), layers[0].document
    entries = [
        (one, f) for layer, f in zip(layers, folders, strict=True) for one in layer.document.annotations
    ]
    mentions = [one for one, _ in entries if not isinstance(one, SpanLink)]
    kept: list[Annotation] = []
    by_span: dict[object, list[Annotation]] = {}
    own = Tally(Counter(dict.fromkeys(folders, 0)))
    for one, folder in sorted(entries, key=lambda entry: isinstance(entry[0], SpanLink)):
        at_span = by_span.setdefault(tuple(one.fragments), [])
        targets = [other for other in at_span if _is_same_mention(one, other)]
        if not targets and mentions and isinstance(one, SpanLink):
            near = [other for other in mentions if _overlap(one, other)]
            targets = near if len(near) == 1 else []
            result = f"goes to {near[0].text!r}" if targets else f"counts as a mention labelled {one.label}"
            message = f"No mention has just the span of {one.text!r}, so its link {result}."
            findings.append(
                Finding("link_without_mention", "warning", message, one.file, one.line, document.id)
            )
        for other in targets:
            other.link = _joined([other.link, one.link], other.label, options)
        if not targets:
            at_span.append(one)
            kept.append(one)
        (own.links if targets else own.mentions)[folder] += 1
    document.annotations = kept
    # Folders that give the labels are meant to be added together.
    if len(own.mentions) > 1 and not layers[0].file.label:
        tally.add(own)
    return findings
