"""Makes documents of the entries of a file, with the gold's texts where they have none."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from corpusdx_ingest import _formats
from corpusdx_ingest._base import Annotation, Document, InputError
from corpusdx_ingest._formats import Format, ReadContext, SpanParser, is_span, quote
from corpusdx_ingest._predictions import items
from corpusdx_ingest._predictions.entries import Entry
from corpusdx_ingest._predictions.gold_texts import GoldTexts, require_fitting_offsets, with_gold_text
from corpusdx_ingest._predictions.grounding import Grounding
from corpusdx_ingest._predictions.items import Prediction

_FEWEST_STRINGS_JUDGED = 10
_LEAST_SHARE_FOUND = 0.2


@dataclass
class Output:
    """What a system says of one document."""

    document: Document
    predictions: list[Prediction] = field(default_factory=list)
    extras: dict[int, tuple[str, list[tuple[int, str]]]] = field(default_factory=dict)
    """By the index of an annotation, its placement and its candidates."""


def is_beyond_corpus_readers(entries: list[Entry], options: Mapping[str, Any]) -> bool:
    """Whether the entries hold what a corpus reader would refuse or lose."""
    if items.are_tags(entries, options):
        lengths = [len(one.tokens or (one.text or "").split()) for one in entries]
        return not any(lengths) or any(
            one.is_named_as_predicted or len(one.items or ()) < length
            for one, length in zip(entries, lengths, strict=True)
        )

    def is_beyond(entry: Entry, item: Any) -> bool:
        if items.is_ranked(item) or items.is_pipeline(item):
            return True
        if entry.tokens:
            return False
        lacks_text = not (entry.text or entry.is_row) and isinstance(item, dict)
        return items.is_string(item, options) or (
            (lacks_text or entry.is_named_as_predicted) and is_span(item, options)
        )

    return any(is_beyond(entry, item) for entry in entries for item in entry.items or ())


def name_in_order(entries: list[Entry], order: list[Entry]) -> None:
    """Give the nth entry the id and text of the nth document."""
    if len(entries) != len(order):
        cause = (
            f"there are {len(entries):,} lists of predictions, but {order[0].file} names {len(order):,} "
            "documents. --order needs one list for each document, an empty one too."
        )
        raise InputError(entries[0].file, None, cause)
    for entry, named in zip(entries, order, strict=True):
        entry.id, entry.text, entry.tokens = named.id, entry.text or named.text, entry.tokens or named.tokens


def _document(entry: Entry, number: int, gold: GoldTexts, needs_own_text: bool) -> Document:
    text = entry.text or " ".join(map(str, entry.tokens or ()))
    if entry.id is not None and not (text and (needs_own_text or len(gold.get(entry.id, ())) != 1)):
        return with_gold_text(gold, entry.id, entry.file, entry.line)
    if not text:
        raise entry.wrong(
            "the predictions have neither ids nor texts. Name the file whose order they follow with --order."
        )
    name = f"{entry.file}:{number}" if entry.id is None else entry.id
    return Document(name, text, line=entry.line, file=entry.file, has_own_id=entry.id in gold)


def _outputs(entries: list[Entry], gold: GoldTexts, context: ReadContext) -> tuple[list[Output], str]:
    options, outputs = context.options, dict[object, Output]()
    if items.are_tags(entries, options):
        tags = items.Tags(entries, context)
        documents = (tags.tagged(one, _document(one, n, gold, True)) for n, one in enumerate(entries, 1))
        return [Output(document) for document in documents], "tags"
    parser, kinds = SpanParser(options), set()
    for number, entry in enumerate(entries, 1):
        if entry.items is None:
            raise entry.wrong("no field holds predictions. Name it, as in --reader 'fields={spans: KEY}'.")
        is_pipeline = bool(entry.items) and all(map(items.is_pipeline, entry.items))
        found = [] if is_pipeline else items.predictions(entry, parser, options)
        key = (entry.id, entry.text) if entry.is_row else number
        if key not in outputs:
            has_offsets = is_pipeline or any(one.has_offsets for one in found)
            outputs[key] = Output(_document(entry, number, gold, has_offsets))
        if is_pipeline:
            found = items.of_pipeline(entry, outputs[key].document.text, options)
        outputs[key].predictions += found
        for one in found:
            kinds.add(
                "a Hugging Face pipeline's output"
                if is_pipeline
                else "spans"
                if one.has_offsets
                else "strings"
            )
            kinds.update(["ranked candidates"] if one.candidates or one.rank is not None else [])
    ranks = [one.rank for output in outputs.values() for one in output.predictions if one.rank is not None]
    for output in outputs.values():
        output.predictions = items.join_ranked_rows(output.predictions, min([1, *ranks]))
        output.document.annotations = [one.annotation for one in output.predictions if one.has_offsets]
    return list(outputs.values()), " and ".join(sorted(kinds, reverse=True)) or "empty lists"


def _ground(output: Output, grounding: Grounding) -> None:
    document, annotations = output.document, output.document.annotations
    offered = {id(one.annotation): one.candidates for one in output.predictions if one.candidates}
    output.extras = {
        at: ("offsets", offered[id(one)]) for at, one in enumerate(annotations) if id(one) in offered
    }
    strings = {
        (one.annotation.text, one.annotation.label, one.annotation.link, *one.candidates): one
        for one in output.predictions
        if not one.has_offsets
    }
    spans = grounding.ground(document.text, {one.annotation.text or "" for one in strings.values()})
    for one in strings.values():
        own = spans.get(one.annotation.text or "")
        for span in own or [(0, 0)]:
            placement = "grounded" if own else "nowhere" if own is None else "covered"
            output.extras[len(annotations)] = placement, one.candidates
            annotations.append(replace(one.annotation, fragments=[span]))


def require_strings_in_texts(outputs: list[Output]) -> None:
    """Refuse strings of which hardly any stand in their documents."""
    strings: dict[tuple[int, str | None], tuple[Document, Annotation, bool]] = {}
    for number, output in enumerate(outputs):
        for index, (placement, _) in output.extras.items():
            if placement != "offsets" and output.document.text:
                one = output.document.annotations[index]
                strings[number, one.text] = output.document, one, placement != "nowhere"
    absent = [(document, one) for document, one, is_found in strings.values() if not is_found]
    if len(strings) >= _FEWEST_STRINGS_JUDGED and len(absent) > (1 - _LEAST_SHARE_FOUND) * len(strings):
        document, first = absent[0]
        cause = (
            f"{len(absent):,} of {len(strings):,} strings are not in the text of their document, such as "
            f"{quote(first.text or '')} in {document.id}. Check the ids, or the file given with --order."
        )
        raise InputError(str(document.file), first.line, cause)


def read_entries(
    entries: list[Entry], gold: GoldTexts, context: ReadContext, grounding: Grounding
) -> tuple[list[Output], str]:
    """The outputs of a file, and what it was understood to hold."""
    outputs, kind = _outputs(entries, gold, context)
    form = Format("predictions", lambda _: True, lambda *_: (output.document for output in outputs))
    documents = list(_formats.read(form, context.source, context))
    require_fitting_offsets(documents, "If the system read another text, add that text to its output.")
    for output in outputs:
        _ground(output, grounding)
    keys = sorted({entry.key for entry in entries if entry.key})
    return outputs, f"{kind} under `{'`, `'.join(keys)}`" if keys else kind
