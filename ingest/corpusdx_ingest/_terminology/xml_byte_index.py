"""Finds elements by path in the bytes of plain XML, which is much faster than building a tree.

In well-formed XML with no comment, CDATA or processing instruction, every `<` starts a tag.
"""

from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from lxml import etree
from numpy.typing import NDArray

Tags: TypeAlias = NDArray[np.intp]
"""Start tags, in order, by their places among all tags."""


class Irregular(Exception):
    """The XML needs a real parser, which may then refuse it."""


class _NoTree:
    def close(self) -> None:
        pass


def require_well_formed(xml: bytes) -> None:
    parser = etree.XMLParser(target=_NoTree(), resolve_entities=False)  # type: ignore[call-overload]
    try:
        etree.fromstring(xml, parser)
    except etree.XMLSyntaxError:
        raise Irregular from None
    if len(parser.error_log):
        raise Irregular


def _flags(booleans: pa.Array) -> NDArray[np.bool_]:
    return np.asarray(booleans.to_numpy(zero_copy_only=False))


def _parsed(piece: str, name: str) -> etree._Element:
    return etree.fromstring(f"{piece}</{name}>")


class TagIndex:
    """The position and depth of every tag of one UTF-8 element, which starts at the first byte."""

    def __init__(self, xml: bytes) -> None:
        require_well_formed(xml)
        self._bytes = data = np.frombuffer(xml, np.uint8)
        self._starts = starts = np.flatnonzero(data == ord("<"))
        second = data[starts + 1]
        self._is_end = second == ord("/")
        is_empty = np.zeros(len(starts), bool)
        is_empty[self._tags_at(np.flatnonzero((data[:-1] == ord("/")) & (data[1:] == ord(">"))))] = True
        steps = np.where(self._is_end, -1, ~is_empty)
        after = np.cumsum(steps)
        # A `/>` in a text or a value is taken for an empty tag, and then an end tag is left over.
        if after[-1] or np.isin(second, list(b"!?")).any() or b"xmlns" in xml:
            raise Irregular
        self._is_empty, self._depths = is_empty, np.where(self._is_end, -1, after - steps).astype(np.int16)
        buffers = [None, pa.py_buffer(np.append(starts, len(xml)).astype(np.int32)), pa.py_buffer(xml)]
        self._pieces = pa.Array.from_buffers(pa.string(), len(starts), buffers)
        """Each tag with the text that follows it."""

    def _tags_at(self, offsets: NDArray[np.intp]) -> Tags:
        return np.searchsorted(self._starts, offsets, "right") - 1

    def level(self, depth: int) -> Tags:
        """The tags at this depth; the root is at 0."""
        return np.flatnonzero(self._depths == depth)

    def named(self, tags: Tags, name: str) -> Tags:
        tags = tags[_flags(pc.starts_with(self._pieces.take(tags), f"<{name}"))]
        return self._with_name_of_length(tags, len(name))

    def _with_name_of_length(self, tags: Tags, length: int) -> Tags:
        return tags[np.isin(self._bytes[self._starts[tags] + 1 + length], list(b"> \t\r\n/"))]

    def count(self, name: str) -> int:
        """The number of elements of this name, at any depth."""
        tags = np.flatnonzero(_flags(pc.starts_with(self._pieces, f"<{name}")))
        return len(self._with_name_of_length(tags, len(name)))

    def _children(self, tags: Tags) -> Tags:
        depth = int(self._depths[tags[0]])
        is_given = np.zeros(len(self._starts), bool)
        is_given[tags] = True
        # A tag's parent is the last tag before it that is one level higher.
        both = np.flatnonzero((self._depths == depth) | (self._depths == depth + 1))
        is_child = self._depths[both] > depth
        parents = np.maximum.accumulate(np.where(is_child, 0, both))
        return both[is_child & is_given[parents]]

    def below(self, tags: Tags, path: str) -> Tags:
        """What a path such as `TermList/Term` leads to from these tags, which are of one depth."""
        for name in path.split("/"):
            if not len(tags):
                break
            tags = self.named(self._children(tags), name)
        return tags

    def without(self, tags: Tags, name: str, attribute: str, value: str) -> Tags:
        """Those of the tags, all of this name, whose attribute has not that value."""
        if self._is_empty[tags].any():
            raise Irregular
        coded = self._pieces.take(tags).dictionary_encode()
        kept = [_parsed(piece, name).get(attribute) != value for piece in coded.dictionary.to_pylist()]
        return tags.compress(np.array(kept, bool)[np.asarray(coded.indices)])

    def texts(self, tags: Tags, name: str) -> pa.Array:
        """The text of each of the elements, all of this name. They may hold nothing else."""
        pieces = self._pieces.take(tags)
        is_bare = _flags(pc.starts_with(pieces, f"<{name}>")) & self._is_end[tags + 1]
        if not is_bare.all():
            raise Irregular
        texts = pc.binary_slice(pieces.view(pa.binary()), len(name) + 2, 2**31 - 1).view(pa.string())
        is_escaped = pc.match_substring_regex(texts, "[&\r]")
        meant = [_parsed(piece, name).text for piece in pieces.filter(is_escaped).to_pylist()]
        return pc.replace_with_mask(texts, is_escaped, pa.array(meant, pa.string())) if meant else texts

    def lines(self, tags: Tags) -> NDArray[np.intp]:
        """The number of line ends before each tag. A tag that spans lines raises `Irregular`."""
        if pc.any(pc.match_substring_regex(self._pieces.take(tags), "^[^>]*\n")).as_py():
            raise Irregular
        return np.searchsorted(np.flatnonzero(self._bytes == ord("\n")), self._starts[tags])
