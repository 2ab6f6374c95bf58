"""Finding the text of a standoff file when it lies in another folder."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from corpusdx_ingest._base import InputError
from corpusdx_ingest._files import Source, shared_length


def _nearness(one: Source, other: Source) -> tuple[int, int]:
    """The folders that both lie in; then the names that end both paths, as in `ann/test`, `txt/test`."""
    paths = [source.name.split("/")[:-1] for source in (one, other)]
    return shared_length(paths), shared_length(path[::-1] for path in paths)


class TextIndex:
    def __init__(self, candidates: Iterable[Source]) -> None:
        self._by_name: dict[str, list[Source]] = {}
        for source in candidates:
            self._by_name.setdefault(source.path.name.removesuffix(".gz"), []).append(source)

    def __iter__(self) -> Iterator[Source]:
        return (source for sources in self._by_name.values() for source in sources)

    def find(self, file_name: str, annotations: Source) -> Source | None:
        """The nearest file of that name. It is a copy, as a `Source` keeps what it has read."""
        if not (candidates := self._by_name.get(file_name)):
            return None
        best = max(_nearness(source, annotations) for source in candidates)
        first, *others = (source for source in candidates if _nearness(source, annotations) == best)
        for other in others:
            if replace(other).text() != replace(first).text():
                cause = f"its text could be {first.name} or {other.name}. Name only the right one's folder."
                raise InputError(annotations.name, None, cause)
        return replace(first)
