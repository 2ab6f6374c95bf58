"""Records with a list of tokens and a list of tags, as Hugging Face data sets keep them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain, pairwise
from typing import Any

from corpusdx_ingest._base import Document, InputError
from corpusdx_ingest._files import Source
from corpusdx_ingest._formats import _record_files
from corpusdx_ingest._formats._choices import field_option, listed
from corpusdx_ingest._formats._field_names import candidates, given, identify, is_row_id, plain
from corpusdx_ingest._formats._interface import Format, ReadContext
from corpusdx_ingest._formats._messages import file_name, quote
from corpusdx_ingest._formats._records import Record, as_text
from corpusdx_ingest._formats._span_fields import whole_number
from corpusdx_ingest._formats._tag_names import HOW_TO_NAME, find_names
from corpusdx_ingest._formats._tags import Tag, TaggedText, TagScheme, is_outside, marked_tag

_MARK = re.compile(r'"(?:tokens|words)"\s*:\s*\[\s*"|"(?:ner_)?tags"\s*:\s*\[\s*(?:"O"|"B|\d)')
_IGNORED = -100
"""The number that training scripts give to what is not a whole word."""
_OTHER_TASK = re.compile(r"^[ux]?pos|chunk|^dep|head|lemma|mask|inputids|wordids|offset|start|end|space")


def _sentences(value: Any) -> list[list[Any]] | None:
    """A list of tokens or tags, or a list of such lists, as the latter."""
    if not isinstance(value, list):
        return None
    return value if value and all(isinstance(item, list) for item in value) else [value]


def _flat(value: Any) -> list[Any]:
    return list(chain.from_iterable(_sentences(value) or ()))


def _shape(value: Any) -> tuple[bool, list[int]]:
    """Whether a list has a list for each sentence, and their lengths."""
    sentences = _sentences(value) or []
    return sentences is value, [len(sentence) for sentence in sentences]


def _keys(sample: list[Record], options: Mapping[str, Any]) -> tuple[str, list[str]] | None:
    """The key of the tokens, and the keys that may hold their tags, the likeliest first."""
    keys = list(dict.fromkeys(key for record in sample for key in record.fields))
    for tokens in candidates("tokens", keys, options):
        filled = [record.fields for record in sample if _flat(record.fields.get(tokens))]
        if not filled or not any(isinstance(token, str) for token in _flat(filled[0][tokens])):
            continue
        named = candidates("tags", keys, options)
        unnamed = [key for key in keys if key not in named and not _OTHER_TASK.search(plain(key))]
        found = []
        for key in named if given("tags", options) else [*named, *unnamed]:
            lists = [_flat(fields.get(key)) for fields in filled]
            tags = [tag for tags in lists for tag in tags]
            if key == tokens or not tags or not {list, dict, bool}.isdisjoint(map(type, tags)):
                continue
            is_even = 2 * sum(_shape(fields.get(key)) == _shape(fields[tokens]) for fields in filled) >= len(
                filled
            )
            is_tagged = all(
                isinstance(tag, str) and (is_outside(tag) or marked_tag(tag)) for tag in set(tags)
            )
            is_named = key in named or re.search("tag|label|ner", plain(key))
            if (is_even and (is_named or is_tagged)) or (is_named and is_tagged):
                found.append(key)
        if found:
            return tokens, found
    return None


def detect(source: Source) -> bool:
    if not _record_files.may_hold_records(source):
        return False
    sample = _record_files.glimpse(source, 20)
    return _keys(sample, {}) is not None if sample else bool(_MARK.search(source.head()))


def _tagged(record: Record, tokens_key: str, tags_key: str) -> Iterator[tuple[list[Any], list[Any]]]:
    """The tokens and the tags of each sentence of the record."""
    words, tags = (_sentences(record.fields.get(key)) for key in (tokens_key, tags_key))
    if words is None or tags is None:
        key = tokens_key if words is None else tags_key
        raise record.wrong(f"the record has no list under `{key}`; its keys are {record.key_names()}.")
    if list(map(len, words)) != list(map(len, tags)):
        counts = f"{sum(map(len, words)):,} tokens and {sum(map(len, tags)):,} tags"
        raise record.wrong(f"the record has {counts}, but each token needs one tag.")
    return zip(words, tags, strict=True)


def _survey(source: Source, tokens: str, key: str) -> tuple[Counter[tuple[Any, Any]], dict[Any, int | None]]:
    """How often each tag follows each other one, and the line on which each first stands."""
    pairs: Counter[tuple[Any, Any]] = Counter()
    lines: dict[Any, int | None] = {}
    for record in _record_files.records(source):
        for _, tags in _tagged(record, tokens, key):
            if not set(map(type, tags)) <= {str, int, float}:
                odd = next(tag for tag in tags if type(tag) not in (str, int, float))
                raise record.wrong(f"{quote(as_text(odd) or 'null')} under `{key}` is no tag such as O.")
            pairs.update(pairwise([None, *tags]))
            lines.update((tag, record.line) for tag in dict.fromkeys(tags) if tag not in lines)
    return pairs, lines


def _spellings(lines: dict[Any, int | None], key: str, context: ReadContext) -> dict[Any, str]:
    """Each tag as text. Where the tags are numbers, these are their names."""
    numbers = {tag: whole_number(tag) for tag in lines}
    if None in numbers.values() or not numbers:
        return {tag: as_text(tag).strip() for tag in lines}
    file = context.source.name
    if (names := find_names(context.source, context, key)) is None:
        cause = f"the tags under `{key}` are numbers, and neither the file nor one beside it names them."
        raise InputError(file, next(iter(lines.values())), f"{cause} {HOW_TO_NAME}")
    known = {_IGNORED: str(_IGNORED), **names}
    for tag, number in numbers.items():
        if number not in known:
            cause = f"the tag {number} has no name among {listed(names.values())}. {HOW_TO_NAME}"
            raise InputError(file, lines[tag], cause)
    return {tag: known[number].strip() for tag, number in numbers.items() if number is not None}


def _meanings(context: ReadContext, tokens: str, key: str) -> tuple[str, dict[Any, Tag]]:
    """The file's scheme, and what each of its tags means."""
    pairs, lines = _survey(context.source, tokens, key)
    spellings = _spellings(lines, key, context)
    spelt: Counter[tuple[str, str]] = Counter()
    for (before, tag), count in pairs.items():
        spelt[spellings.get(before, ""), spellings[tag]] += count
    scheme, meanings = TagScheme(spelt), {}
    for tag, text in spellings.items():
        if (meaning := scheme.tag(text)) is None:
            cause = f"{quote(text)} under `{key}` is no tag such as O or B-Disease."
            raise InputError(context.source.name, lines[tag], cause)
        meanings[tag] = meaning
    name = context.options.get("tag_scheme") or scheme.name
    if name == "io":
        context.note(
            "tags_without_prefix", "The tags have no B- or I-, so a run of one label is one mention."
        )
    else:
        context.note(
            "tag_scheme", f"Tags are read as {name.upper()}. One that continues no mention starts one."
        )
    return name, meanings


def _token(value: Any, record: Record) -> str:
    if value is None or isinstance(value, list | dict):
        raise record.wrong(f"a token must be text, not {quote(as_text(value) or 'null')}.")
    return as_text(value)


def _start(record: Record, tokens: str, count: int, context: ReadContext) -> tuple[Document, bool]:
    """The record's document, and whether the next records with its id are more of its sentences."""
    document = Document(f"{file_name(context.source)}:{count}", "", line=record.line)
    key = identify(document, record.fields, context.options)
    stated = record.fields.get("is_sentence")
    is_one_list = not _shape(record.fields.get(tokens))[0]
    document.is_sentence = stated if isinstance(stated, bool) else is_one_list and not document.has_own_id
    if document.is_sentence:
        context.note("sentences_as_documents", "The file marks no documents, so each record counts as one.")
    return document, key is not None and (
        not is_row_id(key) or given("document", context.options) is not None
    )


def _finish(text: TaggedText, stated_sentences: Any) -> Document:
    document = text.finish()
    if (document.sentences or 0) < 2 and not document.is_sentence:
        # One list of tokens may be a whole abstract.
        document.sentences = whole_number(stated_sentences) or None
    return document


def read(source: Source, context: ReadContext) -> Iterator[Document]:
    records = _record_files.records(source)
    if not (sample := _record_files.take_sample(records)):
        return
    if not (keys := _keys(sample, context.options)):
        cause = (
            f"found no list of tokens with a list of tags as long among the keys {sample[0].key_names()}. "
            f"Name them with {field_option('tokens', 'NAME, tags: NAME')}."
        )
        raise InputError(source.name, sample[0].line, cause)
    tokens, (key, *others) = keys
    if others:
        message = (
            f"Tags are read from `{key}`, not from {listed(others)}. Choose with {field_option('tags')}."
        )
        context.report("several_tag_columns", "warning", message)
    scheme, meanings = _meanings(context, tokens, key)
    text, sentences = None, None
    for count, record in enumerate(chain(sample, records), 1):
        document, is_joined = _start(record, tokens, count, context)
        if text and is_joined and document.id == text.document.id:
            context.note("reading", "Records that follow each other with one document id are one document.")
        else:
            if text:
                yield _finish(text, sentences)
            text, sentences = TaggedText(document, scheme, context), record.fields.get("sentences")
        for words, tags in _tagged(record, tokens, key):
            for word, tag in zip(words, tags, strict=True):
                text.add(record.line, word if type(word) is str else _token(word, record), meanings[tag])
            text.end_sentence()
    if text:
        yield _finish(text, sentences)


FORMAT = Format("tokens-tags", detect, read)
