"""Collect the results of the checks on one corpus, applying the project's accepted exceptions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from corpusdx._project import CheckSection
from corpusdx._warehouse import Connection, rows
from corpusdx_ingest._base import counted

Status = Literal["pass", "accepted", "warn", "fail"]


@dataclass
class Gate:
    con: Connection
    corpus: str | None
    settings: CheckSection
    max_rows: int
    results: list[dict[str, Any]] = field(default_factory=list)
    _offenders: dict[str, set[str | None]] = field(default_factory=dict)

    def add(
        self,
        check: str,
        status: Status,
        message: str,
        listed: Sequence[Mapping[str, Any]] = (),
        total: int | None = None,
    ) -> None:
        self.results.append(
            {
                "corpus": self.corpus,
                "check": check,
                "status": "fail" if status == "warn" and self.settings.fail_on_warnings else status,
                "message": message,
                "row_count": len(listed) if total is None else total,
                "rows": list(listed[: self.max_rows]),
            }
        )

    def judge(
        self,
        check: str,
        status: Status,
        sql: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        problem: str,
        noun: str = "document",
        clean: str | None = None,
    ) -> None:
        """Give `status` if the query has rows that are not accepted; if it has none at all, say `clean`.

        The query takes `$corpus`. It gives `item`, which is what is counted, `document_id`, and whatever
        else is to be listed. `{}` in `problem` stands for the count with its noun.
        """
        self.con.execute(
            f"create or replace temp table offending as select *, -1 as acceptance from ({sql})",
            {"corpus": self.corpus, **(parameters or {})},
        )
        verdicts: list[tuple[int, Status, str]] = [(-1, status, "")]
        for index, entry in enumerate(self.settings.accept):
            if (entry.corpus, entry.check) == (self.corpus, check):
                self._accept(check, index, entry.documents)
                verdicts.append((index, "accepted", f" Accepted: {entry.reason}"))
        before = len(self.results)
        for index, verdict, note in verdicts:
            chosen = f"from offending where acceptance = {index}"
            [(total, items)] = self.con.execute(f"select count(*), count(distinct item) {chosen}").fetchall()
            if total:
                listed = rows(
                    self.con,
                    f"select * exclude (item, acceptance) {chosen} order by all limit ?",
                    [self.max_rows],
                )
                self.add(check, verdict, problem.replace("{}", counted(items, noun), 1) + note, listed, total)
        if clean and len(self.results) == before:
            self.add(check, "pass", clean)

    def _accept(self, check: str, index: int, documents: list[str] | None) -> None:
        ids = self.con.execute("select distinct document_id from offending").fetchall()
        self._offenders.setdefault(check, set()).update(document_id for (document_id,) in ids)
        self.con.execute(
            "update offending set acceptance = $index where acceptance = -1 "
            "and ($all or document_id in (select unnest(cast($ids as varchar[]))))",
            {"index": index, "all": documents is None, "ids": documents or []},
        )

    def report_unused_acceptances(self, *, ignore: Sequence[str]) -> None:
        """Warn of entries in `check.accept` that match nothing."""
        unused: list[dict[str, Any]] = []
        for entry in self.settings.accept:
            if entry.corpus == self.corpus and entry.check not in ignore:
                found = self._offenders.get(entry.check, set())
                if entry.documents:
                    unused += [
                        {"check": entry.check, "document_id": name}
                        for name in entry.documents
                        if name not in found
                    ]
                elif not found:
                    unused.append({"check": entry.check, "document_id": None})
        if unused:
            message = "The project accepts something that was not found. Mend or remove it in check.accept."
            self.add("unused_acceptances", "warn", message, unused)
