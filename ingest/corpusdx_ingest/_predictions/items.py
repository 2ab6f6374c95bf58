"""Tells what the items of an entry are: spans, strings, ranked candidates, a pipeline's tokens, or tags."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from corpusdx_ingest._base import Annotation, Document
from corpusdx_ingest._formats import (
    UNLABELLED,
    ReadContext,
    Record,
    SpanParser,
    TaggedText,
    TagScheme,
    as_text,
    is_outside,
    is_span,
    link_field,
    marked_tag,
    pick,
    plain,
    quote,
    whole_number,
)
from corpusdx_ingest._predictions.entries import Entry, decoded

_CANDIDATES = ("candidates", "rankedcandidates", "ranking", "topk", "kbents")
_OTHER_MENTIONS = ("entity", "name", "term", "entityname")


@dataclass
class Prediction:
    annotation: Annotation
    has_offsets: bool
    candidates: list[tuple[int, str]] = field(default_factory=list)
    """Each identifier field with its place."""
    rank: int | None = None
    """In a table with a row for each candidate."""


def _key(item: Mapping[str, Any], names: Iterable[str]) -> str | None:
    return next((key for name in names for key in item if plain(key) == name), None)


def is_pipeline(item: Any) -> bool:
    """Whether this is an item of a Hugging Face token classification pipeline."""
    return isinstance(item, dict) and "word" in item and ("entity_group" in item or "entity" in item)


def is_ranked(item: Any) -> bool:
    return isinstance(item, dict) and _key(item, (*_CANDIDATES, "rank")) is not None


def is_string(item: Any, options: Mapping[str, Any]) -> bool:
    if isinstance(item, dict):
        return not is_span(item, options) and bool(
            pick("mention", item, options) or _key(item, _OTHER_MENTIONS)
        )
    return isinstance(item, str)


def are_tags(entries: list[Entry], options: Mapping[str, Any]) -> bool:
    """Whether the lists hold a tag for each token, and not strings."""
    items = [item for entry in entries for item in entry.items or ()]
    if not items or not all(isinstance(item, str | int) for item in items):
        return False
    outside = sum(isinstance(item, int) or is_outside(item) for item in items)
    marked = sum(isinstance(item, str) and marked_tag(item) is not None for item in items)
    return "tags" in (options.get("fields") or {}) or (outside > 0 and outside + marked > 0.9 * len(items))


class Tags:
    """Reads tags that may end before the tokens do."""

    def __init__(self, entries: list[Entry], context: ReadContext) -> None:
        self._context = context
        pairs = Counter(pair for entry in entries for pair in pairwise(["", *self._names(entry)]))
        self._scheme = TagScheme(pairs)

    def _names(self, entry: Entry) -> list[str]:
        names = dict(enumerate(self._context.options.get("tag_names") or ())) | {-100: "-100"}
        if unnamed := [tag for tag in entry.items or () if isinstance(tag, int) and tag not in names]:
            raise entry.wrong(f"the tag {unnamed[0]} has no name. Give all as --reader tag_names=O,B-X,I-X.")
        return [names.get(tag, tag) for tag in entry.items or ()]

    def tagged(self, entry: Entry, document: Document) -> Document:
        """The document as far as it is tagged. Without tokens, its text is cut at white space."""
        tokens = document.text.split() if entry.tokens is None else entry.tokens
        names = self._names(entry)
        if tokens and len(names) > len(tokens):
            raise entry.wrong(
                f"{len(names):,} tags are too many for {len(tokens):,} tokens. Add the model's tokens."
            )
        document.passages = []
        text = TaggedText(document, self._scheme.name, self._context)
        for token, name in zip(tokens, names, strict=False):
            if (tag := self._scheme.tag(name)) is None:
                raise entry.wrong(f"{quote(name)} is no tag.")
            text.add(entry.line, as_text(token), tag)
        return text.finish()


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower().lstrip("ġ")))


def of_pipeline(entry: Entry, text: str, options: Mapping[str, Any]) -> list[Prediction]:
    """Mentions from a pipeline's groups, or from its tokens where it did not group them."""
    names = {f"LABEL_{number}": name for number, name in enumerate(options.get("tag_names") or ())}
    found: list[Annotation] = []
    last_index = None
    for item in entry.items or ():
        start, end = whole_number(item.get("start")), whole_number(item.get("end"))
        if start is None or end is None:
            raise entry.wrong(
                f"{quote(as_text(item['word']))} has no offsets. Run the pipeline with a fast tokenizer."
            )
        # Some tokenizers count the space before a word as part of it.
        start += len(text[start:end]) - len(text[start:end].lstrip())
        word, name = as_text(item["word"]), as_text(item.get("entity_group", item.get("entity")))
        name, is_token = names.get(name, name), "entity_group" not in item
        tag = marked_tag(name) if is_token or name[:2] in ("B-", "I-") else None
        label = tag.label if tag else name
        # A tokenizer changes spaces and case, so only the letters can show whether the offsets fit.
        fits = not word.isascii() or "[UNK]" in word or not text[start:end].isascii()
        fits = fits or _letters(word) == _letters(text[start:end])
        last = found[-1] if found and is_token and item.get("index") == last_index else None
        if (
            last
            and not text[last.fragments[0][1] : start].strip()
            and (word.startswith("##") or (label == last.label and (not tag or tag.letter in "IE")))
        ):
            last.fragments = [(last.fragments[0][0], end)]
        elif is_outside(name) and name[1:2] != "-":
            continue
        else:
            found.append(Annotation(label, [(start, end)], None if fits else word, line=entry.line))
        last_index = item["index"] + 1 if isinstance(item.get("index"), int) else None
    return [Prediction(annotation, has_offsets=True) for annotation in found]


def _candidate(value: Any, entry: Entry) -> str:
    key = "identifier"
    if isinstance(value, dict) and (named := pick("identifier", value, {}) or _key(value, ("id", "concept"))):
        key, value = named, value[named]
    elif isinstance(value, list) and value:
        value = value[0]
    if isinstance(value, dict | list):
        raise entry.wrong(f"the candidate {quote(as_text(value))} has no identifier.")
    return link_field(key, as_text(value).strip()) or ""


def _as_object(item: Any, entry: Entry, options: Mapping[str, Any]) -> Any:
    if isinstance(item, list) and not is_span(item, options) and 0 < len(item) <= 3:
        return dict(zip(("mention", "label", "identifier"), item, strict=False))
    if isinstance(item, str):
        return {"mention": item}
    if isinstance(item, dict) and is_string(item, options):
        if (start := pick("start", item, options)) and as_text(item[start]).strip():
            raise entry.wrong(f"{quote(as_text(item))} is no span: it needs a start and an end, as numbers.")
        if not pick("mention", item, options):
            named = _key(item, _OTHER_MENTIONS)
            return {"mention" if key == named else key: value for key, value in item.items()}
    return item


def predictions(entry: Entry, parser: SpanParser, options: Mapping[str, Any]) -> list[Prediction]:
    found, record = [], Record({}, entry.file, entry.line)
    for given in entry.items or ():
        item = _as_object(given, entry, options)
        if not (has_offsets := is_span(item, options)):
            if not isinstance(item, dict) or not isinstance(item.get(pick("mention", item, options)), str):
                raise entry.wrong(f"{quote(as_text(given))} is neither a span nor a string.")
            item = {**item, (options.get("fields") or {}).get("offsets", "fragments"): [0, 0]}
        fields = item if isinstance(item, dict) else {}
        ranked = decoded(fields[key]) or [] if (key := _key(fields, _CANDIDATES)) else []
        if not isinstance(ranked, list):
            raise entry.wrong(f"`{key}` must be a list, not {quote(as_text(ranked))}.")
        offered = [(place, _candidate(one, entry)) for place, one in enumerate(ranked, 1)]
        rank = record.number("rank", fields[key]) if (key := _key(fields, ("rank",))) else None
        # The parser would name a mention without a label after its identifier's prefix.
        has_label = not fields or fields.get(
            pick("label", fields, options) or _key(fields, ("entity",)) or ""
        )
        for annotation in parser.annotations([item], record):
            annotation.label = (
                annotation.label if annotation.label and has_label not in (None, "") else UNLABELLED
            )
            annotation.link = annotation.link or (offered[0][1] if offered else None)
            found.append(Prediction(annotation, has_offsets, offered, rank))
    return found


def join_ranked_rows(rows: list[Prediction], first_rank: int) -> list[Prediction]:
    """Make one prediction of the rows that each give a candidate for one mention."""
    joined: dict[object, Prediction] = {}
    for row in sorted((row for row in rows if row.rank is not None), key=lambda row: row.rank or 0):
        one = row.annotation
        first = joined.setdefault((*one.fragments, row.has_offsets or one.text, one.label), row)
        first.candidates = [*first.candidates, ((row.rank or 0) - first_rank + 1, one.link or "")]
    return [*(row for row in rows if row.rank is None), *joined.values()]
