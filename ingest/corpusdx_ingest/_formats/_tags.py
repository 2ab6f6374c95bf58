"""Turns tokens and their tags, such as B-Disease, into a document's text and mentions.

The text is the tokens, joined by spaces. A tag that cannot continue the open mention starts a new one, in
every scheme, so that the scheme decides only what is reported.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from corpusdx_ingest._base import Annotation, Document, limits
from corpusdx_ingest._formats._interface import ReadContext
from corpusdx_ingest._formats._messages import UNLABELLED, quote, too_large

OUTSIDE = re.compile(r"[Oo](?:[-_]\S.*)?")
"""`O`, also in lower case or with a label after it."""
OTHER_OUTSIDES = frozenset("0_-*")
PADDING = frozenset({"X", "[CLS]", "[SEP]", "[PAD]", "<pad>", "PAD", "-100"})
"""The tags that BERT scripts give to what is not a whole word."""
PREFIXED = re.compile(r"([BIESLUM])(?:[-_](\S.*))?", re.IGNORECASE)
SUFFIXED = re.compile(r"(\S.*\S)[-_]([BIESLUM])")

# BILOU and BMES are BIOES in other letters.
_LETTERS = {"L": "E", "U": "S", "M": "I"}
_MODEL_MARKS = frozenset({"[CLS]", "[SEP]", "[PAD]", "<s>", "</s>", "<pad>"})
_WORD_PIECE = re.compile(r"##[^#\s]")


class Tag(NamedTuple):
    letter: str
    """B, I, O, E or S; X for padding."""
    label: str = ""


def is_outside(text: str) -> bool:
    return OUTSIDE.fullmatch(text) is not None


def marked_tag(text: str) -> Tag | None:
    """The tag, if a letter before or after its label marks the token's place in a mention."""
    if prefixed := PREFIXED.fullmatch(text):
        letter, label = prefixed[1].upper(), prefixed[2] or UNLABELLED
    elif suffixed := SUFFIXED.fullmatch(text):
        label, letter = suffixed.groups()
    else:
        return None
    return Tag(_LETTERS.get(letter, letter), label)


def _marked_scheme(pairs: Counter[tuple[str, str]], marked: dict[str, Tag]) -> str:
    """The scheme that most mentions follow."""
    starts: Counter[str] = Counter()
    ends = 0
    for (before, text), count in pairs.items():
        letter, label = marked.get(text, Tag("O"))
        if letter in ("E", "S"):
            ends += count
        elif label and before not in PADDING and label != marked.get(before, Tag("O")).label:
            starts[letter] += count
    if 2 * ends > starts.total():
        return "bioes"
    # IOB1 has B only between two mentions of one label.
    return "iob1" if starts["I"] > 20 * starts["B"] else "iob2"


class TagScheme:
    """What each tag of a file means, worked out from how often each tag follows each other one."""

    def __init__(self, pairs: Counter[tuple[str, str]]) -> None:
        """`pairs` counts (the tag before, the tag), with "" before the first of a sentence."""
        self.uses: Counter[str] = Counter()
        for (_, text), count in pairs.items():
            self.uses[text] += count
        uses = self.uses
        marked = {text: tag for text in uses if (tag := marked_tag(text))}
        outside = {text for text in uses if is_outside(text)}
        bare = uses.keys() - marked.keys() - outside - OTHER_OUTSIDES - PADDING - {""}
        self.name = _marked_scheme(pairs, marked)
        self._tags = dict.fromkeys(PADDING, Tag("X"))
        if sum(uses[text] for text in bare) > sum(uses[text] for text in marked):
            self.name = "io"
            # Labels such as E-cadherin, Vitamin_B or O-glycan only look like tags.
            marked = {text: tag for text, tag in marked.items() if text.startswith(("B-", "I-"))}
            outside = outside & {"O", "o"} or outside
            self._tags |= {text: Tag("I", text) for text in uses.keys() - PADDING - {""}}
        self._tags |= marked | dict.fromkeys(outside | OTHER_OUTSIDES, Tag("O"))

    def tag(self, text: str) -> Tag | None:
        """The meaning of a tag as the file writes it; None if it is no tag of this scheme."""
        return self._tags.get(text)


@dataclass
class TaggedText:
    """Builds one document, token by token."""

    document: Document
    scheme: str
    context: ReadContext
    _tokens: list[str] = field(default_factory=list)
    _length: int = -1
    _sentences: int = 0
    _is_in_sentence: bool = False
    _open: Annotation | None = None

    def _invalid(self, line: int | None, cause: str) -> None:
        message = f"{cause} This is not valid {self.scheme.upper()}."
        self.context.report("invalid_tag", "warning", message, line=line, document_id=self.document.id)

    def _close(self) -> None:
        if self._open and self.scheme == "bioes":
            cause = f"The {self._open.label} mention has no E tag; it ends where its tags do."
            self._invalid(self._open.line, cause)
        self._open = None

    def end_sentence(self) -> None:
        self._close()
        self._is_in_sentence = False

    def add(self, line: int | None, token: str, tag: Tag) -> None:
        is_piece = self._is_in_sentence and token.startswith("##") and _WORD_PIECE.match(token) is not None
        if is_piece or tag.letter == "X" or token in _MODEL_MARKS:
            message = (
                "Read as a BERT script writes it: ##pieces are joined to their word, a token tagged X "
                "continues the one before, and marks such as [CLS] are left out."
            )
            self.context.note("word_pieces", message, line=line)
            if token in _MODEL_MARKS:
                return
        before = self._length
        if is_piece:
            self._tokens[-1] += token[2:]
            self._length += len(token) - 2
        else:
            self._tokens.append(token)
            self._length += 1 + len(token)
        if not is_piece and tag.letter != "X":
            self._apply(line, token, tag, before + 1)
        elif self._is_in_sentence and self.document.annotations:
            fragments = self.document.annotations[-1].fragments
            if fragments[0][1] == before:
                fragments[0] = (fragments[0][0], self._length)
                if tag.letter == "E":
                    self._open = None
        self._sentences += not self._is_in_sentence
        self._is_in_sentence = True
        if self._length > limits.DOCUMENT_CHARACTERS or len(self._tokens) > limits.DOCUMENT_TOKENS:
            raise too_large(self.context.source, self.document.line)

    def _apply(self, line: int | None, token: str, tag: Tag, start: int) -> None:
        mention, is_inner = self._open, tag.letter in ("I", "E")
        if mention and is_inner and tag.label == mention.label:
            mention.fragments[0] = (mention.fragments[0][0], self._length)
        else:
            self._close()
            if tag.label:
                if is_inner and self.scheme not in ("iob1", "io"):
                    subject = f"{tag.letter}-{tag.label} on {quote(token)}"
                    self._invalid(line, f"{subject} continues no mention, so it starts one.")
                self._open = Annotation(tag.label, [(start, self._length)], line=line)
                self.document.annotations.append(self._open)
        if tag.letter in ("E", "S"):
            self._open = None

    @property
    def is_empty(self) -> bool:
        return not self._tokens

    def finish(self) -> Document:
        self._close()
        document = self.document
        document.text, document.sentences = " ".join(self._tokens), self._sentences
        for annotation in document.annotations:
            annotation.text = document.text[slice(*annotation.fragments[0])]
        return document
