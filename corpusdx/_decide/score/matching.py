"""Which gold document each predicted one is about, and where its spans lie there."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from corpusdx._decide.offsets import Ruler, carry, common_start
from corpusdx._decide.pairing import (
    NO_LETTERS,
    Pairing,
    Text,
    full_texts,
    id_and_letters,
    read_texts,
    squeezed,
)
from corpusdx._decide.scoped_warehouse import Row, TempTables

_EXCERPT = 30

Target = tuple[Text, int]
"""A gold document, and how many more letters it has before the same place than the predicted one."""


@dataclass
class Matching:
    predicted: list[Text]
    targets: dict[int, list[list[Target]]]
    """For each predicted document, each copy of its text in the gold, as the documents that make it up."""
    under_other_ids: list[tuple[Text, Text]]
    merged: list[Text]
    """Predicted documents that repeat a matched one, and add their annotations to it."""
    reused: list[Text]
    """Gold documents that repeat a matched one, and get its predictions."""
    missing: list[Text]
    unknown: list[Text]
    different: list[Row]
    truncated: list[tuple[Text, Text, int]]
    """A predicted document, the gold one that it is the start of, and the offset where it ends there."""


def _runs(
    pieces: list[tuple[Text, str]], wholes: list[tuple[Text, str]]
) -> Iterator[list[tuple[Text, Target]]]:
    """Find the runs of sentences that together are a document's text, and each sentence's place in it."""
    wholes = sorted(wholes, key=lambda whole: whole[1])
    texts = [text for _, text in wholes]
    first = 0
    while first < len(pieces):
        spelt, found = "", None
        for last in range(first, len(pieces)):
            spelt += pieces[last][1]
            at = bisect_left(texts, spelt)
            if not spelt or at == len(texts) or not texts[at].startswith(spelt):
                break
            if texts[at] == spelt:
                found = last, at
        if found:
            last, at = found
            (whole, _), run, before = wholes.pop(at), [], 0
            del texts[at]
            for piece, text in pieces[first : last + 1]:
                run.append((piece, (whole, before)))
                before += len(text)
            yield run
            first = last
        first += 1


def _spelt(scoped: TempTables, table: str, documents: list[Text]) -> list[tuple[Text, str]]:
    texts = full_texts(scoped, table, (document.key for document in documents))
    return [(document, squeezed(texts[document.key])) for document in documents]


def _stitch(
    scoped: TempTables, pairing: Pairing, targets: dict[int, list[list[Target]]], *, gold_is_cut: bool
) -> None:
    """Match the sentences or passages of one side with the documents of the other that they were cut from."""
    if not (pairing.left and pairing.right):
        return
    predicted = _spelt(scoped, "predicted_documents", pairing.left)
    gold = _spelt(scoped, "raw.documents", pairing.right)
    pairs = []
    if gold_is_cut:
        for run in _runs(gold, predicted):
            targets[run[0][1][0].key] = [[(piece, -before) for piece, (_, before) in run]]
            pairs += [(whole, piece) for piece, (whole, _) in run]
    else:
        for run in _runs(predicted, gold):
            targets.update({piece.key: [[target]] for piece, target in run})
            pairs += [(piece, whole) for piece, (whole, _) in run]
    pairing.add(pairs)


def _repeats(pairing: Pairing, targets: dict[int, list[list[Target]]]) -> tuple[list[Text], list[Text]]:
    """Pair the further copies of a document with the partners of its first ones, in turn."""
    of_predicted: dict[object, list[Text]] = {}
    of_gold: dict[object, list[Text]] = {}
    for predicted, gold in pairing.pairs:
        if predicted.letters == gold.letters:
            of_predicted.setdefault((predicted.own_id, predicted.letters), []).append(gold)
        if gold.own_id is not None:
            of_gold.setdefault(id_and_letters(gold), []).append(gold)
    merged = []
    for predicted in pairing.left:
        if partners := of_predicted.get((predicted.own_id, predicted.letters)):
            partners.append(partners.pop(0))
            merged.append((predicted, partners[-1]))
            targets[predicted.key] = [[(partners[-1], 0)]]
    pairing.add(merged)

    sources: dict[int, list[Text]] = {}
    for predicted, gold in pairing.pairs:
        sources.setdefault(gold.key, []).append(predicted)
    reused, copies = [], []
    for gold in pairing.right:
        if originals := of_gold.get(id_and_letters(gold)):
            copies.append(gold)
            for predicted in sources[originals[0].key]:
                shift = next(
                    s for copy in targets[predicted.key] for g, s in copy if g.key == originals[0].key
                )
                if len(targets[predicted.key][0]) == 1:
                    targets[predicted.key].append([(gold, shift)])
                    reused.append((predicted, gold))
    pairing.add(reused)
    return [predicted for predicted, _ in merged], list({gold.key: gold for _, gold in reused}.values())


def _truncated(scoped: TempTables, pairing: Pairing) -> list[tuple[Text, Text, int]]:
    """Pair the texts that a model's length has cut short with those that they begin."""
    if not (pairing.left and pairing.right):
        return []
    texts = full_texts(scoped, "raw.documents", (gold.key for gold in pairing.right))
    wholes = sorted((squeezed(texts[gold.key]), at) for at, gold in enumerate(pairing.right))
    ids, found, taken = {gold.own_id for gold in pairing.right} - {None}, [], set()
    # More texts than documents are sentences, of which the first would pass for a truncated document.
    may_lack_id = len(pairing.left) <= len(pairing.right)
    for predicted, start in _spelt(scoped, "predicted_documents", pairing.left):
        if not start or not (predicted.own_id in ids or may_lack_id):
            continue
        begun = wholes[bisect_left(wholes, (start,)) : bisect_left(wholes, (start + "\U0010ffff",))]
        fitting = [
            at
            for _, at in begun
            if at not in taken
            and (predicted.own_id not in ids or predicted.own_id == pairing.right[at].own_id)
        ]
        if fitting:
            taken.add(min(fitting))
            gold = pairing.right[min(fitting)]
            found.append((predicted, gold, Ruler(texts[gold.key]).end(len(start))))
    pairing.add([(predicted, gold) for predicted, gold, _ in found])
    return found


def _differences(scoped: TempTables, pairs: list[tuple[Text, Text]]) -> Iterator[Row]:
    predicted_texts = full_texts(scoped, "predicted_documents", (predicted.key for predicted, _ in pairs))
    gold_texts = full_texts(scoped, "raw.documents", (gold.key for _, gold in pairs))
    for predicted, gold in pairs:
        texts = predicted_texts[predicted.key], gold_texts[gold.key]
        same = common_start(*map(squeezed, texts))
        here, there = (Ruler(text).start(same) for text in texts)
        yield {
            **place(predicted),
            "offset": here,
            "text": texts[0][here : here + _EXCERPT],
            "gold_text": texts[1][there : there + _EXCERPT],
        }


def place(document: Text) -> Row:
    return {"document_id": document.document_id, "file": document.file, "line": document.line}


def match(scoped: TempTables, gold: list[Text]) -> Matching:
    """Match the predicted documents with gold ones that have the same text, white space aside."""
    predicted = read_texts(scoped, "predicted_documents")
    pairing = Pairing(predicted, gold)
    by_id_and_text = pairing.by(id_and_letters)
    targets: dict[int, list[list[Target]]] = {}
    is_cut, gold_is_cut = (all(one.is_sentence for one in side) for side in (predicted, gold))
    if is_cut != gold_is_cut:
        # First, or a document of one sentence would take that sentence out of a longer one.
        _stitch(scoped, pairing, targets, gold_is_cut=gold_is_cut)
    by_text = pairing.by(lambda document: None if document.letters == NO_LETTERS else document.letters)
    targets |= {one.key: [[(other, 0)]] for one, other in (*by_id_and_text, *by_text)}
    _stitch(scoped, pairing, targets, gold_is_cut=False)
    _stitch(scoped, pairing, targets, gold_is_cut=True)
    merged, reused = _repeats(pairing, targets)
    truncated = _truncated(scoped, pairing)
    targets |= {one.key: [[(other, 0)]] for one, other, _ in truncated}
    by_id = {document.own_id: document for document in (*gold, *pairing.right) if document.own_id is not None}
    namesakes = [(one, by_id[one.own_id]) for one in pairing.left if one.own_id in by_id]
    return Matching(
        predicted,
        targets,
        under_other_ids=[pair for pair in by_text if None not in (pair[0].own_id, pair[1].own_id)],
        merged=merged,
        reused=reused,
        missing=pairing.right,
        unknown=[document for document in pairing.left if document.own_id not in by_id],
        different=list(_differences(scoped, namesakes)),
        truncated=truncated,
    )


def _carried(scoped: TempTables, targets: dict[int, list[list[Target]]]) -> Iterator[tuple[int, ...]]:
    sources = full_texts(scoped, "predicted_documents", targets)
    wanted = {gold.key for copies in targets.values() for copy in copies for gold, _ in copy}
    golds = {key: Ruler(text) for key, text in full_texts(scoped, "raw.documents", wanted).items()}
    scoped.table("carried_documents", "document_key bigint", [(key,) for key in targets])
    annotations = scoped.con.execute(
        "select document_key, annotation_index, list([span_start, span_end] order by span_start) "
        "from predicted_spans semi join carried_documents using (document_key) group by all order by all"
    ).fetchall()
    for key, group in groupby(annotations, lambda annotation: int(annotation[0])):
        source = Ruler(sources[key])
        for _, index, spans in group:
            for copy in targets[key]:
                at = bisect_right(copy, source.letters_before(spans[0][0]), key=lambda target: -target[1])
                gold, shift = copy[max(at - 1, 0)]
                for start, end in spans:
                    yield key, index, gold.key, *carry(start, end, source, golds[gold.key], shift)


def store(scoped: TempTables, matching: Matching) -> None:
    """Make `same_texts`, whose offsets hold as they are, and `carried_spans` for all other documents."""
    same: list[tuple[int, int]] = []
    others = {}
    for document in matching.predicted:
        copies = matching.targets.get(document.key, [])
        golds = [gold for copy in copies for gold, _ in copy]
        if all(gold.text_hash == document.text_hash for gold in golds):
            same += [(document.key, gold.key) for gold in golds]
        else:
            others[document.key] = copies
    scoped.table("same_texts", "predicted_key bigint, document_key bigint", same)
    scoped.run("score/predicted_spans")
    columns = "predicted_key bigint, annotation_index int, document_key bigint, span_start int, span_end int"
    scoped.table("carried_spans", columns, list(_carried(scoped, others)))
