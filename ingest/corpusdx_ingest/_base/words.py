"""Words in any script, with their offsets. sql/macros/dialect/words.sql has the same rule for SQL."""

import re

import regex

UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u30ff\u31f0-\u31ff\u3400-\u9fff"
    "\uf900-\ufaff\uff66-\uff9f\U0001aff0-\U0001b16f\U00020000-\U0003ffff"
)
"""The blocks of Thai, Lao, Myanmar, Khmer, Han and kana, as ranges for a character class."""

_LETTER = rf"[[\p{{L}}\p{{N}}]--[{UNSPACED}]]"
# To `re` and to `str.split`, but not to `regex`, the four separators from \x1c are white space.
_PIECE = regex.compile(rf"(?V1){_LETTER}[{_LETTER}\p{{M}}]*|[^\s\x1c-\x1f]\p{{M}}*")
_ASCII_PIECE = re.compile(r"[^\W_]+|\S")
_INSIDE = regex.compile(rf"(?V1)(?<={_LETTER}\p{{M}}*){_LETTER}|(?<=[\p{{L}}\p{{N}}]\p{{M}}*)\p{{M}}")


def pieces(text: str) -> list[tuple[int, int]]:
    """The spans of a text's words and of each other sign. Only white space lies between them."""
    return [found.span() for found in (_ASCII_PIECE if text.isascii() else _PIECE).finditer(text)]


def is_inside_word(text: str, offset: int) -> bool:
    return _INSIDE.match(text, offset) is not None
