"""One invented corpus, and a writer for each format."""

import json
import random
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

import pyarrow as pa
import pyarrow.parquet as pq

WORDS = [
    *(
        "gout",
        "rash",
        "kiln",
        "zorbamide",
        "after",
        "of",
        "5",
        "µg",
        "β-blocker",
        "Ménière",
        "naïve",
        "𝛂",
        "肝",
    ),
    *("a|b", "x<y", "R&D", '"so"', ",", ";", "#", "O", "E-cadherin"),
]
LINKS = {
    "Disease": ["MESH:D006073", "OMIM:900001", "MESH:D000001|MESH:D000002", "NIL"],
    "Chemical": ["CHEBI:15365", "MESH:C000001"],
    "Gene": ["NCBIGENE:7001", "NCBIGENE:7001|NCBIGENE:7002"],
}
UNITS = {
    "characters": len,
    "bytes": lambda text: len(text.encode()),
    "utf-16": lambda text: len(text.encode("utf-16-le")) // 2,
}


class Mention(NamedTuple):
    start: int
    end: int
    text: str
    label: str
    link: str


class Abstract(NamedTuple):
    id: str
    title: str
    body: str
    mentions: list

    @property
    def text(self):
        return f"{self.title} {self.body}"

    def passages(self):
        """Each with its type, start, text and mentions."""
        for kind, start, text in (("title", 0, self.title), ("abstract", len(self.title) + 1, self.body)):
            yield kind, start, text, [m for m in self.mentions if start <= m.start < start + len(text)]

    def offset(self, position, unit):
        return UNITS[unit](self.text[:position])


def random_corpus(seed, size=6, words=WORDS):
    """Words are set apart by spaces and mentions do not overlap, so that CoNLL can hold it all."""
    rng, corpus = random.Random(seed), []
    for number in range(size):
        passages, mentions, at = [], [], 0
        for _ in range(2):
            phrases = [" ".join(rng.choices(words, k=rng.randint(1, 3))) for _ in range(rng.randint(2, 6))]
            for phrase in ["We", *phrases, "."]:
                if phrase not in ("We", ".") and rng.random() < 0.4:
                    label = rng.choice(sorted(LINKS))
                    mentions.append(Mention(at, at + len(phrase), phrase, label, rng.choice(LINKS[label])))
                at += len(phrase) + 1
            passages.append(" ".join(["We", *phrases, "."]))
        corpus.append(Abstract(str(90000000 + 100 * seed + number), *passages, mentions))
    return corpus


def save(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return path


def pubtator(corpus, folder, unit="characters"):
    lines = []
    for d in corpus:
        lines += [f"{d.id}|t|{d.title}", f"{d.id}|a|{d.body}"]
        for m in d.mentions:
            lines.append(
                f"{d.id}\t{d.offset(m.start, unit)}\t{d.offset(m.end, unit)}\t{m.text}\t{m.label}\t{m.link}"
            )
        lines.append("")
    save(folder / "corpus.pubtator", "\n".join(lines))


def _bioc(d, unit):
    def annotation(m):
        location = {"offset": d.offset(m.start, unit), "length": UNITS[unit](m.text)}
        return {"infons": {"type": m.label, "identifier": m.link}, "locations": [location], "text": m.text}

    passages = [
        {
            "infons": {"type": kind},
            "offset": d.offset(start, unit),
            "text": text,
            "annotations": list(map(annotation, ms)),
        }
        for kind, start, text, ms in d.passages()
    ]
    return {"id": d.id, "passages": passages}


def bioc_json(corpus, folder, unit="characters"):
    collection = {"source": "invented", "documents": [_bioc(d, unit) for d in corpus]}
    save(folder / "corpus.json", json.dumps(collection, indent=1))


def bioc_json_lines(corpus, folder, unit="characters"):
    save(
        folder / "corpus.jsonl",
        "".join(json.dumps(_bioc(d, unit), ensure_ascii=False) + "\n" for d in corpus),
    )


def bioc_xml(corpus, folder, unit="characters"):
    def infons(holder):
        return "".join(
            f'<infon key="{key}">{escape(value)}</infon>' for key, value in holder["infons"].items()
        )

    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<!DOCTYPE collection SYSTEM "BioC.dtd">',
        "<collection>",
    ]
    for document in (_bioc(d, unit) for d in corpus):
        lines.append(f"<document><id>{document['id']}</id>")
        for p in document["passages"]:
            lines.append(
                f"<passage>{infons(p)}<offset>{p['offset']}</offset><text>{escape(p['text'])}</text>"
            )
            for a in p["annotations"]:
                location = '<location offset="{offset}" length="{length}"/>'.format(**a["locations"][0])
                lines.append(
                    f"<annotation>{infons(a)}{location}<text>{escape(a['text'])}</text></annotation>"
                )
            lines.append("</passage>")
        lines.append("</document>")
    save(folder / "corpus.xml", "\n".join([*lines, "</collection>\n"]))


def _standoff(corpus, folder, unit):
    for d in corpus:
        save(folder / f"{d.id}.txt", d.text)
        yield d, [(n, m, d.offset(m.start, unit), d.offset(m.end, unit)) for n, m in enumerate(d.mentions, 1)]


def _brat_lines(mentions):
    spans = "".join(f"T{n}\t{m.label} {start} {end}\t{m.text}\n" for n, m, start, end in mentions)
    links = [(n, identifier) for n, m, _, _ in mentions for identifier in m.link.split("|")]
    return spans, "".join(f"N{i}\tReference T{n} {link}\tname\n" for i, (n, link) in enumerate(links, 1))


def brat(corpus, folder, unit="characters"):
    for d, mentions in _standoff(corpus, folder, unit):
        save(folder / f"{d.id}.ann", "".join(_brat_lines(mentions)))


def bionlp(corpus, folder, unit="characters"):
    for d, mentions in _standoff(corpus, folder, unit):
        for suffix, lines in zip(("a1", "a2"), _brat_lines(mentions), strict=True):
            save(folder / f"{d.id}.{suffix}", lines)


def knowtator_1(corpus, folder, unit="characters"):
    for d, mentions in _standoff(corpus, folder, unit):
        body = "".join(
            f'<annotation><mention id="m{n}"/><span start="{start}" end="{end}"/>'
            f"<spannedText>{escape(m.text)}</spannedText></annotation>\n"
            f'<classMention id="m{n}"><mentionClass id={quoteattr(m.label)}/></classMention>\n'
            for n, m, start, end in mentions
        )
        save(
            folder / f"{d.id}.txt.knowtator.xml",
            f'<annotations textSource="{d.id}.txt">\n{body}</annotations>\n',
        )


def knowtator_2(corpus, folder, unit="characters"):
    for d, mentions in _standoff(corpus, folder, unit):
        body = "".join(
            f'<annotation><class id={quoteattr(m.label)}/><span start="{start}" end="{end}">'
            f"{escape(m.text)}</span></annotation>\n"
            for _, m, start, end in mentions
        )
        document = f'<document id="{d.id}" text-file="{d.id}.txt">\n{body}</document>'
        save(folder / f"{d.id}.xml", f"<knowtator-project>{document}</knowtator-project>\n")


def _kb(d, unit):
    def part(kind, start, text):
        return {
            "type": kind,
            "text": [text],
            "offsets": [[d.offset(start, unit), d.offset(start + len(text), unit)]],
        }

    def normalized(link):
        return [
            {"db_name": name, "db_id": key}
            for name, _, key in (one.rpartition(":") for one in link.split("|"))
        ]

    return {
        "document_id": d.id,
        "passages": [part(kind, start, text) for kind, start, text, _ in d.passages()],
        "entities": [part(m.label, m.start, m.text) | {"normalized": normalized(m.link)} for m in d.mentions],
    }


def bigbio_json_lines(corpus, folder, unit="characters"):
    save(folder / "corpus.jsonl", "".join(json.dumps(_kb(d, unit)) + "\n" for d in corpus))


def bigbio_parquet(corpus, folder, unit="characters"):
    folder.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.Table.from_pylist([_kb(d, unit) for d in corpus]), folder / "corpus.parquet")


def conll(corpus, folder, unit=None, scheme="iob2", separator="\t"):
    lines = []
    for d in corpus:
        lines += [f"-DOCSTART- ({d.id})", ""]
        for _, at, text, mentions in d.passages():
            before = None
            for token in text.split(" "):
                m = next((m for m in mentions if m.start <= at < m.end), None)
                tag = "O"
                if m:
                    is_first, is_last = at == m.start, at + len(token) == m.end
                    letter = {
                        "iob1": "IB"[is_first and before is not None and before.label == m.label],
                        "iob2": "IB"[is_first],
                        "bioes": "IEBS"[2 * is_first + is_last],
                    }[scheme]
                    tag = f"{letter}-{m.label}"
                cell = '"' + token.replace('"', '""') + '"' if separator == "," and '"' in token else token
                lines.append(f"{cell}{separator}{tag}")
                at, before = at + len(token) + 1, m
            lines.append("")
    save(folder / "corpus.conll", "\n".join(lines))


def conll_iob1(corpus, folder, unit=None):
    conll(corpus, folder, scheme="iob1", separator=" ")


def conll_bioes(corpus, folder, unit=None):
    conll(corpus, folder, scheme="bioes", separator=",")


LINKED = (pubtator, bioc_xml, bioc_json, bioc_json_lines, brat, bionlp, bigbio_json_lines, bigbio_parquet)
UNLINKED = (knowtator_1, knowtator_2, conll, conll_iob1, conll_bioes)
WRITERS = LINKED + UNLINKED
