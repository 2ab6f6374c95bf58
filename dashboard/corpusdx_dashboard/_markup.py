"""Tables and text as Markdown and as LaTeX. Users' text is escaped."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from corpusdx_dashboard._formats import is_number
from corpusdx_dashboard._sheets import Sheet

_LATEX = {
    **{mark: "\\" + mark for mark in "&%$#_{}"},
    # A bracket or star that opens a row would be taken for an argument of the line break before it.
    **{mark: "{" + mark + "}" for mark in "[]*"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": r"\textasciigrave{}",
    "⟦": "{[}{[}",
    "⟧": "{]}{]}",
    "→": r"$\rightarrow$",
    "≤": r"$\leq$",
    "≥": r"$\geq$",
    "∼": r"$\sim$",
    "≈": r"$\approx$",
    "−": "$-$",
    "′": "$'$",
    **{
        letter: "$\\" + unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda") + "$"
        for letter in "αβγδεζηθικλμνξπρστυφχψω"
    },
    **{
        letter: "$\\" + unicodedata.name(letter).split()[-1].title().replace("Lamda", "Lambda") + "$"
        for letter in "ΓΔΘΛΞΠΣΦΨΩ"
    },
}
_ROWS_ON_A_PAGE = 40
_CHARACTERS_IN_A_LINE = 80


def _one_line(text: str) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text)


def latex_text(text: str) -> str:
    escaped = _one_line(text).translate({ord(mark): text for mark, text in _LATEX.items()})
    return re.sub(r"([-',])(?=\1)", r"\1{}", escaped)


def markdown_text(text: str) -> str:
    """Escape Markdown's special characters, except an underscore inside a word, which has no meaning."""
    return re.sub(r"[\\`*\[\]<>|&~$#]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", _one_line(text))


def _markdown_table(sheet: Sheet, notes: list[str]) -> str:
    columns, cells = sheet.grid()
    lines = [[markdown_text(cell) for cell in row] for row in ([c["title"] for c in columns], *cells)]
    lines.insert(1, ["---:" if is_number(column) else ":---" for column in columns])
    blocks = ["\n".join(f"| {' | '.join(line)} |" for line in lines)] if cells else []
    blocks += map(markdown_text, notes)
    if sheet.sql:
        blocks.append("\n".join(f"    {line}" for line in sheet.sql.splitlines()))
    return "\n\n".join(blocks)


def _latex_alignment(is_numeric: list[bool], cells: list[list[str]]) -> str:
    """Return tabular's column types. Long text wraps, in a width that is proportional to its length."""
    widths = [max(len(row[i]) for row in cells) for i in range(len(is_numeric))]
    wraps = [width > 30 and not numeric for width, numeric in zip(widths, is_numeric, strict=True)]
    long = sum(min(width, _CHARACTERS_IN_A_LINE) for width, wrap in zip(widths, wraps, strict=True) if wrap)
    taken = sum(width + 4 for width, wrap in zip(widths, wraps, strict=True) if not wrap)
    room = max(min(0.8, long / 200), 0.9 - taken / _CHARACTERS_IN_A_LINE)
    kinds = []
    for width, wrap, numeric in zip(widths, wraps, is_numeric, strict=True):
        if wrap:
            part = room * min(width, _CHARACTERS_IN_A_LINE) / long
            kinds.append(rf">{{\raggedright\arraybackslash}}p{{{part:.2f}\linewidth}}")
        else:
            kinds.append("lr"[numeric])
    return "".join(kinds)


def _latex_table(sheet: Sheet, notes: list[str]) -> str:
    columns, cells = sheet.grid()
    note = " ".join(map(latex_text, notes))
    if not cells:
        return note
    numeric = [is_number(column) for column in columns]
    alignment = _latex_alignment(numeric, cells)
    head = " & ".join(
        rf"\shortstack[{'lr'[right]}]{{" + r"\\".join(map(latex_text, _two_lines(column["title"]))) + "}"
        for column, right in zip(columns, numeric, strict=True)
    )
    body = [" & ".join(map(latex_text, row)) + r" \\" for row in cells]
    top = [r"\toprule", head + r" \\", r"\midrule"]
    lines = []
    for start in range(0, len(body), _ROWS_ON_A_PAGE):
        lines += [
            rf"\par\smallskip\noindent\sbox0{{\small\begin{{tabular}}{{{alignment}}}",
            *top,
            *body[start : start + _ROWS_ON_A_PAGE],
            r"\bottomrule",
            r"\end{tabular}}%",
            # A table that is wider than the line is scaled down to it.
            r"\ifdim\wd0>\linewidth\resizebox{\linewidth}{!}{\usebox0}\else\usebox0\fi\par",
        ]
    if note:
        lines.append(rf"\smallskip\noindent{{\footnotesize {note}\par}}")
    if sheet.sql:
        lines.append(rf"\noindent{{\footnotesize\raggedright\ttfamily {latex_text(sheet.sql)}\par}}")
    return "\n".join(lines)


def _two_lines(title: str) -> list[str]:
    spaces = [match.start() for match in re.finditer(" ", title)]
    if len(title) <= 10 or not spaces:
        return [title]
    middle = min(spaces, key=lambda at: abs(at - len(title) / 2))
    return [title[:middle], title[middle + 1 :]]


class Markup(NamedTuple):
    suffix: str
    preamble: tuple[str, ...]
    text: Callable[[str], str]
    heading: Callable[[str, int], str]
    items: Callable[[list[str]], str]
    table: Callable[[Sheet, list[str]], str]


MARKUPS = {
    "markdown": Markup(
        ".md",
        (),
        markdown_text,
        lambda title, level: f"{'#' * (level + 1)} {markdown_text(title)}",
        lambda items: "\n".join(f"- {markdown_text(item)}" for item in items),
        _markdown_table,
    ),
    "latex": Markup(
        ".tex",
        (r"% Needs \usepackage{array,booktabs,graphicx}",),
        latex_text,
        lambda title, level: rf"\{'sub' * (level - 1)}section*{{{latex_text(title)}}}",
        lambda items: "\n".join(
            [r"\begin{itemize}", *(rf"\item {latex_text(item)}" for item in items), r"\end{itemize}"]
        ),
        _latex_table,
    ),
}
