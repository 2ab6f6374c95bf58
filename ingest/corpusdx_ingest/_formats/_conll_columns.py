"""Finds a CoNLL file's separator, and which columns hold its tokens, tags and sentence numbers."""

import csv
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from corpusdx_ingest._files import Source
from corpusdx_ingest._formats._tags import OTHER_OUTSIDES, PADDING, is_outside, marked_tag

DOCUMENT_MARK = re.compile(
    r"""[\ufeff\s"]*(?:(?i:-DOCSTART-)(?:\s*\((.+)\))?.*"""
    r"|#(?:##\s*(?:MEDLINE|PMID):\s*|\s?(?=(?:\d{5}|(?i:doc|pmid|pmc)[-_:]?\d)[\w.-]*[\s,;\"]*$))"
    r"([^\s,;\"]+)[\s,;\"]*"
    r"|#\s*(?:newdoc(?:[\s_]+id)?|(?P<of_sentence>doc(?:ument)?[_ ]id))\s*(?:=(.*?))?[\s,;\"]*)"
)
_SEPARATORS = ("\t", " ", ",", ";", "|")
_SAMPLE_LINES = 2000
_MOST = 0.6
_FEWEST_OUTSIDE = 0.3
_WIDEST = 64
_FIRST_ROWS = 8
_TOKEN_NAME = re.compile(r"(?:tok|token|word|form)s?(?:[_ ]text)?|text", re.IGNORECASE)
_TAG_NAME = re.compile(r"(?:\w+[_ ])?(?:tag|label|ner|ne|class|entity|iob2?|bio)s?", re.IGNORECASE)
_SENTENCE_NAME = re.compile(r"sent(?:ence)?[\W_]*(?:id|idx|index|no|nr|num|number)?\.?", re.IGNORECASE)
_PAIR = re.compile(r"(?:^|\|)([^|=]+)=([^|]+)")

_Column = Sequence[str]


@lru_cache(2**12)
def _is_tag(text: str) -> bool:
    return is_outside(text) or text in PADDING or marked_tag(text) is not None


def _is_labelled(text: str) -> bool:
    return len(text) > 2 and marked_tag(text) is not None


class Columns(NamedTuple):
    separator: str
    width: int
    token: int
    tag: int
    has_other_tags: bool
    tag_key: str | None = None
    """The tag's key, where its column holds `key=value` pairs as in CoNLL-U."""
    groups: tuple[int, ...] = ()
    """The columns that name the sentence, or the document and then the sentence."""
    header: str | None = None
    """The line that names the columns."""

    def fields(self, line: str) -> list[str]:
        if self.separator == "\t" and "\t" not in line:
            fields = line.split()
            return fields if any(map(_is_tag, fields)) else [line]
        return _fields(line, self.separator)

    def token_and_tag(self, line: str, fields: list[str]) -> tuple[str, str] | None:
        """The line's token, and what stands in the place of its tag; None if it has too few columns."""
        token, tag, extra = fields[self.token : self.token + 1], self.tag, len(fields) - self.width
        if extra > 0 and line.startswith("# "):
            return None
        if extra > 0 and tag < self.token:
            token = fields[self.token : self.token + extra + 1]
        elif extra > 0 and (self.separator != "\t" or not _is_tag(fields[tag].strip())):
            # The token holds the separator, or the label holds spaces, or both.
            if self.separator == " " and tag == self.width - 1:
                start = _tag_start(fields, tag)
                return " ".join(fields[self.token : self.token + start - tag + 1]), " ".join(fields[start:])
            if _is_tag(fields[tag + extra].strip()) or (fields[-1].strip() and self.separator != "\t"):
                token, tag = fields[self.token : self.token + extra + 1], tag + extra
        elif extra < 0 and self.token < tag == self.width - 1 and len(fields) > self.token + 1:
            tag = len(fields) - 1
            if not _is_tag(fields[tag].strip()):
                return None
        elif extra == -1 and self.separator == " " and line[0].isspace():
            # The token is itself white space.
            token, tag = [""], tag - 1
        if not token or tag >= len(fields):
            return None
        found = fields[tag].strip()
        if self.tag_key:
            found = dict(_PAIR.findall(found)).get(self.tag_key, "O")
        return self.separator.join(token).strip(), found


def _tag_start(fields: list[str], first: int) -> int:
    """The field where the tag starts, in a line that has more spaces than the file has columns."""
    last = len(fields) - 1
    labelled = [index for index in range(first, last + 1) if _is_labelled(fields[index])]
    if is_outside(fields[last]) or (not labelled and _is_tag(fields[last])):
        return last
    return max(labelled, default=first)


def _fields(line: str, separator: str) -> list[str]:
    if separator == " ":
        return re.split("[ \t]+", line.strip(" \t"))
    if '"' in line and (separator != "\t" or '"""' in line or line.endswith('"')):
        try:
            return next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
        except csv.Error:
            pass
    return line.split(separator)


def is_blank(line: str, separator: str) -> bool:
    """Whether the line is empty, or only separators, as spreadsheets save an empty row."""
    return not line.replace(separator, "").strip("\ufeff \t\xa0\u3000\f\v").replace('""', "")


def find_columns(source: Source, options: Mapping[str, Any]) -> Columns | None:
    """Choose the columns from the start of the file; None if no column holds tags."""
    lines = re.split(r"\r\n?|\n", source.head().strip("\r\n"))[:_SAMPLE_LINES]
    kept = [line for line in lines if not DOCUMENT_MARK.fullmatch(line) and not re.match(r"#+ ?\w", line)]
    for separator in _separators(kept):
        header = _header(kept[:_FIRST_ROWS], separator)
        body = kept[kept.index(header) :] if header else kept
        rows = [_fields(line, separator) for line in body if not is_blank(line, separator)]
        if separator == " ":
            rows = _with_whole_labels(rows)
        width, usual = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
        if 2 <= width <= _WIDEST and usual >= len(rows) / 2 and (usual > 1 or separator == "\t"):
            even = ([field.strip() for field in row] for row in rows if len(row) == width)
            runs = [is_gap for is_gap, _ in groupby(is_blank(line, separator) for line in body)]
            names = [name.strip() for name in rows[0]] if header and len(rows[0]) == width else []
            if found := _roles(separator, list(zip(*even, strict=True)), names, runs.count(False), options):
                return found._replace(header=header)
    return None


def _separators(lines: list[str]) -> list[str]:
    """The separators in the order to try. In `gout, O`, the space only follows the separator."""
    filled = [line for line in lines if line.strip()]
    spaced = [sign for sign in ",;|" if sum(f"{sign} " in line for line in filled) > 0.9 * len(filled)]
    return list(dict.fromkeys(["\t", *spaced, *_SEPARATORS]))


def _header(lines: list[str], separator: str) -> str | None:
    """The line that names a token and a tag column, if it comes before the first tag."""
    for line in lines:
        names = [field.strip() for field in _fields(line, separator)]
        if any(map(_is_tag, names)):
            break
        if _named(names, _TOKEN_NAME) and _named(names, _TAG_NAME):
            return line
    return None


def _named(names: list[str], pattern: re.Pattern[str]) -> list[int]:
    return [index for index, name in enumerate(names) if pattern.fullmatch(name)]


def _with_whole_labels(rows: list[list[str]]) -> list[list[str]]:
    """The rows of a space-separated file, with the words of a label such as `B-Adverse Event` joined."""
    widths = Counter(len(row) for row in rows if is_outside(row[-1]))
    if widths.total() < _FEWEST_OUTSIDE * len(rows) / 2 or not widths:
        return rows
    last = widths.most_common(1)[0][0] - 1
    return [
        [*row[:last], " ".join(row[last:])] if row[last:] and _is_labelled(row[last]) else row for row in rows
    ]


def _roles(
    separator: str, columns: list[_Column], names: list[str], blocks: int, options: Mapping[str, Any]
) -> Columns | None:
    last = len(columns) - 1
    tags = [index for index, column in enumerate(columns) if _holds_tags(column, index == last)]
    keyed = {} if tags and not options.get("tag_key") else _tag_keys(columns, options.get("tag_key"))
    if keyed or options.get("tag_key"):
        tags = list(keyed.values())
    elif not tags or options.get("tag_column"):
        tags += [index for index, column in enumerate(columns) if index not in tags and _holds_labels(column)]
    # A column of nothing but O, beside one with mentions, is an unused layer.
    used = [index for index in tags if any(map(marked_tag, set(columns[index])))]
    tag = options["tag_column"] - 1 if options.get("tag_column") else next(reversed(used or tags), None)
    others = [index for index, column in enumerate(columns) if index != tag and any(column)]
    words = [index for index in others if index not in tags and not _is_bookkeeping(columns[index])]
    numbering = _numbering({index: columns[index] for index in others}, blocks)
    for index in _named(names, _SENTENCE_NAME)[: not numbering]:
        numbering = (index,) if _runs(_filled(columns[index])[1:]) > blocks else ()
    # A column called `text` may hold the whole sentence.
    named = [
        index for index in _named(names, _TOKEN_NAME) if index in words or names[index].lower() != "text"
    ]
    words = named or [index for index in words if index not in numbering] or words
    token = options["token_column"] - 1 if options.get("token_column") else next(iter(words or others), None)
    if tag is None or tag not in tags or token is None or token not in others:
        return None
    groups = tuple(index for index in numbering if index != token)
    if (given := options.get("sentence_column")) is not None:
        if given > len(columns):
            return None
        groups = (given - 1,) if given else ()
    key = next((key for key in reversed(keyed) if keyed[key] == tag), None)
    has_other_tags = len(keyed) > 1 or len(set(tags) - {token}) > 1
    return Columns(separator, len(columns), token, tag, has_other_tags, key, groups)


def _holds_tags(column: _Column, is_last: bool) -> bool:
    tags = [field for field in column if _is_tag(field)]
    has_starts = any(tag.startswith(("B-", "I-", "S-")) for tag in tags)
    # Words such as E-cadherin look like tags.
    is_telling = any(tag in ("O", "o") for tag in tags) or (is_last and has_starts)
    is_telling = is_telling or (len(tags) > 1 and is_outside(Counter(column).most_common(1)[0][0]))
    count = len(tags) + (sum(field in OTHER_OUTSIDES for field in column) if has_starts else 0)
    return is_telling and count >= min(_MOST * len(column), max(len(column) - 1, 2))


def _holds_labels(column: _Column) -> bool:
    """Whether the column holds O and bare labels, as in the IO scheme."""
    outside = sum(field in ("O", "o") for field in column)
    is_plain = all(re.match(r"[^\W\d]", field) for field in column if field)
    return is_plain and outside >= max(_FEWEST_OUTSIDE * len(column), 2)


def _tag_keys(columns: list[_Column], wanted: str | None) -> dict[str, int]:
    """The keys whose values are tags, each with its column of `key=value` pairs. The most used is last."""
    values: dict[tuple[str, int], list[str]] = {}
    for index, column in enumerate(columns):
        for key, value in (pair for field in column if "=" in field for pair in _PAIR.findall(field)):
            values.setdefault((key, index), []).append(value)
    return dict(
        place
        for place, found in sorted(values.items(), key=lambda item: len(item[1]))
        if (place[0] == wanted if wanted else _holds_tags(found, True) or _holds_labels(found))
    )


def _filled(column: _Column) -> list[str]:
    """The column with each empty cell taken from the one above."""
    above = ""
    return [above := field or above for field in column]


def _runs(column: Sequence[object]) -> int:
    return sum(a != b for a, b in pairwise(column)) + 1


def _is_bookkeeping(column: _Column) -> bool:
    """Whether the column holds numbers, or an id that repeats from token to token."""
    rest = _filled(column[1:] or column)
    return all(re.fullmatch(r"[\d.-]*\d|", field) for field in rest) or 3 * _runs(rest) < len(rest)


def _numbering(columns: Mapping[int, _Column], blocks: int) -> tuple[int, ...]:
    """The columns that name document and sentence, if they mark more sentences than blank lines do."""
    # The first row may be a header.
    filled = {index: _filled(column)[1:] for index, column in columns.items()}
    runs = {
        index: _runs(column)
        for index, column in filled.items()
        if 2 * _runs(column) <= len(column) and all(re.search(r"\d", field) for field in set(column))
    }
    if not runs or runs[sentence := max(runs, key=runs.__getitem__)] <= blocks:
        return ()
    document = min(runs, key=runs.__getitem__)
    found = (document, sentence) if 1 < runs[document] < runs[sentence] else (sentence,)
    names = list(zip(*(filled[index] for index in found), strict=True))
    # A value that comes back is no name, unless it is a sentence's number that starts afresh.
    is_counting = all(b in (a, a + 1, 0, 1) for a, b in pairwise(_numbers(filled[sentence])))
    return found if len(set(names)) == _runs(names) or is_counting else ()


def _numbers(column: _Column) -> list[int]:
    return [int(re.findall(r"\d{1,18}", field)[-1]) for field in column]
