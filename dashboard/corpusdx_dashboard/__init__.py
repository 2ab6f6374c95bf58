"""Draws what `corpusdx` exports: the report's page, its figures and tables, and a corpus's card.

It computes no figure. All of this package is private: its names serve `corpusdx` alone.
"""

from corpusdx_dashboard._card import card, card_extracts, card_text
from corpusdx_dashboard._chart_library import chart_library
from corpusdx_dashboard._data import (
    CUT,
    CUT_SUM,
    Data,
    Extract,
    Gap,
    Selection,
    Text,
    default_selection,
    pair_choices,
)
from corpusdx_dashboard._figure_files import FORMATS, files
from corpusdx_dashboard._page import page, page_extracts, prepare_page

__all__ = [
    "CUT",
    "CUT_SUM",
    "FORMATS",
    "Data",
    "Extract",
    "Gap",
    "Selection",
    "Text",
    "card",
    "card_extracts",
    "card_text",
    "chart_library",
    "default_selection",
    "files",
    "page",
    "page_extracts",
    "pair_choices",
    "prepare_page",
]
