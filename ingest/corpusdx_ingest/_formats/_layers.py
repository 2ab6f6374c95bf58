"""Makes annotations of the layers and features of INCEpTION and WebAnno, for XMI and TSV alike."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from corpusdx_ingest._base import Annotation, Document
from corpusdx_ingest._formats._choices import field_option, is_wanted_layer, listed, option
from corpusdx_ingest._formats._field_names import candidates, given, is_identifier, link_field, plain
from corpusdx_ingest._formats._interface import ReadContext
from corpusdx_ingest._ids import join_identifiers

_BUILT_IN = ("de.tudarmstadt.ukp.", "org.dkpro.", "uima.", "org.apache.uima.")
_STRUCTURE = re.compile(r"(?:\w*Token|Sentence|Paragraph|Document(?:Annotation|MetaData)|Segment)")
_NO_LABEL = re.compile(r"true|false|-?[\d. ]+(?:E-?\d+)?")


class Span(NamedTuple):
    """An annotation of a layer, with offsets in characters."""

    start: int
    end: int
    features: dict[str, list[str]]
    line: int | None


class Layer(NamedTuple):
    type: str
    """The full name, such as `webanno.custom.Disease`."""
    features: list[str]
    spans: list[Span]

    @property
    def name(self) -> str:
        return self.type.rpartition(".")[2]


def may_hold_mentions(type: str, context: ReadContext) -> bool:
    """Whether a layer is the named entities, a project's own, or one that the user has named."""
    name = type.rpartition(".")[2]
    if name.lower() in map(str.lower, context.options.get("layer") or ()):
        return True
    return ".ner." in type or not (type.startswith(_BUILT_IN) or _STRUCTURE.fullmatch(name))


def _roles(layer: Layer, context: ReadContext) -> tuple[str | None, str | None]:
    """The features of the label and of the identifier."""
    options = context.options
    values = {
        name: [v for span in layer.spans for v in span.features.get(name, ())] for name in layer.features
    }
    links = candidates("identifier", values, options)
    if given("identifier", options) is None:
        links += [name for name, every in values.items() if every and all(map(is_identifier, every))]
    labels = candidates("label", values, options)
    if given("label", options) is None:
        labels = [name for name in values if plain(name) in ("value", "entity")] + labels
        labels += [
            name for name, every in values.items() if not (every and all(map(_NO_LABEL.fullmatch, every)))
        ]
        labels = [name for name in labels if name not in links]
    label, link = next(iter(labels), None), next((name for name in links if values[name]), None)
    if given("label", options) not in (None, "none") and not label and any(values.values()):
        message = f"The layer {layer.name} has no feature {given('label', options)}, only {listed(values)}."
        context.report("reading", "warning", message)
    if others := [name for name, every in values.items() if every and name not in (label, link)]:
        taken = f"the feature `{label}`" if label else "the layer's name"
        taken += f" and identifiers from `{link}`" if link else ""
        choice = field_option("label", "NAME, identifier: NAME")
        message = f"In the layer {layer.name}, labels come from {taken}, not from {listed(others)}."
        context.note("reading", f"{message} Choose with {choice}.")
    return label, link


def _annotations(layer: Layer, text: str, context: ReadContext) -> Iterator[Annotation]:
    label, link = _roles(layer, context)
    # A layer with no feature for a label is itself the label, as a layer named Disease is.
    default = "" if label or layer.name == "NamedEntity" else layer.name
    for start, end, features, line in layer.spans:
        field = (
            join_identifiers([link_field(link, one) or "" for one in features.get(link, ())])
            if link
            else None
        )
        mention = text[start:end] if 0 <= start < end <= len(text) else None
        for name in features.get(label or "") or [default]:
            yield Annotation(name.strip(), [(start, end)], mention, field, line)


def annotate(document: Document, layers: list[Layer], context: ReadContext) -> None:
    """Give the document the annotations of the layers that are to be read."""
    filled = [layer for layer in layers if layer.spans]
    for layer in filled:
        if is_wanted_layer(layer.name, [one.name for one in filled], context):
            document.annotations += _annotations(layer, document.text, context)
    document.annotations.sort(key=lambda annotation: annotation.fragments)


def note_unread(type: str, context: ReadContext) -> None:
    name = type.rpartition(".")[2]
    if not _STRUCTURE.fullmatch(name) and ".metadata." not in type:
        message = f"The layer {name} is not read. {option('layer', name)} reads its spans as mentions."
        context.note("not_read", message)
