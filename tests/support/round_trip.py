"""Compares a corpus with what is read back from the files of `write`, allowing only the listed losses."""

import json
import re
from collections import Counter, defaultdict
from pathlib import Path

import duckdb

import corpusdx

FORMATS = ("pubtator", "bioc-xml", "bioc-json", "brat", "conll", "jsonl", "parquet", "tokens-jsonl")
MARTS = (
    *("corpora", "findings", "input_files", "documents", "document_texts", "scopes", "link_concepts"),
    *("scope_mentions", "scope_splits", "leaked_documents", "shared_documents", "refined_test_set"),
    *("exclusion_list", "duplicate_edges"),
)
"""What `write`, `resplit` and the exclusion list need."""

_DROPPED = {"composite_part", "discontinuous", "nested", "outside_text", "no_token"}
_BLANK = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ufeff]")
_ARTICLE = ("pmid", "pmcid", "doi", "year", "journal")


def stored(warehouse, corpus, splits=None):
    """The corpus's documents as dicts, by split and in order, with its label rules applied."""
    with duckdb.connect(str(warehouse), read_only=True) as con:

        def rows(table, order):
            sql = f"from raw.{table} where corpus = ? order by {order}"
            return con.sql(sql, params=[corpus]).to_arrow_table().to_pylist()

        documents = {
            row["document_key"]: row | {"passages": [], "annotations": []}
            for row in rows("documents", "file_order, document_order")
        }
        for row in rows("passages", "passage_index"):
            passage = row["passage_type"], row["span_start"], row["span_end"]
            documents[row["document_key"]]["passages"].append(passage)
        fragments = defaultdict(list)
        for row in rows("fragments", "fragment_index"):
            fragments[row["document_key"], row["annotation_index"]].append(
                [row["span_start"], row["span_end"]]
            )
        rules = {(row["action"], row["source_label"]): row["label"] for row in rows("label_rules", "all")}
        kept = {label for action, label in rules if action == "keep"}
        for row in rows("annotations", "annotation_index"):
            if ("drop", row["label"]) in rules or (kept and row["label"] not in kept):
                continue
            row["label"] = rules.get(("rename", row["label"]), row["label"])
            spans = fragments.get((row["document_key"], row["annotation_index"]))
            row["spans"] = spans or [[row["span_start"], row["span_end"]]]
            documents[row["document_key"]]["annotations"].append(row)
    by_split = defaultdict(list)
    for document in documents.values():
        if splits is None or document["split"] in splits:
            by_split[document["split"]].append(document)
    return by_split


def _positions(text, is_respaced):
    """Where the text was tokenised, a position is the number of characters before it that are not blank."""
    if not is_respaced:
        return lambda at: at
    counts = [0]
    for character in text:
        counts.append(counts[-1] + (not _BLANK.match(character)))
    return counts.__getitem__


def _annotation_differences(before, after, losses):
    is_respaced = "spacing" in losses
    old, new = _positions(before["text"], is_respaced), _positions(after["text"], is_respaced)
    listed = defaultdict(list)
    for kind, annotations in losses.items():
        for one in annotations:
            listed[str(one["spans"]), one["mention"]].append((kind, re.sub(r"\W", "_", one["label"])))
    found = defaultdict(list)
    for one in after["annotations"]:
        found[str([[new(at) for at in span] for span in one["spans"]])].append(one)
    # Of annotations alike in all that the list shows, the dropped ones are the parts, else the last.
    for one in sorted(before["annotations"], key=lambda one: (not one["is_part"], -one["annotation_index"])):
        own = listed[str(one["spans"]), one["mention"]]
        label = re.sub(r"\W", "_", one["label"])
        if drop := next((pair for pair in own if pair[0] in _DROPPED and pair[1] == label), None):
            own.remove(drop)
            continue
        kinds = {kind for kind, _ in own}

        def traits(it, kinds=kinds):
            mention = _BLANK.sub("", it["mention"]) if is_respaced else it["mention"]
            return (
                re.sub(r"\W", "_", it["label"]) if "label" in kinds else it["label"],
                "mention" in kinds or mention,
                "links" in kinds or it["link"],
                it["is_part"],
            )

        there = found[str([[old(at) for at in span] for span in one["spans"]])]
        if same := next((other for other in there if traits(other) == traits(one)), None):
            there.remove(same)
        else:
            yield f"{one['spans']} {traits(one)} is lost, and not listed; there: {list(map(traits, there))}"
    yield from (f"{one['spans']} {one['mention']!r} is new" for there in found.values() for one in there)


def _differences(before, after, entry):
    losses = entry["losses"]
    if before["has_own_id"] and (before["document_id"] != after["document_id"]) != ("id" in losses):
        yield f"the id is {after['document_id']!r}"
    texts = before["text"], after["text"]
    if "spacing" in losses:
        texts = [_BLANK.sub("", text) for text in texts]
    elif "characters" in losses:
        texts = [_BLANK.sub(" ", re.sub("[\ufffe\uffff]", " ", text)) for text in texts]
    if texts[0] != texts[1]:
        yield f"the text is {after['text'][:200]!r}, not {before['text'][:200]!r}"
    if not {"passages", "spacing"} & losses.keys() and before["passages"] != after["passages"]:
        yield f"the passages are {after['passages']}, not {before['passages']}"
    if "sentences" not in losses and before["sentences"] not in (None, after["sentences"]):
        yield f"it has {after['sentences']} sentences, not {before['sentences']}"
    if "sentences" not in losses and before["is_sentence"] != after["is_sentence"]:
        yield "is_sentence has changed"
    for field in _ARTICLE if "article" not in losses else ():
        if before[field] not in (None, after[field], after["document_id"]):
            yield f"the {field} is {after[field]!r}, not {before[field]!r}"
    yield from _annotation_differences(before, after, losses)


def unlisted_changes(warehouse, bundle, to, folder):
    """Write a corpus or split, read it back, and return all that differs but is not in the manifest."""
    corpus, _, split = bundle.partition("/")
    answer = corpusdx.write(bundle, out=folder, to=to, warehouse=warehouse)
    back = Path(f"{folder}.duckdb")
    corpusdx.ingest_corpus("back", [folder], warehouse=back)
    original, again = stored(warehouse, corpus, [split] if split else None), stored(back, "back")
    entries = json.loads(Path(folder, "manifest.json").read_text(encoding="utf-8"))["documents"]
    changes = [f"the split {name} is new" for name in again if name not in original]
    for name, documents in original.items():
        gone = Counter(row["source_id"] for row in answer["left_out"] if row["source_split"] == name)
        kept = [
            one for one in documents if not (gone[one["document_id"]] and not _BLANK.sub("", one["text"]))
        ]
        listed, read = [entry for entry in entries if entry["split"] == name], again[name]
        if not len(kept) == len(listed) == len(read):
            changes.append(f"{name} has {len(kept)} documents, {len(listed)} listed and {len(read)} read")
            continue
        if to == "brat":
            by_id = {one["document_id"]: one for one in read}
            read = [by_id[entry["id"]] for entry in listed]
        for before, after, entry in zip(kept, read, listed, strict=True):
            changes += [
                f"{name} {before['document_id']!r}: {it}" for it in _differences(before, after, entry)
            ]
    counted = sum(row["annotations"] for row in answer["splits"])
    if counted != (read := sum(len(one["annotations"]) for split in again.values() for one in split)):
        changes.append(f"{counted} annotations are said to be written, and {read} are read")
    return changes
