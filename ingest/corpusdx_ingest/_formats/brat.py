"""brat standoff (`.ann`), and the BioNLP Shared Task's, which spreads the same lines over `.a1` and `.a2`."""

import json
import re
from collections.abc import Iterator

from corpusdx_ingest._base import Annotation, Document, InputError, limits
from corpusdx_ingest._files import Source
from corpusdx_ingest._formats._brat_links import Attached, link_by_notes, link_by_references
from corpusdx_ingest._formats._interface import Format, ReadContext
from corpusdx_ingest._formats._messages import file_name, refuse_if_cut_off, too_large, unreadable_line
from corpusdx_ingest._formats._span_links import as_span_link
from corpusdx_ingest._formats._standoff_text import document_from_text
from corpusdx_ingest._ids import split_prefix

PART_ATTRIBUTE = "PartOfComposite"
MENTION_NOTE = "Mention as given: "
"""How `write` keeps what brat has no field for: the parts of composites, and a mention unlike its span."""

_SPANS = r"(-?\d{1,18} +-?\d{1,18}(?: *; *\d{1,18} +\d{1,18})*)"
_MENTION = re.compile(rf"(T\S*)\t+([^\t]{{1,200}}?)[ \t]{_SPANS} *(?:\t(.*))?")
_SPACED_MENTION = re.compile(rf"(T\S*)\s+(\S+)\s+{_SPANS}(?: +(.*))?")
_REFERENCE = re.compile(r"N\S*\s+(\S+)\s+(?:Annotation:)?(\S+)\s+(Referent:)?([^\t]+)(\t.*)?")
_NOTE = re.compile(r"#\S*\s+\S+\s+(T\S*)(?:\s+(.*))?")
_PART = re.compile(rf"A\S*\t{PART_ATTRIBUTE} (T\S*)")
_GIVEN_MENTION = re.compile(
    rf'#\S*\tAnnotatorNotes (T\S*)\t{MENTION_NOTE}("(?:[^"\\\0-\x1f]|\\["\\bfnrt]|\\u00[01][0-9a-f])*+")'
)
_OTHER = re.compile(r"(?:[REAM]\d\S*|\*|#\S*)\s+\S+\s+\S|#")
_ANY = re.compile(r"(?:TT|[TNREAM#])\d+\t\S+ \S|\*\tEquiv ")


def _stem_and_suffix(source: Source) -> tuple[str, str]:
    stem, dot, suffix = file_name(source).rpartition(".")
    return (stem, suffix.lower()) if dot else (suffix, "")


def _is_standoff(source: Source, has_suffix: bool) -> bool:
    head = source.head().lstrip()
    lines = head[:4096].splitlines()[:20]
    if has_suffix:
        return not head or any(_ANY.match(line) or _SPACED_MENTION.match(line) for line in lines)
    return bool(_ANY.match(head)) and any(map(_MENTION.fullmatch, lines))


def is_second_half(source: Source) -> bool:
    """Whether this is an `.a2` file that is read with the `.a1` beside it."""
    stem, suffix = _stem_and_suffix(source)
    return suffix == "a2" and source.sibling(f"{stem}.a1") is not None


def detect_brat(source: Source) -> bool:
    suffix = _stem_and_suffix(source)[1]
    return suffix not in ("a1", "a2") and _is_standoff(source, suffix == "ann")


def detect_bionlp(source: Source) -> bool:
    is_half = _stem_and_suffix(source)[1] in ("a1", "a2")
    return is_half and not is_second_half(source) and _is_standoff(source, True)


def read(source: Source, context: ReadContext) -> Iterator[Document]:
    stem, suffix = _stem_and_suffix(source)
    # Beside `a.ann.orig`, the file `a.ann` is no text.
    bare = [] if stem.endswith((".ann", ".a1", ".a2")) else [stem]
    document = document_from_text(source, context, f"{stem}.txt", f"{stem}.TXT", *bare)
    files = [source]
    if suffix == "a1" and (second := source.sibling(f"{stem}.a2")):
        files.append(second)
        context.companions.append(second)
    mentions: dict[str, Annotation] = {}
    references: list[Attached] = []
    notes: list[Attached] = []
    for file in files:
        _read_lines(file, context, document, mentions, references, notes)
    link_by_references(mentions, references, document.id, context)
    link_by_notes(mentions, notes, context)
    yield document


def _read_lines(
    source: Source,
    context: ReadContext,
    document: Document,
    mentions: dict[str, Annotation],
    references: list[Attached],
    notes: list[Attached],
) -> None:
    name, number, line = source.name, 0, ""
    unread, is_any_read, open_mention = 0, False, None
    for number, line in source.lines():
        if max(number / 4, len(document.annotations)) > limits.DOCUMENT_ANNOTATIONS:
            raise too_large(source, number)
        if not (line := line.lstrip("\ufeff \t")):
            continue
        if mention := _MENTION.fullmatch(line) or _SPACED_MENTION.fullmatch(line):
            spans = [(int(start), int(end)) for start, end in map(str.split, mention[3].split(";"))]
            open_mention = Annotation(mention[2].strip(), spans, mention[4], None, number, name)
            if mention[1].startswith("TT"):
                open_mention = as_span_link(open_mention, name)
            document.annotations.append(open_mention)
            if mentions.setdefault(mention[1], open_mention) is not open_mention:
                message = f"{mention[1]} names two annotations. Both are kept; identifiers go to the first."
                context.report(
                    "broken_reference", "warning", message, line=number, document_id=document.id, file=name
                )
        elif open_mention and _continue_mention(open_mention, line, document.text):
            pass
        elif reference := _REFERENCE.fullmatch(line):
            identifier = reference[4].strip() if "\t" in line else reference[4].split(" ")[0]
            if reference[3] and split_prefix(identifier)[0] is None:
                identifier = f"{reference[1]}:{identifier}"
            references.append(Attached(name, number, reference[2], identifier))
        elif (part := _PART.fullmatch(line)) and part[1] in mentions:
            mentions[part[1]].is_part = True
        elif (given := _GIVEN_MENTION.fullmatch(line)) and given[1] in mentions:
            mentions[given[1]].text, open_mention = json.loads(given[2]), None
        elif note := _NOTE.fullmatch(line):
            notes.append(Attached(name, number, note[1], (note[2] or "").strip()))
        elif _OTHER.match(line):
            message = "Relations, events and attributes are not read; event triggers count as annotations."
            context.note("not_read", message, line=number, file=name)
        else:
            unreadable_line(context, number, line, "a line of standoff annotation", document.id, name)
            unread = number
            continue
        is_any_read = True
    if unread and not is_any_read:
        raise InputError(name, 1, "not standoff annotation, whose lines read as T1<tab>Label 0 5<tab>text.")
    # Without its text, the last mention may have lost digits of its end as well.
    is_bare = open_mention is not None and open_mention.line == number and open_mention.text is None
    if unread == number > 0 or (is_bare and any(a.text for a in document.annotations)):
        refuse_if_cut_off(source, number, line)


def _continue_mention(annotation: Annotation, line: str, text: str) -> bool:
    """Append the line to the mention if it is the rest of one that has a line break inside it."""
    start, end = annotation.fragments[0][0], annotation.fragments[-1][1]
    if not annotation.text or not len(annotation.text) < end - start < 2**12:
        return False
    longer = f"{annotation.text} {line}"
    if is_rest := " ".join(text[start:end].split()).startswith(" ".join(longer.split())):
        annotation.text = longer
    return is_rest


BRAT = Format("brat", detect_brat, read, (".ann",), is_standoff=True)
BIONLP = Format("bionlp", detect_bionlp, read, (".a1", ".a2"), is_standoff=True)
