"""Finding the same document in two sets of documents."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from hashlib import blake2b
from typing import NamedTuple

from corpusdx._decide.scoped_warehouse import TempTables


class Text(NamedTuple):
    """A document's ids, place and hashes, without its text."""

    key: int
    document_id: str
    own_id: str | None
    """None where the reader made the id up."""
    split: str
    text_hash: int
    letters: bytes
    """A hash of the text without its white space."""
    file: str
    line: int | None
    is_sentence: bool


def squeezed(text: str) -> str:
    return "".join(text.split())


def _letters(text: str) -> bytes:
    return blake2b(squeezed(text).encode(), digest_size=16).digest()


NO_LETTERS = _letters("")


def read_texts(scoped: TempTables, table: str, side: str | None = None) -> list[Text]:
    """The documents of a table shaped like `raw.documents`, in the order of their files."""
    where = "where document_key in (select document_key from document_sides where side = ?)" if side else ""
    result = scoped.con.execute(
        "select corpus, file_order, document_order, text, document_key, document_id, "
        f"case when has_own_id then document_id end, split, text_hash, file, line, is_sentence "
        f"from {table} {where}",
        [side] if side else None,
    )
    found = []
    while batch := result.fetchmany(1000):
        for corpus, file_order, order, text, key, name, own_id, split, text_hash, *rest in batch:
            document = Text(key, name, own_id, split, text_hash, _letters(text), *rest)
            found.append(((corpus, file_order, order, split), document))
    return [document for _, document in sorted(found, key=lambda pair: pair[0])]


def full_texts(scoped: TempTables, table: str, keys: Iterable[int]) -> dict[int, str]:
    scoped.table("wanted_texts", "document_key bigint", [(key,) for key in keys])
    sql = f"select document_key, text from {table} semi join wanted_texts using (document_key)"
    return dict(scoped.con.execute(sql).fetchall())


class Pairing:
    """Pairs the documents of two sides one to one. Each call of `by` works on those still unpaired."""

    def __init__(self, left: list[Text], right: list[Text]) -> None:
        self.left, self.right = left, right
        """The documents that have no partner yet."""
        self.pairs: list[tuple[Text, Text]] = []

    def by(self, likeness: Callable[[Text], Hashable | None]) -> list[tuple[Text, Text]]:
        """Pair documents with equal keys in file order, and return the new pairs. None never matches."""
        waiting: dict[Hashable, deque[Text]] = {}
        for document in self.right:
            if (mark := likeness(document)) is not None:
                waiting.setdefault(mark, deque()).append(document)
        pairs = [(one, queue.popleft()) for one in self.left if (queue := waiting.get(likeness(one)))]
        self.add(pairs)
        return pairs

    def add(self, pairs: list[tuple[Text, Text]]) -> None:
        lefts, rights = {left.key for left, _ in pairs}, {right.key for _, right in pairs}
        self.left = [document for document in self.left if document.key not in lefts]
        self.right = [document for document in self.right if document.key not in rights]
        self.pairs += pairs


def id_and_letters(document: Text) -> Hashable | None:
    return None if document.own_id is None else (document.own_id, document.letters)
