"""Lists of concepts and of articles, from a file or from Python."""

import os
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from corpusdx._base import StrPath
from corpusdx._decide.scoped_warehouse import Row, ScopedWarehouse, some
from corpusdx_ingest import InputError, Source
from corpusdx_ingest._files import Id
from corpusdx_ingest._ids import (
    LOCAL,
    canonical_prefix,
    curie,
    normalise_doi,
    normalise_pmcid,
    normalise_pmid,
    parse_link,
    read_articles,
    read_concepts,
    split_prefix,
)

IdList = StrPath | Iterable[str | int]
"""A file, or the ids themselves."""


class _Entry(NamedTuple):
    line: int | None
    text: str


def _read(given: IdList, read: Callable[[Source], list[Id]]) -> tuple[str, list[_Entry]]:
    if isinstance(given, str | os.PathLike):
        name = os.fspath(given)
        if not (path := Path(given).expanduser()).exists() or path.is_dir():
            raise InputError(name, None, "no such file. Give a file that lists the ids.")
        entries = [_Entry(line, text) for line, text in read(Source(path, name))]
    else:
        name, entries = "the list", [_Entry(None, text) for item in given if (text := str(item).strip())]
    if not entries:
        raise InputError(name, None, "holds no ids.")
    return name, entries


def _unresolved(scoped: ScopedWarehouse, name: str, entries: Iterable[_Entry], what: str) -> list[Row]:
    lines: dict[str, int | None] = {}
    for line, text in entries:
        lines.setdefault(text, line)
    if lines:
        scoped.warn("unresolved_ids", f"{name}: {what}: {len(lines):,} ({some(list(lines))}).")
    return [{"id": text, "line": line} for text, line in lines.items()]


def no_list() -> Row:
    """The keys that describe a list, where none was given."""
    return {"listed": None, "account": None, "not_counted": [], "unresolved": []}


def _account(entries: list[_Entry], meanings: list[dict[str, str]], nothing: str) -> Row:
    """What became of each entry. `meanings` maps each one's ids to the concept or article that they name.

    `nothing` is the reason given for an entry that names none.
    """
    ids: set[str] = set()
    firsts: dict[str, _Entry] = {}
    not_counted = []
    for entry, meaning in zip(entries, meanings, strict=True):
        if set(meaning.values()) <= firsts.keys():
            reason = ("repeated" if meaning.keys() <= ids else "merged") if meaning else nothing
            same_as = next((firsts[named].text for named in meaning.values()), None)
            not_counted.append({"id": entry.text, "line": entry.line, "reason": reason, "same_as": same_as})
        ids.update(meaning)
        for named in meaning.values():
            firsts.setdefault(named, entry)
    reasons, counted = Counter(row["reason"] for row in not_counted), len(entries) - len(not_counted)
    counts = {reason: reasons[reason] for reason in ("repeated", "merged", nothing)}
    account = {"counted": counted, **counts, "extra": len(firsts) - counted}
    return {"listed": len(entries), "account": account, "not_counted": not_counted}


def _guess_prefix(scoped: ScopedWarehouse, name: str, bare: dict[str, int | None]) -> str:
    """The resource that has most of the bare ids: in the corpora, else in the terminologies."""
    scoped.table("bare_ids", "accession varchar", [(accession,) for accession in bare])
    for known in ("link_concepts", "known_concepts"):
        sql = (
            f"select distinct identifier from {known} "
            "where substr(identifier, instr(identifier, ':') + 1) in (from bare_ids)"
        )
        counts = Counter(identifier.partition(":")[0] for identifier in scoped.column(sql))
        best = sorted(prefix for prefix, count in counts.items() if count == max(counts.values()))
        first, line = next(iter(bare.items()))
        if best[1:]:
            cause = f"{first} has no prefix, and could be of {' or '.join(best)}. Say which with --prefix."
            raise InputError(name, line, cause)
        if best and best != [LOCAL]:
            message = f"{name}: ids without a prefix, such as {first}, are read as {best[0]}: {len(bare):,}."
            scoped.warn("guessed_prefix", f"{message} Name another with --prefix.")
        if best:
            return str(best[0])
    return LOCAL


def store_concepts(scoped: ScopedWarehouse, given: IdList, prefix: str | None) -> Row:
    """Fill `listed_concepts`. An id that nothing here knows stays in it, as a concept that nothing covers."""
    name, entries = _read(given, read_concepts)
    identifiers, by_entry = [], []
    for entry in entries:
        link = parse_link(entry.text, "")
        found = [item.identifier for item in link.identifiers if not item.is_nil] if link else []
        identifiers += [(entry, identifier) for identifier in found or [""]]
        by_entry.append(found)
    bare = {
        split_prefix(identifier)[1]: entry.line
        for entry, identifier in identifiers
        if identifier.startswith(f"{LOCAL}:") and not entry.text.startswith(f"{LOCAL}:")
    }
    if bare:
        chosen = canonical_prefix(prefix.strip(": ")) if prefix else _guess_prefix(scoped, name, bare)
        respelt = {f"{LOCAL}:{accession}": curie(chosen, accession) for accession in bare}
    else:
        respelt = {}
    scoped.table("asked", "identifier varchar", {(respelt.get(found, found),) for _, found in identifiers})
    known = set(scoped.column(
        "select identifier from asked where identifier in (select identifier from link_concepts) "
        "or identifier in (select identifier from known_concepts) "
        "or identifier in (select identifier from redirects)"
    ))  # fmt: skip
    if not known:
        cause = (
            f"no corpus and no terminology here has any of these ids, such as {entries[0].text!r}. "
            "Check that they are concept ids, or name their resource with --prefix."
        )
        raise InputError(name, entries[0].line, cause)
    # A word with no prefix and no digit is a heading or a remark, not a concept.
    concepts = {
        identifier
        for _, found in identifiers
        if (identifier := respelt.get(found, found)) in known
        or (found and (found not in respelt or any(map(str.isdigit, found))))
    }
    scoped.con.execute("insert into listed_concepts select unnest(?)", [sorted(concepts)])
    unknown = (entry for entry, found in identifiers if respelt.get(found, found) not in known)
    what = "ids that no corpus and no terminology here has, and so nothing covers"
    successors = dict(
        scoped.con.execute("from successors semi join listed_concepts using (identifier)").fetchall()
    )
    meanings = [
        {own: successors.get(own, own) for one in found if (own := respelt.get(one, one)) in concepts}
        for found in by_entry
    ]
    return _account(entries, meanings, "no_concept") | {
        "unresolved": _unresolved(scoped, name, unknown, what)
    }


def store_articles(scoped: ScopedWarehouse, side: str, given: IdList) -> Row:
    """Give the listed articles a side in `article_sides`. A PMCID or a DOI stands for its PMID."""
    name, entries = _read(given, read_articles)
    asked = [
        (
            place,
            pmid,
            None
            if pmid
            else normalise_doi(text) or ("pmc" in text.lower() and normalise_pmcid(text)) or None,
        )
        for place, (_, text) in enumerate(entries)
        for pmid in [normalise_pmid(text)]
    ]
    scoped.table("asked", "place int, pmid varchar, other_id varchar", asked)
    found = {row["place"]: row["pmid"] for row in scoped.run("listed_articles", side=side)}
    remedy = (
        f"`corpusdx ingest metadata {name if entries[0].line else 'LIST'} --fetch`, then `corpusdx build`"
    )
    if not found:
        cause = f"none of these ids, such as {entries[0].text!r}, has metadata. For PMIDs, run {remedy}."
        raise InputError(name, entries[0].line, cause)
    unknown = (entry for place, entry in enumerate(entries) if place not in found)
    meanings = [{str(pmid or other): found[place]} if place in found else {} for place, pmid, other in asked]
    unresolved = _unresolved(scoped, name, unknown, "ids without metadata are left out")
    return _account(entries, meanings, "no_metadata") | {"unresolved": unresolved}
