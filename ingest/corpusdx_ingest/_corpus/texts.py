"""Finding the text of a standoff file when it lies in another folder."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from corpusdx_ingest._base import InputError
from corpusdx_ingest._corpus.split_names import splits_in
from corpusdx_ingest._files import Source, shared_length


def _nearness(one: Source, other: Source) -> tuple[int, int]:
    """The folders that both lie in; then the names that end both paths, as in `ann/test`, `txt/test`."""
    paths = [source.name.split("/")[:-1] for source in (one, other)]
    return shared_length(paths), shared_length(path[::-1] for path in paths)


def _splits(source: Source) -> set[str]:
    return {split for folder in source.name.split("/")[:-1] for split in splits_in(folder)}


class TextIndex:
    def __init__(self, candidates: Iterable[Source]) -> None:
        self._by_name: dict[str, list[Source]] = {}
        self._annotated: dict[str, list[Source]] = {}
        for source in candidates:
            self.add(source.path.name.removesuffix(".gz"), source)

    def __contains__(self, file_name: str) -> bool:
        return file_name in self._by_name

    def add(self, file_name: str, source: Source) -> None:
        self._by_name.setdefault(file_name, []).append(source)

    def add_annotated(self, source: Source) -> None:
        """Add a text that has a standoff file beside it. It serves only other layers of its own split."""
        self._annotated.setdefault(source.path.name.removesuffix(".gz"), []).append(source)

    def __iter__(self) -> Iterator[Source]:
        return (source for sources in self._by_name.values() for source in sources)

    def find(self, file_name: str, annotations: Source) -> Source | None:
        """The nearest file of that name. It is a copy, as a `Source` keeps what it has read."""
        lent = (one for one in self._annotated.get(file_name, ()) if _splits(one) == _splits(annotations))
        if not (candidates := self._by_name.get(file_name) or list(lent)):
            return None
        best = max(_nearness(source, annotations) for source in candidates)
        first, *others = (source for source in candidates if _nearness(source, annotations) == best)
        for other in others:
            if replace(other).text() != replace(first).text():
                cause = f"its text could be {first.name} or {other.name}. Name only the right one's folder."
                raise InputError(annotations.name, None, cause)
        return replace(first)
