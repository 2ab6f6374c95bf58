"""Small invented files for the tests of loading, and a look at what was stored."""

import io
import tarfile
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

from corpusdx._warehouse.opening import reading
from support.corpora import pubtator


def write(files, root="."):
    for name, content in files.items():
        path = Path(root, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_bytes(content))


def rows(sql, warehouse=None):
    with reading(warehouse) as con:
        return con.execute(sql).fetchall()


def ids_by_split():
    sql = "select split, list(document_id order by file_order, document_order) from raw.documents group by 1"
    return dict(rows(sql))


def abstracts(*ids):
    return pubtator([(name, f"[Gout|Disease|D006073] in case {name}\nIt eased.") for name in ids])


def brat(stem, text="Gout hurts.", mention="Gout", label="Disease"):
    start = text.index(mention)
    return {f"{stem}.txt": text, f"{stem}.ann": f"T1\t{label} {start} {start + len(mention)}\t{mention}\n"}


def knowtator(text_name, text, *mentions):
    """`mentions` are (mention, identifier) pairs."""
    entries = "".join(
        f'<annotation><mention id="m{n}"/><span start="{text.index(mention)}" '
        f'end="{text.index(mention) + len(mention)}"/><spannedText>{mention}</spannedText></annotation>'
        f'<classMention id="m{n}"><mentionClass id="{identifier}">name</mentionClass></classMention>'
        for n, (mention, identifier) in enumerate(mentions)
    )
    return f'<annotations textSource="{text_name}">{entries}</annotations>'


def _infons(infons):
    return "".join(f'<infon key="{key}">{escape(value)}</infon>' for key, value in infons.items())


def bioc_document(name, text, *annotations, **infons):
    """`annotations` are (mention, infons) pairs. Offsets count bytes; a mention of None has no location."""
    entries = ""
    for mention, own in annotations:
        offset, length = (text.encode().index(mention.encode()), len(mention.encode())) if mention else (0, 0)
        place = f'<location offset="{offset}" length="{length}"/><text>{mention}</text>' if mention else ""
        entries += f"<annotation>{_infons(own)}{place}</annotation>"
    passage = f"<passage><offset>0</offset><text>{escape(text)}</text>{entries}</passage>"
    return f"<document><id>{name}</id>{_infons(infons)}{passage}</document>\n"


def bioc(*documents):
    return f"<collection><source/><date/><key/>\n{''.join(documents)}</collection>"


def _bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def tarred(files, packing="gz", links=()):
    """`links` are (name, target, tarfile's type) triples."""
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode=f"w:{packing}") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(_bytes(content))
            archive.addfile(member, io.BytesIO(_bytes(content)))
        for name, target, kind in links:
            member = tarfile.TarInfo(name)
            member.type, member.linkname = kind, target
            archive.addfile(member)
    return out.getvalue()
