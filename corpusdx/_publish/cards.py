"""`corpusdx card`: a summary of one corpus, to publish with it."""

from typing import Any, Literal, overload

import corpusdx_dashboard as dashboard
from corpusdx._base import StrPath, one_of
from corpusdx._publish.extracts import exported


@overload
def card(
    corpus: str, *, scope: str = ..., format: Literal["json"] = ..., warehouse: StrPath | None = ...
) -> dict[str, Any]: ...
@overload
def card(
    corpus: str, *, scope: str = ..., format: Literal["markdown", "latex"], warehouse: StrPath | None = ...
) -> str: ...
def card(
    corpus: str, *, scope: str = "all", format: str = "json", warehouse: StrPath | None = None
) -> dict[str, Any] | str:
    """A corpus's card: a dict for `json`, and text for `markdown` or `latex`. It quotes no corpus text."""
    one_of(("json", "markdown", "latex"), "format", format)
    data = exported(warehouse, text=False, names=dashboard.card_extracts(), about=corpus)
    one_of([row["bundle"] for row in data.bundles if row["kind"] == "corpus"], "corpus", corpus)
    one_of([row["scope"] for row in data.scopes], "scope", scope)
    if format == "json":
        return dashboard.card(data, corpus, scope)
    return dashboard.card_text(data, corpus, scope, format)
