"""Flattens the records of Label Studio and PubAnnotation into a text with a list of spans."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from corpusdx_ingest._formats._choices import LeftOut, is_wanted_layer
from corpusdx_ingest._formats._field_names import candidates, is_identifier, link_field, pick
from corpusdx_ingest._formats._interface import ReadContext
from corpusdx_ingest._formats._records import Record, as_text
from corpusdx_ingest._ids import canonical_prefix, is_resource, join_identifiers, split_prefix

_Fields = dict[str, Any]

_ANNOTATOR_KEYS = ("_annotator_id", "_session_id", "annotator", "annotator_id")
_TASK_KEYS = ("_input_hash", "id", "text")
_ARTICLE_OF = {"pubmed": "pmid", "pmc": "pmcid"}


def is_task(fields: Mapping[str, Any]) -> bool:
    """Whether this is a task of Label Studio."""
    has_lists = any(
        isinstance(fields.get(key), list) for key in ("annotations", "completions", "predictions")
    )
    return has_lists and isinstance(fields.get("data"), dict)


def is_pubannotation(fields: Mapping[str, Any]) -> bool:
    return "text" in fields and not {"denotations", "tracks", "sourcedb"}.isdisjoint(fields)


def _annotator(entry: Record) -> str:
    who = entry.fields.get("completed_by")
    return as_text(who.get("email") or who.get("id") if isinstance(who, dict) else who)


def _task_spans(entry: Record, context: ReadContext) -> Iterator[_Fields]:
    results = entry.records("result")
    links: dict[str, list[str]] = {}
    for result in results:
        kind, name, value = result.text("type").lower(), result.text("from_name"), result.mapping("value")
        said = [as_text(one) for one in Record(value, entry.file, entry.line).values("text")]
        said = said if kind == "textarea" else [as_text(one) for one in value.get("choices") or ()]
        if (
            "start" in value
            and said
            and (pick("identifier", [name], context.options) or is_identifier(said[0]))
        ):
            links.setdefault(result.text("id"), []).extend(link_field(name, one) or "" for one in said)
        elif kind in ("hypertextlabels", "paragraphlabels"):
            raise entry.wrong(
                f"spans of the type {kind} have no offsets in a plain text, and cannot be read."
            )
        elif kind != "labels":
            context.note("not_read", "Results of other types than labels are not read.", line=entry.line)
    spans = [result for result in results if result.text("type").lower() == "labels"]
    layers = list(dict.fromkeys(result.text("from_name") for result in spans))
    for result in spans:
        if is_wanted_layer(result.text("from_name"), layers, context):
            span = {**result.mapping("value"), "link": join_identifiers(links.get(result.text("id"), []))}
            if isinstance(span.get("text"), str):
                # Label Studio spells out a line break inside a mention.
                span["text"] = span["text"].replace("\\n", "\n")
            yield span


def _task(record: Record, context: ReadContext, left_out: LeftOut) -> _Fields | None:
    entries = record.records("annotations") or record.records("completions")
    entries = [one for one in entries if not (one.fields.get("was_cancelled") or one.fields.get("skipped"))]
    if record.fields.get("predictions"):
        context.note("not_read", "A model's predictions are not read.", line=record.line)
    if not entries:
        left_out.add("a task that nobody has annotated", record.line)
    entries.sort(key=lambda entry: not entry.fields.get("ground_truth"))
    chosen = None
    for entry in entries:
        if left_out.is_wanted(_annotator(entry), chosen is None, record.line):
            chosen = entry
    if chosen is None:
        return None
    return {
        "id": record.fields.get("id"),
        **record.mapping("data"),
        "spans": list(_task_spans(chosen, context)),
    }


def _resolve(name: str, namespaces: Mapping[str, str]) -> str | None:
    """The identifier that a denotation's `obj` is; None if it is a label."""
    if is_identifier(name):
        return name
    prefix, colon, accession = name.rpartition(":")
    base = namespaces.get(prefix if colon else "_base")
    if not base or not re.search(r"\d", accession):
        return None
    if split_prefix(base + accession)[0] != "IRI":
        return base + accession
    resource = next(filter(is_resource, re.findall(r"[A-Za-z]{3,}", base)), None)
    return f"{canonical_prefix(resource)}:{accession}" if resource else base + accession


def _denotations(track: Record, namespaces: Mapping[str, str], context: ReadContext) -> Iterator[_Fields]:
    links: dict[str, list[str]] = {}
    for attribute in track.records("attributes"):
        name, value = attribute.text("pred"), attribute.fields.get("obj")
        is_named = bool(candidates("identifier", [name], context.options)) or name.lower().endswith("id")
        if type(value) in (str, int) and (is_named or is_identifier(str(value))):
            link = _resolve(str(value), namespaces) or link_field(name, str(value))
            links.setdefault(attribute.text("subj"), []).append(link or "")
    if track.fields.get("relations"):
        context.note("not_read", "Relations are not read.", line=track.line)
    denotations = {one.text("id") or str(at): one for at, one in enumerate(track.records("denotations"))}
    if len(denotations) < len(track.records("denotations")):
        denotations = {str(at): one for at, one in enumerate(track.records("denotations"))}
    chained = {
        relation.text("subj"): relation.text("obj")
        for relation in track.records("relations")
        if relation.text("pred") == "_lexicallyChainedTo" and relation.text("obj") in denotations
    }
    for name, denotation in denotations.items():
        if (said := denotation.text("obj").strip()) == "_FRAGMENT":
            continue
        # By default the site writes a discontinuous mention as a chain of fragments.
        fragments, link, part = {name: denotation.values("span")}, _resolve(said, namespaces), name
        while (part := chained.get(part, name)) not in fragments:
            fragments[part] = denotations[part].values("span")
        yield {
            "span": [span for spans in fragments.values() for span in spans],
            "label": None if link else said,
            "link": link or join_identifiers(links.get(denotation.text("id"), [])),
        }


def _pubannotation(record: Record, context: ReadContext) -> _Fields:
    tracks = [track for track in (record, *record.records("tracks")) if track.fields.get("denotations")]
    layers = [track.text("project") for track in tracks]
    spans: list[_Fields] = []
    for track in tracks:
        if is_wanted_layer(track.text("project"), layers, context):
            every = (*record.records("namespaces"), *track.records("namespaces"))
            spans += _denotations(track, {one.text("prefix"): one.text("uri") for one in every}, context)
    name, part = record.text("sourceid"), record.text("divid")
    fields = {"text": record.fields["text"], "spans": spans, "id": record.fields.get("id")}
    if name:
        fields["document_id"] = f"{name}-{part}" if part else name
        fields[_ARTICLE_OF.get(record.text("sourcedb").lower(), "sourceid")] = name
    return fields


def _users(spans: Any) -> list[str]:
    if not isinstance(spans, list) or not all(isinstance(span, dict) and "user" in span for span in spans):
        return []
    return sorted({as_text(span["user"]) for span in spans})


def flatten(record: Record, context: ReadContext, left_out: LeftOut) -> Record | None:
    """The record with its text and its spans at the top; None if it is no part of the corpus."""
    fields: _Fields | None = record.fields
    if is_task(record.fields):
        fields = _task(record, context, left_out)
    elif is_pubannotation(record.fields):
        fields = _pubannotation(record, context)
    elif (answer := record.fields.get("answer")) in ("reject", "ignore"):
        left_out.add(f"the answer is {answer!r}", record.line)
        return None
    elif users := _users(record.fields.get("annotations")):
        # Older versions of doccano give the annotator of each span.
        chosen = None
        for user in users:
            chosen = user if left_out.is_wanted(user, chosen is None, record.line) else chosen
        spans = [span for span in record.fields["annotations"] if as_text(span["user"]) == chosen]
        fields = None if chosen is None else {**record.fields, "annotations": spans}
    else:
        who = next((record.text(key) for key in _ANNOTATOR_KEYS if record.fields.get(key) is not None), "")
        if who or (context.options.get("annotator") and record.fields.get("annotations") != []):
            task = next((record.fields[key] for key in _TASK_KEYS if key in record.fields), record.line)
            if not left_out.is_wanted(who, left_out.is_first_annotator(who, as_text(task)), record.line):
                return None
    return None if fields is None else Record(fields, record.file, record.line)
