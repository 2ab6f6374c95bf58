"""Finds the names of tags or labels that a file gives as numbers."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from corpusdx_ingest._base import InputError, limits
from corpusdx_ingest._files import NAMES_FILE, Source
from corpusdx_ingest._formats import _columnar
from corpusdx_ingest._formats._choices import listed, option
from corpusdx_ingest._formats._interface import ReadContext
from corpusdx_ingest._formats._span_fields import whole_number

Names = dict[int, str]

HOW_TO_NAME = (
    f"Give the names in the order of their numbers, from 0: {option('tag_names', 'O,B-Gene,I-Gene')}."
)
_MAPPINGS = ("id2label", "label2id", "id2tag", "tag2id", "names", "labels", "tags", "classes")
_DEEPEST = 12


def _as_names(value: Any) -> Names | None:
    """From a list of names, or a mapping of name to number or of number to name."""
    if isinstance(value, list):
        value = dict(enumerate(value))
    if not isinstance(value, dict) or not value:
        return None
    for pairs in (list(value.items()), [(number, name) for name, number in value.items()]):
        names = {whole_number(number): name for number, name in pairs if isinstance(name, str)}
        if len(names) == len(value) and None not in names:
            return names  # type: ignore[return-value]
    return None


def _class_labels(value: Any, key: str, is_inside: bool = False, depth: int = 0) -> Iterator[Names]:
    """The names under the feature `key`, in Hugging Face's description of features, as JSON or as YAML."""
    if depth > _DEEPEST:
        return
    if isinstance(value, list):
        for item in value:
            yield from _class_labels(item, key, is_inside, depth + 1)
    elif isinstance(value, dict):
        is_inside = is_inside or value.get("name") == key
        if is_inside and (names := _as_names(value.get("names"))):
            yield names
        for name, inner in value.items():
            yield from _class_labels(inner, key, is_inside or name == key, depth + 1)


def _parsed(file: Source) -> Any:
    import yaml

    name, text = file.name.lower().removesuffix(".gz"), file.text()
    try:
        if name.endswith(".json"):
            return json.loads(text)
        if name.endswith(".md"):
            card = re.match(r"---\s*\n(.*?)\n---", text, re.DOTALL)
            # An alias could make the walk over a short card endless.
            is_plain = card and not re.search(r"(?m)(?:^\s*-|:)\s+\*\w", card[1])
            return yaml.load(card[1], yaml.BaseLoader) if card and is_plain else None
    except (ValueError, RecursionError, yaml.YAMLError):
        return None
    rows = [re.split(r"\s*[\t,:=]\s*|\s+", line.strip()) for line in text.splitlines() if line.strip()]
    if rows and all(len(row) == 2 for row in rows):
        return dict(rows)
    return [row[0] for row in rows] if all(len(row) == 1 for row in rows) else None


def _names_in(file: Source, key: str) -> list[Names]:
    if file.path.stat().st_size > limits.YAML_CHARACTERS:
        return []
    value = _parsed(file)
    if found := list(_class_labels(value, key)):
        return found
    inner = [value.get(name) for name in _MAPPINGS] if isinstance(value, dict) else []
    return [names for names in map(_as_names, (value, *inner)) if names][:1]


def _files_near(source: Source, context: ReadContext) -> Iterator[list[Source]]:
    """The files beside the source that may hold names, then those in the folders above it."""
    names = sorted(path.name for path in source.path.parent.iterdir() if NAMES_FILE.fullmatch(path.name))
    yield [file for name in names if (file := source.sibling(name)) and file.path != source.path]
    above = (file for file in context.options.get("other_files", ()) if NAMES_FILE.fullmatch(file.path.name))
    yield [replace(file) for file in above if file.path.parent in source.path.parents]


def find_names(source: Source, context: ReadContext, key: str) -> Names | None:
    """The names for the numbers under `key`: the user's, the file's own, or those of a file beside it."""
    if names := _as_names(context.options.get("tag_names")):
        return names
    schema = _columnar.schema(source)
    try:
        described = json.loads((schema.metadata or {}).get(b"huggingface", "null")) if schema else None
    except (ValueError, RecursionError):
        described = None
    if names := next(_class_labels(described, key), None):
        return names
    for files in _files_near(source, context):
        found = [(file, names) for file in files for names in _names_in(file, key)]
        if not found:
            continue
        file, names = found[0]
        if others := [other.name for other, rival in found if rival != names]:
            where = listed(dict.fromkeys([file.name, *others]))
            cause = f"the numbers under `{key}` have different names in {where}. {HOW_TO_NAME}"
            raise InputError(source.name, None, cause)
        context.companions.append(file)
        message = (
            f"The numbers under `{key}` are named by {file.name}; {option('tag_names', 'A,B')} overrides."
        )
        context.note("reading", message)
        return names
    return None
