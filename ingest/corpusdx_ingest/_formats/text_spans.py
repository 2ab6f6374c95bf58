"""Records with a text, or its tokens, and a list of spans: what most annotation tools export."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any, NamedTuple

from corpusdx_ingest._base import Document, InputError, Passage
from corpusdx_ingest._files import Source
from corpusdx_ingest._formats import _readings, _record_files, _tool_exports
from corpusdx_ingest._formats._choices import LeftOut, field_option, label_unlabelled
from corpusdx_ingest._formats._field_names import NAMES, candidates, given, identify, pick, plain
from corpusdx_ingest._formats._interface import Format, ReadContext
from corpusdx_ingest._formats._messages import file_name, quote
from corpusdx_ingest._formats._readings import CHARACTERS, TOKENS, Reading, both_ends
from corpusdx_ingest._formats._records import Record, as_text
from corpusdx_ingest._formats._span_fields import SpanParser, as_items, has_offsets, is_span, whole_number
from corpusdx_ingest._formats._tag_names import HOW_TO_NAME, find_names

_MARK = re.compile(r'"(?:spans|denotations|entities|label|ner)"\s*:\s*\[\s*(?:\[\s*\d|\{\s*")')
_NO_MENTIONS = re.compile(
    r"token|word|sent|passage|paragraph|section|relation|offset|box|chunk|coref|cluster"
)
_MOST_SAMPLES = 25
_TITLED = ("title", "abstract")


def _spans(value: Any) -> list[Any] | None:
    """The items of a list of spans, or of one such list for each sentence."""
    items = as_items(value)
    if items and all(isinstance(item, list) and (not item or isinstance(item[0], list)) for item in items):
        is_by_sentence = all(isinstance(inner, list) for item in items for inner in item)
        return list(chain.from_iterable(items)) if is_by_sentence else items
    return items


def _span_keys(fields: Mapping[str, Any], options: Mapping[str, Any]) -> list[str]:
    """The keys that hold spans in this record, the likeliest first."""
    named = candidates("spans", fields, options)
    others = [key for key in fields if key not in named and not _NO_MENTIONS.search(plain(key))]
    keys = named if given("spans", options) else [*named, *others]
    return [key for key in keys if (items := _spans(fields[key])) and is_span(items[0], options)]


def _tokens(value: Any) -> list[str] | None:
    if not isinstance(value, list):
        return None
    tokens = list(chain.from_iterable(value)) if all(isinstance(one, list) for one in value) else value
    return tokens if all(isinstance(token, str) for token in tokens) else None


def _has_content(fields: Mapping[str, Any]) -> bool:
    return any(
        isinstance(value, str) and plain(key) in NAMES["text"] for key, value in fields.items()
    ) or any(_tokens(fields[key]) for key in candidates("tokens", fields, {}))


def _is_text_with_spans(fields: Mapping[str, Any]) -> bool:
    if _tool_exports.is_task(fields) or _tool_exports.is_pubannotation(fields):
        return True
    keys = _span_keys(fields, {})
    if not keys or has_offsets(fields):
        return "_input_hash" in fields and str(fields.get("_view_id")).startswith(("ner", "spans"))
    if _has_content(fields):
        # In a table of spans, `text` is the mention and `spans` are its fragments.
        return pick("label", [key for key in fields if isinstance(fields[key], str)], {}) is None or any(
            isinstance(item, dict) or len(item) > 2 for item in _spans(fields[keys[0]]) or ()
        )
    return "annotation_id" in fields


def _sample(records: Iterator[Record], options: Mapping[str, Any]) -> list[Record]:
    """The first records; more of them where the first have no spans."""
    sample: list[Record] = []
    for _ in range(_MOST_SAMPLES):
        sample += (more := _record_files.take_sample(records))
        if (
            not more
            or not _has_content(more[0].fields)
            or any(_span_keys(one.fields, options) for one in more)
        ):
            break
    return sample


def detect(source: Source) -> bool:
    if not _record_files.may_hold_records(source):
        return False
    sample = [record.fields for record in _sample(_record_files.until_broken(source), {})]
    if not sample:
        return '"text"' in source.head() and _MARK.search(source.head()) is not None
    if any(map(_is_text_with_spans, sample)):
        return True
    # The first records may all have an empty list of spans, which shows nothing if they also have tags.
    keys = candidates("spans", sample[0], {})
    is_empty = bool(keys) and all(_spans(fields.get(key)) == [] for fields in sample for key in keys)
    return (
        is_empty
        and _has_content(sample[0])
        and not any(sample[0][k] for k in candidates("tags", sample[0], {}))
    )


class _Keys(NamedTuple):
    texts: tuple[str, ...]
    """One key, or those of a title and an abstract. None for a record that has only tokens."""
    tokens: str | None


def _text_key(sample: list[Record], spans: list[list[Any]], options: Mapping[str, Any]) -> str | None:
    """The field in which most mentions stand; else the one named like a text, else the longest."""
    lengths: Counter[str] = Counter()
    hits: Counter[str] = Counter()
    for record, items in zip(sample, spans, strict=True):
        mentions = [
            item["text"]
            for item in items[:20]
            if isinstance(item, dict) and isinstance(item.get("text"), str)
        ]
        for key, value in record.fields.items():
            if isinstance(value, str):
                lengths[key] += len(value)
                hits[key] += sum(mention in value for mention in mentions)
    named = candidates("text", lengths, options)
    if given("text", options):
        return next(iter(named), None)
    if not named and not any(hits.values()) and candidates("tokens", sample[0].fields, options):
        return None
    return max([*named, *(key for key, _ in lengths.most_common())], key=hits.__getitem__, default=None)


def _keys(sample: list[Record], spans: list[list[Any]], context: ReadContext) -> _Keys:
    first, options = sample[0], context.options
    tokens = next(
        (key for key in candidates("tokens", first.fields, options) if _tokens(first.fields[key])), None
    )
    text = _text_key(sample, spans, options)
    if tokens and not given("text", options) and plain(text or "") not in NAMES["text"]:
        text = None
    if not (text or tokens):
        hint = f"Name its key with {field_option('text')}."
        raise first.wrong(f"found no text among the keys {first.key_names()}. {hint}")
    titled = tuple(key for name in _TITLED for key in first.fields if plain(key) == name)
    if len(titled) == 2 and text in titled and not given("text", options):
        context.note(
            "reading", f"The text is the title, a space and the abstract. See {field_option('text')}."
        )
        return _Keys(titled, tokens)
    if text and plain(text) != "text" and not given("text", options):
        context.note("reading", f"The text is read from `{text}`. Choose with {field_option('text')}.")
    return _Keys((text,) if text else (), tokens)


def _token_spans(text: str, tokens: list[str], record: Record) -> list[tuple[int, int]]:
    spans, at = [], 0
    for token in tokens:
        if (start := text.find(token, at)) < 0:
            raise record.wrong(f"the token {quote(token)} is not in the text after character {at}.")
        spans.append((start, at := start + len(token)))
    return spans


def _passages(record: Record, text: str) -> list[Passage]:
    passages, end = [], 0
    for one in record.records("passages"):
        start, following = (whole_number(one.fields.get(key)) for key in ("start", "end"))
        if start is None or following is None or not end <= start <= following <= len(text):
            raise record.wrong("each passage needs a `start` and an `end`, in order and inside the text.")
        passages.append(Passage(one.text("type") or None, start, end := following))
    return passages


class _Reader:
    """Makes the documents of one file, after a look at its first records."""

    def __init__(self, sample: list[Record], context: ReadContext) -> None:
        self._context, options = context, context.options
        found = {key: None for record in sample for key in _span_keys(record.fields, options)}
        self._key = next(iter(candidates("spans", found, options) or found), None)
        self._has_labels = False
        self._quiet_keys = {self._key}
        if given("spans", options) and not any(candidates("spans", one.fields, options) for one in sample):
            raise sample[0].wrong(
                f"`{given('spans', options)}` is not among the keys {sample[0].key_names()}."
            )
        spans = [self._items(record) for record in sample]
        self._keys = _keys(sample, spans, context)
        self._parser = SpanParser(options, zip((self._text(one) for one in sample), spans, strict=True))
        self._readings = self._possible_readings(sample, [item for items in spans for item in items])

    def _items(self, record: Record) -> list[Any]:
        fields = record.fields
        if not given("spans", self._context.options):
            lists = {
                k: v for k, v in fields.items() if v and type(v) in (list, dict) and k not in self._quiet_keys
            }
            for key in _span_keys(lists, self._context.options) if lists else ():
                self._quiet_keys.add(key)
                if self._key is None:
                    self._key = key
                else:
                    message = f"Spans are read from `{self._key}`, not from `{key}`."
                    message += f" Choose with {field_option('spans')}."
                    self._context.report("reading", "warning", message, line=record.line)
            self._quiet_keys.update(key for key in lists if _NO_MENTIONS.search(plain(key)))
        elif self._key is None:
            self._key = pick("spans", fields, self._context.options)
        if fields.get(self._key) is None:
            return []
        if (items := _spans(fields[self._key])) is None:
            raise record.wrong(
                f"`{self._key}` must be a list of spans, not {quote(as_text(fields[self._key]))}."
            )
        return items

    def _words(self, record: Record) -> list[str]:
        if (tokens := _tokens(record.fields.get(self._keys.tokens))) is None:
            raise record.wrong(f"`{self._keys.tokens}` must be a list of strings.")
        return tokens

    def _text(self, record: Record) -> str:
        if not self._keys.texts:
            return " ".join(self._words(record))
        if all(record.fields.get(key) is None for key in self._keys.texts):
            raise record.wrong(
                f"the record has no `{self._keys.texts[0]}`; its keys are {record.key_names()}."
            )
        return " ".join(map(record.text, self._keys.texts))

    def _possible_readings(self, sample: list[Record], items: list[Any]) -> list[Reading]:
        are_lists = all(isinstance(item, list) for item in items)
        if not self._keys.tokens:
            # The tools that write lists such as [0, 4, "Disease"] all exclude the end.
            return [Reading()] if are_lists else both_ends(CHARACTERS)
        spans = [span for one in self._parser.annotations(items, sample[0]) for span in one.fragments]
        # With the end included, a mention of one token starts and ends at the same number.
        is_included = any(start == end for start, end in spans) or (are_lists and len(spans) < 20)
        is_gliner = plain(self._keys.tokens) == "tokenizedtext"
        by_token = both_ends(TOKENS, is_included or is_gliner)
        if self._keys.texts and not is_gliner and not any(start == end for start, end in spans):
            return [*both_ends(CHARACTERS), *by_token]
        return [*by_token, Reading()]

    def choose(self, sample: list[Record]) -> Reading:
        def documents(reading: Reading) -> list[Document]:
            try:
                return [self.document(record, 0, reading) for record in sample]
            except InputError:
                if reading == self._readings[0]:
                    raise
                return []

        documents(self._readings[0])
        if self._parser.has_numbered_labels and self._key:
            self._parser.names = find_names(self._context.source, self._context, self._key) or {}
            self._parser.has_numbered_labels = False
        if "annotated_labels" in sample[0].fields:
            # `corpusdx write` made the file, and keeps a mention that differs from its span as it is.
            return Reading()
        return _readings.choose(self._readings, documents, self._context)

    def document(self, record: Record, count: int, reading: Reading) -> Document:
        fields, context = record.fields, self._context
        document = Document(f"{file_name(context.source)}:{count}", self._text(record), line=record.line)
        identify(document, fields, context.options)
        if len(self._keys.texts) == 2:
            title = len(record.text(self._keys.texts[0]))
            document.passages = [
                Passage("title", 0, title),
                Passage("abstract", title + 1, len(document.text)),
            ]
        elif self._key == "spans" and fields.get("passages"):
            document.passages = _passages(record, document.text)
        document.sentences = whole_number(fields.get("sentences")) or None
        document.is_sentence = fields.get("is_sentence") is True
        items = self._items(record)
        kept = [
            one for one in items if not (isinstance(one, dict) and one.get("answer") in ("reject", "ignore"))
        ]
        if len(kept) < len(items):
            context.note(
                "reading", "Spans whose answer is 'reject' or 'ignore' are left out.", line=record.line
            )
        document.annotations = self._parser.annotations(kept, record)
        self._has_labels = self._has_labels or any(one.label for one in document.annotations)
        if not self._has_labels:
            label_unlabelled(document, context)
        if fields.get("relations"):
            context.note("not_read", "Relations are not read.", line=record.line)
        if reading.unit == TOKENS:
            return reading.apply(document, _token_spans(document.text, self._words(record), record))
        reading.apply(document)
        if not context.options.get("offset_unit"):
            _readings.notice_utf_16(document)
        return document

    def finish(self) -> None:
        if self._parser.has_numbered_labels:
            self._context.report("reading", "warning", f"Labels are numbers with no names. {HOW_TO_NAME}")


def _name_after_file(document: Document, source: Source) -> None:
    """A file of one document may be named after it, as `zenodo_1144128.json` is but not `train.json`."""
    if re.search(r"\d{5}", stem := file_name(source).rpartition(".")[0]):
        document.id, document.has_own_id = stem, True


def read(source: Source, context: ReadContext) -> Iterator[Document]:
    left_out = LeftOut(context)
    flattened = (_tool_exports.flatten(one, context, left_out) for one in _record_files.records(source))
    records = (record for record in flattened if record is not None)
    if sample := _sample(records, context.options):
        reader = _Reader(sample, context)
        reading = reader.choose(sample)
        for count, record in enumerate(chain(sample, records), 1):
            document = reader.document(record, count, reading)
            if len(sample) == 1 and document.id == f"{file_name(source)}:1":
                _name_after_file(document, source)
            yield document
        reader.finish()
    left_out.finish(bool(sample))


FORMAT = Format("text-spans", detect, read)
