"""Invented test documents, and the ways in which a pile of text may hold them."""

import random
import re
import textwrap

VOCABULARY = [*(f"w{number}x" for number in range(40)), "β2", "café", "IL-2", "p<0.05", "R&D", "Σ", "日本"]


def prose(seed, count=60):
    return " ".join(random.Random(seed).choices(VOCABULARY, k=count))


def grams(text):
    words = re.findall(r"[日本]|[^\W_日本]+", text.lower())
    return {tuple(words[at : at + 8]) for at in range(len(words) - 7)}


def _escaped(text):
    return text.replace("&", "&amp;").replace("<", "&lt;")


DISGUISES = {
    "none": str,
    "wrapped": lambda text: textwrap.fill(text, 30).replace("\n", "\r\n"),
    "capitals": str.upper,
    "decomposed": lambda text: text.replace("é", "e\u0301"),
    "spaced": lambda text: re.sub(r"([^\w ])", r" \1 ", text),
    "html": lambda text: re.sub(r"w(\d+)x", r'<a href="/x y" id=k>w<SUB>\1</SUB>x</a><br/>', _escaped(text)),
    "entities": lambda text: (
        _escaped(text)
        .replace("β", "&beta;")
        .replace("é", "&#233;")
        .replace("Σ", "&#x3A3;")
        .replace(" ", "&nbsp;")
    ),
    "attribute": lambda text: f'<meta name="description" content="{_escaped(text)}">',
    "markdown": lambda text: re.sub(r"(w\d+x)", r"**[\1](https://example.org/a-b)**", text),
    "latex": lambda text: re.sub(r"(w\d+x)", r"\\textit{\1}", text),
    "wordpiece": lambda text: text.replace("x ", " ##x "),
    "bpe": lambda text: text.replace("x ", "@@ x "),
    "treebank": lambda text: text.replace("x ", "x -LRB- -RRB- "),
    "soft hyphens": lambda text: text.replace("x ", "\u00ad\nx "),
}
