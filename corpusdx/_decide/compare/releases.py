"""`compare releases`: the documents, annotations and links that were added, removed and altered."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from corpusdx._base import StrPath
from corpusdx._decide.compare.revision import Revision
from corpusdx._decide.pairing import Pairing, Text, full_texts, id_and_letters, read_texts
from corpusdx._decide.scoped_warehouse import Row, ScopedWarehouse, open_scoped

_CHANGES = ("added", "removed", "altered")


def _pair_documents(scoped: ScopedWarehouse) -> Pairing:
    """Pair old and new documents, surest matches first. Text counts more than ids, which may change."""
    pairing = Pairing(*(read_texts(scoped, "raw.documents", side) for side in ("old", "new")))
    pairing.by(lambda document: document.own_id and (document.split, id_and_letters(document)))
    pairing.by(id_and_letters)
    pairing.by(lambda document: (document.split, document.letters))
    pairing.by(lambda document: document.letters)
    pairing.by(lambda document: document.own_id and (document.split, document.own_id))
    pairing.by(lambda document: document.own_id)
    return pairing


def _revised_spans(
    scoped: ScopedWarehouse, pairs: list[tuple[Text, Text]]
) -> Iterator[tuple[int | None, ...]]:
    partners = {old.key: new.key for old, new in pairs if old.text_hash != new.text_hash}
    content = [(old.key, new.key, old.key in partners) for old, new in pairs]
    scoped.table("document_pairs", "old_key bigint, new_key bigint, is_rewritten boolean", content)
    spans = scoped.run("compare/release_spans")
    texts = full_texts(scoped, "raw.documents", {*partners, *partners.values()})
    for key, group in groupby(spans, lambda span: int(span["document_key"])):
        revision = Revision(texts[key], texts[partners[key]])
        for span in group:
            yield (
                key,
                span["annotation_index"],
                *(revision.span(span["span_start"], span["span_end"]) or (None, None)),
            )


def _annotation_changes(scoped: ScopedWarehouse, pairs: list[tuple[Text, Text]]) -> list[Row]:
    columns = "document_key bigint, annotation_index int, span_start int, span_end int"
    scoped.table("revised_spans", columns, list(_revised_spans(scoped, pairs)))
    scoped.run("compare/release_annotations")
    for label, link in ((True, True), (True, False), (False, True), (False, False)):
        scoped.run("compare/same_spans", label=label, link=link)
    while scoped.run("compare/overlapping_spans")[0]["Count"]:
        pass
    return scoped.run("compare/annotation_changes")


def _place(document: Text | None) -> Row | None:
    keys = ("split", "document_id", "file", "line")
    return {key: getattr(document, key) for key in keys} if document else None


def _document_changes(pairing: Pairing, reannotated: set[int]) -> Iterator[Row]:
    for document in pairing.right:
        yield {"change": "added", "altered": [], "old": None, "new": _place(document)}
    for document in pairing.left:
        yield {"change": "removed", "altered": [], "old": _place(document), "new": None}
    for old, new in sorted(pairing.pairs, key=lambda pair: (pair[1].split, pair[1].document_id)):
        differences = {
            "text": old.letters != new.letters,
            "white_space": old.letters == new.letters and old.text_hash != new.text_hash,
            "id": None not in (old.own_id, new.own_id) and old.own_id != new.own_id,
            "split": old.split != new.split,
            "annotations": new.key in reannotated,
        }
        if altered := [what for what, differs in differences.items() if differs]:
            yield {"change": "altered", "altered": altered, "old": _place(old), "new": _place(new)}


def _summary(old: int, new: int, changes: Counter[str]) -> Row:
    unchanged = old - changes["removed"] - changes["altered"]
    return {
        "old": old,
        "new": new,
        "unchanged": unchanged,
        **{change: changes[change] for change in _CHANGES},
    }


def _tally(old: int, new: int, rows: list[Row], kinds: tuple[str, ...]) -> Row:
    altered = Counter(what for row in rows for what in row["altered"])
    summary = _summary(old, new, Counter(row["change"] for row in rows))
    return {**summary, "altered_in": {what: altered[what] for what in kinds}}


def _link_changes(annotations: list[Row]) -> Counter[str]:
    """Count the added, removed and altered links, including those of added and removed annotations."""
    links = (tuple(row[side] and row[side]["link"] for side in ("old", "new")) for row in annotations)
    return Counter(
        "altered" if old and new else "added" if new else "removed" for old, new in links if old != new
    )


def compare_releases(
    old: str, new: str, *, scope: str = "all", warehouse: StrPath | None = None
) -> dict[str, Any]:
    """What changed between two releases of a corpus, loaded under two names. Each is a bundle."""
    with open_scoped(warehouse, scope, about=[old, new]) as scoped:
        sizes = scoped.add_side("old", old), scoped.add_side("new", new)
        pairing = _pair_documents(scoped)
        if not pairing.pairs:
            scoped.warn("nothing_in_common", f"{old} and {new} have no document in common, by id or by text.")
        annotations = _annotation_changes(scoped, pairing.pairs)
        documents = list(_document_changes(pairing, {row.pop("pair") for row in annotations}))
        counts = "select count(*), count(link) from release_annotations where side = ?"
        (old_all, old_links), (new_all, new_links) = (
            scoped.con.execute(counts, [side]).fetchall()[0] for side in ("old", "new")
        )
        concepts = (
            "select distinct identifier from release_annotations "
            "inner join link_concepts using (link) where side = $side"
        )
        before, after = (set(scoped.column(concepts, side=side)) for side in ("old", "new"))
        is_linked = bool(old_links or new_links)
        return scoped.answer(
            old=old,
            new=new,
            documents=_tally(*sizes, documents, ("text", "white_space", "id", "split", "annotations")),
            annotations=_tally(old_all, new_all, annotations, ("span", "mention", "label", "link")),
            links=_summary(old_links, new_links, _link_changes(annotations)) if is_linked else None,
            concepts={"added": sorted(after - before), "removed": sorted(before - after)}
            if is_linked
            else None,
            document_changes=documents,
            annotation_changes=annotations,
        )
