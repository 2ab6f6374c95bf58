"""The retry policy of every HTTP request: which failures are tried again, how often, and after what pause."""

import datetime
import math
import re
import time
from collections.abc import Callable, Collection
from email.utils import mktime_tz, parsedate_tz
from typing import TypeVar

import requests
import tenacity

from corpusdx_ingest._base import log

Answer = TypeVar("Answer")

TIMEOUT_SECONDS = 120.0
_ATTEMPTS = 6
# A server that throttles us is working, so it is worth about three minutes of waiting.
_ATTEMPTS_WHEN_THROTTLED = 10
_BACKOFF = tenacity.wait_exponential(multiplier=0.5, max=60)
_LONGEST_PAUSE_SECONDS = 300
# The first class that fits names the cause. The library's own message would repeat the whole address.
_CAUSES = {
    requests.exceptions.SSLError: "no secure connection; REQUESTS_CA_BUNDLE names your own certificates",
    requests.exceptions.ProxyError: "the proxy could not be used",
    requests.exceptions.ChunkedEncodingError: "the transfer was cut off",
    requests.exceptions.ContentDecodingError: "the transfer was damaged",
    requests.Timeout: "no answer in time",
    requests.ConnectionError: "no connection to the server, or it was lost",
}


class RequestFailed(Exception):
    """A request gave no usable answer. `pause` is the time in seconds that the server asks us to wait."""

    def __init__(self, cause: str, *, status: int = 0, is_temporary: bool = True, pause: float = 0) -> None:
        super().__init__(cause)
        self.status, self.is_temporary, self.pause = status, is_temporary, pause


def _asked_pause(reply: requests.Response) -> float:
    """The seconds of the Retry-After header, which holds a number or a date."""
    asked = reply.headers.get("Retry-After", "").strip()
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", asked):
        return float(asked)
    date = parsedate_tz(asked)
    return max(0, math.ceil(mktime_tz(date) - time.time())) if date and date[0] <= datetime.MAXYEAR else 0


def require_success(reply: requests.Response, also_temporary: Collection[int] = ()) -> None:
    """Raise `RequestFailed` unless the status is 200."""
    if (status := reply.status_code) != 200:
        pause = _asked_pause(reply)
        is_temporary = status >= 500 or status in (408, 425, 429, *also_temporary)
        cause = f"the server answered {status}" + (f" and asks for a pause of {pause:,g} s" if pause else "")
        raise RequestFailed(cause, status=status, is_temporary=is_temporary, pause=pause)


def _is_retried(error: BaseException) -> bool:
    return isinstance(error, RequestFailed) and error.is_temporary


def _has_tried_enough(state: tenacity.RetryCallState) -> bool:
    is_throttled = getattr(state.outcome and state.outcome.exception(), "status", 0) == 429
    return state.attempt_number >= (_ATTEMPTS_WHEN_THROTTLED if is_throttled else _ATTEMPTS)


def _pause(state: tenacity.RetryCallState) -> float:
    asked: float = getattr(state.outcome and state.outcome.exception(), "pause", 0)
    return max(_BACKOFF(state), min(asked, _LONGEST_PAUSE_SECONDS))


def with_retries(what: str, request: Callable[[], Answer]) -> Answer:
    """Call `request`, which sends a request and reads its whole reply, again after each temporary failure."""

    def announce(state: tenacity.RetryCallState) -> None:
        error = state.outcome and state.outcome.exception()
        log.info("%s: %s. Trying again in %g s.", what, error, state.upcoming_sleep)

    @tenacity.retry(
        retry=tenacity.retry_if_exception(_is_retried),
        stop=_has_tried_enough,
        wait=_pause,
        before_sleep=announce,
        reraise=True,
    )
    def attempt() -> Answer:
        try:
            return request()
        except requests.RequestException as error:
            cause = next((cause for kind, cause in _CAUSES.items() if isinstance(error, kind)), None)
            raise RequestFailed(cause or str(error).rstrip("."), is_temporary=bool(cause)) from None

    return attempt()
