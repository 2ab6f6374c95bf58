"""Finds a CoNLL file's separator, and which columns hold its tokens and tags."""

import csv
import re
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from corpusdx_ingest._files import Source

TAG = re.compile(r"O|([BIESLUM])(?:[-_](\S.*))?")
DOCUMENT_MARK = re.compile(
    r"""[\ufeff\s"]*(?:(?i:-DOCSTART-)(?:\s*\((.+)\))?.*"""
    r"|###\s*(?:MEDLINE|PMID):\s*(\S+)\s*"
    r"|#\s*(?:newdoc(?:[\s_]+id)?|(?P<of_sentence>doc(?:ument)?[_ ]id))\s*(?:=(.*))?)"
)
_SEPARATORS = ("\t", " ", ",", ";", "|")
_SAMPLE_LINES = 2000
_MOST = 0.6
_WIDEST = 64


class Columns(NamedTuple):
    separator: str
    width: int
    token: int
    tag: int
    has_other_tags: bool

    def token_and_tag(self, line: str) -> tuple[str, str] | None:
        """The line's token and tag; None if its tag column holds no tag."""
        fields = _fields(line, self.separator)
        if len(fields) < self.width and self.separator == "\t" and "\t" not in line:
            fields = line.split()
        token, tag, extra = fields[self.token : self.token + 1], self.tag, len(fields) - self.width
        if extra > 0 and line.startswith("# "):
            return None
        if extra > 0 and tag < self.token:
            token = fields[self.token : self.token + extra + 1]
        elif extra > 0 and (self.separator != "\t" or not TAG.fullmatch(fields[tag].strip())):
            # The token holds the separator.
            if TAG.fullmatch(fields[tag + extra].strip()):
                token, tag = fields[self.token : self.token + extra + 1], tag + extra
        elif extra < 0 and self.token < tag == self.width - 1 and len(fields) > self.token + 1:
            tag = len(fields) - 1
        elif extra == -1 and self.separator == " " and line[0].isspace():
            # The token is itself white space.
            token, tag = [""], tag - 1
        if token and tag < len(fields) and TAG.fullmatch(found := fields[tag].strip()):
            return self.separator.join(token).strip(), found
        return None


def _fields(line: str, separator: str) -> list[str]:
    if separator == " ":
        return re.split("[ \t]+", line.strip(" \t"))
    if '"' in line and (separator != "\t" or '"""' in line or line.endswith('"')):
        try:
            return next(csv.reader([line], delimiter=separator, strict=True))
        except csv.Error:
            pass
    return line.split(separator)


def is_blank(line: str, separator: str) -> bool:
    """Whether the line is empty, or only separators, as spreadsheets save an empty row."""
    return not line.strip(f"\ufeff{separator}").strip()


def find_columns(source: Source, options: Mapping[str, Any]) -> Columns | None:
    """Choose the columns from the start of the file; None if no column holds tags."""
    lines = [
        line
        for line in re.split(r"\r\n?|\n", source.head())[:_SAMPLE_LINES]
        if not DOCUMENT_MARK.fullmatch(line) and not re.match(r"#+ ?\w", line)
    ]
    for separator in _SEPARATORS:
        rows = [_fields(line, separator) for line in lines if not is_blank(line, separator)]
        width, usual = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
        if 2 <= width <= _WIDEST and usual >= len(rows) / 2 and (usual > 1 or separator == "\t"):
            even = ([field.strip() for field in row] for row in rows if len(row) == width)
            if found := _roles(separator, list(zip(*even, strict=True)), options):
                return found
    return None


def _roles(separator: str, columns: list[tuple[str, ...]], options: Mapping[str, Any]) -> Columns | None:
    tags = [index for index, column in enumerate(columns) if _holds_tags(column, index == len(columns) - 1)]
    # A column of nothing but O, beside one with mentions, is an unused layer.
    used = [index for index in tags if any(tag != "O" and TAG.fullmatch(tag) for tag in columns[index])]
    tag = options["tag_column"] - 1 if options.get("tag_column") else next(reversed(used or tags), None)
    others = [index for index, column in enumerate(columns) if index != tag and any(column)]
    words = [index for index in others if index not in tags and not _is_bookkeeping(columns[index])]
    token = options["token_column"] - 1 if options.get("token_column") else next(iter(words or others), None)
    if tag is None or tag not in tags or token is None or token not in others:
        return None
    return Columns(separator, len(columns), token, tag, len(set(tags) - {token}) > 1)


def _holds_tags(column: tuple[str, ...], is_last: bool) -> bool:
    tags = [field for field in column if TAG.fullmatch(field)]
    # Words such as E-cadherin look like tags.
    is_telling = "O" in tags or (is_last and any(tag.startswith(("B-", "I-", "S-")) for tag in tags))
    return is_telling and len(tags) >= min(_MOST * len(column), max(len(column) - 1, 2))


def _is_bookkeeping(column: tuple[str, ...]) -> bool:
    """Whether the column holds numbers, or an id that repeats from token to token."""
    rest = column[1:] or column
    runs = sum(a != b for a, b in pairwise(rest)) + 1
    return all(re.fullmatch(r"[\d.-]*\d|", field) for field in rest) or 3 * runs < len(rest)
