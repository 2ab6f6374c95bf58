"""Requests to NCBI: kept within its rate limit, and never showing the API key."""

import os
import re
import time
from collections.abc import Callable
from typing import TypeVar

import requests

from corpusdx_ingest._base import CorpusdxError
from corpusdx_ingest._files import TIMEOUT_SECONDS, RequestFailed, require_success, with_retries

Answer = TypeVar("Answer")

_EUTILS = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/"
_IDCONV = "https://pmc.ncbi.nlm.nih.gov/tools/idconv/api/v1/articles/"
_RATE, _RATE_WITH_KEY = 3, 10
_BAD_KEY = re.compile(rb"(?i)api[ _-]?key invalid|invalid api[ _-]?key")


class ServiceFailed(CorpusdxError):
    """A request still failed at the last attempt."""


class Rejected(ServiceFailed):
    """The request still got HTTP 400 at the last attempt."""


class Client:
    """Each method sends one request, and gives the reply to `parse`, which may raise `RequestFailed`."""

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
            lambda: requests.post(url, data=data, timeout=TIMEOUT_SECONDS, allow_redirects=False),
            parse,
        )

    def idconv(self, parse: Callable[[bytes], Answer], **fields: str) -> Answer:
        query = self._caller | fields | {"format": "json"}
        return self._ask(
            "PMC ID converter",
            _RATE,
            lambda: requests.get(self._idconv, query, timeout=TIMEOUT_SECONDS),
            parse,
        )

    def _ask(
        self, service: str, rate: int, send: Callable[[], requests.Response], parse: Callable[[bytes], Answer]
    ) -> Answer:
        def request() -> Answer:
            # Timed from the last reply, so that no delay on the way can bunch the requests.
            time.sleep(max(0, self._last_reply + 1 / rate - time.monotonic()))
            try:
                reply = send()
            finally:
                self._last_reply = time.monotonic()
            if reply.status_code in (400, 401, 403) and _BAD_KEY.search(reply.content):
                raise CorpusdxError("NCBI does not accept the key in NCBI_API_KEY. Correct it, or unset it.")
            # NCBI also answers 400 when its backend fails for a moment.
            require_success(reply, also_temporary=[400])
            return parse(reply.content)

        try:
            return with_retries(service, request)
        except RequestFailed as failure:
            error = Rejected if failure.status == 400 else ServiceFailed
            raise error(f"NCBI's {service} failed: {failure}.") from None
