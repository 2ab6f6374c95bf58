"""Requests to NCBI: paced, retried, and never showing the API key."""

import os
import re
import time
from collections.abc import Callable
from typing import TypeVar

import requests

from corpusdx_ingest._base import CorpusdxError, log

Answer = TypeVar("Answer")

_EUTILS = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/"
_IDCONV = "https://pmc.ncbi.nlm.nih.gov/tools/idconv/api/v1/articles/"
_RATE, _RATE_WITH_KEY = 3, 10
_ATTEMPTS = 6
_FIRST_WAIT, _LONGEST_WAIT = 0.5, 300
_TIMEOUT = (15, 120)


class BadReply(Exception):
    """Not the answer that was asked for; another try may give it. The message holds nothing of the reply."""


class Rejected(CorpusdxError):
    """Every try got HTTP 400."""


class Client:
    def __init__(self) -> None:
        self._eutils = (os.environ.get("CORPUSDX_EUTILS_URL") or _EUTILS).rstrip("/")
        self._idconv = os.environ.get("CORPUSDX_IDCONV_URL") or _IDCONV
        self._key = os.environ.get("NCBI_API_KEY", "").strip()
        self._caller = {"tool": "corpusdx", "email": os.environ.get("NCBI_EMAIL", "").strip() or None}
        self._last_reply = time.monotonic()

    def eutils(self, utility: str, parse: Callable[[bytes], Answer], **fields: str) -> Answer:
        # Always POST: a key in an address would reach logs and the messages of exceptions.
        data = self._caller | fields | {"api_key": self._key or None}
        url = f"{self._eutils}/{utility}.fcgi"
        return self._ask(
            f"E-utilities ({utility}, {fields['db']})",
            _RATE_WITH_KEY if self._key else _RATE,
            lambda: requests.post(url, data=data, timeout=_TIMEOUT, allow_redirects=False),
            parse,
        )

    def idconv(self, parse: Callable[[bytes], Answer], **fields: str) -> Answer:
        query = self._caller | fields | {"format": "json"}
        return self._ask(
            "PMC ID converter", _RATE, lambda: requests.get(self._idconv, query, timeout=_TIMEOUT), parse
        )

    def _ask(
        self, service: str, rate: int, send: Callable[[], requests.Response], parse: Callable[[bytes], Answer]
    ) -> Answer:
        wait, problems = 0.0, []
        for attempt in range(_ATTEMPTS):
            # Timed from the last reply, so that no delay on the way can bunch the requests.
            time.sleep(max(0, self._last_reply + max(wait, 1 / rate) - time.monotonic()))
            wait = _FIRST_WAIT * 2**attempt
            try:
                reply = send()
                if reply.status_code == 200:
                    return parse(reply.content)
                wait = max(wait, _retry_after(service, reply))
                problems.append(f"HTTP {reply.status_code}")
            except requests.RequestException as error:
                problems.append(f"no reply: {type(error).__name__}")
            except BadReply as error:
                problems.append(str(error))
            finally:
                self._last_reply = time.monotonic()
            if attempt + 1 < _ATTEMPTS:
                log.info("%s: %s. Trying again in %g s.", service, problems[-1], wait)
        kind = Rejected if set(problems) == {"HTTP 400"} else CorpusdxError
        raise kind(_failure(service, f"failed {_ATTEMPTS} times ({problems[-1]})"))


def _failure(service: str, what: str) -> str:
    return f"NCBI's {service} {what}. What was fetched is kept; run the command again to go on."


def _retry_after(service: str, reply: requests.Response) -> float:
    """The seconds that the server asks us to wait. Raises if another try is of no use."""
    status = reply.status_code
    if status in (400, 401, 403) and re.search(
        rb"(?i)api[ _-]?key invalid|invalid api[ _-]?key", reply.content
    ):
        raise CorpusdxError("NCBI does not accept the key in NCBI_API_KEY. Correct it, or unset it.")
    if status < 500 and status not in (400, 408, 429):
        raise CorpusdxError(_failure(service, f"answered HTTP {status}"))
    asked = reply.headers.get("Retry-After", "").strip()
    seconds = float(asked) if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", asked) else float(status == 429)
    if seconds > _LONGEST_WAIT:
        raise CorpusdxError(_failure(service, f"asks for a pause of {seconds:,.0f} s"))
    return seconds
