"""The documents that the report's lists point to, as far as the page has room for them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from corpusdx._publish.extract_queries import queries
from corpusdx._warehouse import Connection
from corpusdx_dashboard import Extract, Text

ROOM = 2_500_000
"""The characters of text that one report holds."""
_SHORT = 4_000
_STEP = 1_000
_POINTERS = ("document_key", "left_document_key")

Stretch = tuple[int, int]


class Pointer(NamedTuple):
    place: float
    """How far down its list the row stands."""
    key: str
    offset: int


def _pointers(extracts: dict[str, Extract]) -> list[Pointer]:
    """Where the rows point, with the first rows of every list before the later ones of any."""
    found = []
    for name, query in queries().items():
        places: Counter[tuple[object, ...]] = Counter()
        fields = query.groups.split(", ")
        for row in extracts[name].rows if query.opens and name in extracts else ():
            group = tuple(row[field] for field in fields)
            places[group] += 1
            offset = max(row.get("span_start", 0) or row.get("predicted_start", 0) or 0, 0)
            # Leaks are the worst news, and a ranked list's order counts more than that within a kind.
            place = min(row.get("rank", math.inf), 5 * places[group]) / (
                50 if "left_document_key" in row else 1
            )
            found += [Pointer(place, row[key], offset) for key in _POINTERS if row.get(key)]
    return sorted(found)


def stretches(pointers: list[Pointer], lengths: dict[str, int], room: int) -> dict[str, set[Stretch]]:
    """Choose what to hold of each document.

    First each row gets its document or, of a long one, the stretch around its place. The last tenth of the
    room is kept for making long documents whole.
    """
    held: dict[str, set[Stretch]] = defaultdict(set)
    pointers = [pointer for pointer in pointers if pointer.key in lengths]
    used = 0
    for _, key, offset in pointers:
        start = max(min(offset, lengths[key]) // _STEP * _STEP - _STEP // 2, 0)
        end = min(start + 2 * _STEP, lengths[key])
        if lengths[key] <= _SHORT:
            start, end = 0, lengths[key]
        if (start, end) not in held[key] and used + end - start <= room * 0.9:
            held[key].add((start, end))
            used += end - start
    for key in dict.fromkeys(pointer.key for pointer in pointers):
        more = lengths[key] - sum(end - start for start, end in held[key])
        if used + more <= room:
            held[key] = {(0, lengths[key])}
            used += more
    return {key: parts for key, parts in held.items() if parts}


def _numbers(values: Iterable[object]) -> str:
    """A column of whole numbers in SQL. One string is parsed much sooner than thousands of literals."""
    return f"unnest(cast('[{','.join(map(str, values))}]' as bigint[]))"


def held_texts(con: Connection, extracts: dict[str, Extract]) -> dict[str, Text]:
    pointers = _pointers(extracts)
    if not pointers:
        return {}
    sql = f"""
        select cast(document_key as varchar), length(text) from document_texts
        where document_key in (select {_numbers({pointer.key for pointer in pointers})})
    """
    lengths = dict(con.execute(sql).fetchall())
    held = stretches(pointers, lengths, ROOM)
    wanted = [(key, *stretch) for key, parts in held.items() for stretch in parts]
    keys, starts, ends = (_numbers(row[at] for row in wanted) for at in range(3))
    pieces = f"(select {keys} as document_key, {starts} as first, {ends} as last)"
    texts = {key: Text(lengths[key], [], []) for key in sorted(held)}
    sql = f"""
        select cast(document_key as varchar), first, substr(text, first + 1, last - first)
        from document_texts join {pieces} using (document_key)
        order by document_key, first
    """
    for key, start, text in con.execute(sql).fetchall():
        texts[key].pieces.append((start, text))
    sql = f"""
        with held as (
            select * from annotations
            semi join {pieces} as pieces
                on annotations.document_key = pieces.document_key and span_start <= last and span_end >= first
        )
        select cast(document_key as varchar), span_start, span_end, label, link from held where fragments < 2
        union all
        select cast(held.document_key as varchar), parts.span_start, parts.span_end, label, link
        from held join annotation_fragments as parts using (annotation_key)
        where fragments > 1
        order by all
    """
    for key, start, end, label, link in con.execute(sql).fetchall():
        texts[key].annotations.append((start, end, label, link))
    return texts
