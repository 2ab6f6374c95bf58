from types import SimpleNamespace

import pytest

from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._files import retries
from corpusdx_ingest._files.cache import cache_folder
from corpusdx_ingest._files.download import download, is_cached
from support.loading import tarred, zipped


def cached_files():
    return [path for path in cache_folder().rglob("*") if path.is_file() and path.name != ".lock"]


def test_a_file_is_fetched_once_until_it_is_refreshed(server, caplog):
    server.answers["/a.txt"] = [b"one", b"two"]
    url = f"{server.url}/a.txt"
    assert not is_cached(url)
    assert download(url).read_bytes() == download(url).read_bytes() == b"one"
    assert is_cached(url)
    assert download(url, refresh=True).read_bytes() == b"two"
    assert len(server.requests) == 2
    assert "now serves another file" in caplog.text


def test_a_cached_file_that_has_changed_is_fetched_again(server, caplog):
    server.answers["/a.txt"] = [b"one"]
    download(f"{server.url}/a.txt").write_bytes(b"owe")
    assert download(f"{server.url}/a.txt").read_bytes() == b"one"
    assert "has changed since it was downloaded" in caplog.text


def test_passing_faults_are_retried(server):
    server.answers["/a"] = [503, "cut", 429, b"whole"]
    assert download(f"{server.url}/a").read_bytes() == b"whole"


@pytest.mark.parametrize(
    ("answer", "cause", "attempts"),
    [
        (404, "answered 404", 1),
        (500, "answered 500", 6),
        (429, "answered 429", 10),
        ("cut", "transfer was cut off", 6),
        (b"", "empty file", 1),
        (b"\n<!-- x -->\n<!DOCTYPE HTML><html>Sorry</html>", "web page", 1),
        (zipped({"a": "text"})[:-10], "cut off", 1),
        (tarred({"a": "text"})[:-10], "cut off", 1),
    ],
    ids=["404", "500", "429", "cut transfer", "empty", "page", "cut zip", "cut tar"],
)
def test_a_failed_download_is_named_and_never_cached(server, answer, cause, attempts):
    server.answers["/a"] = [answer]
    with pytest.raises(CorpusdxError, match=f"{server.url}/a.*{cause}"):
        download(f"{server.url}/a")
    assert (len(server.requests), cached_files()) == (attempts, [])


@pytest.mark.parametrize(
    ("header", "pause"),
    [
        ("7", 7),
        ("Thu, 01 Jan 1970 00:17:10 GMT", 30),
        ("Thu, 01 Jan 1970 00:00:10 GMT", 0),
        ("Thu, 01 Jan 99999 00:00:10 GMT", 0),
        ("soon", 0),
    ],
)
def test_the_pause_that_a_server_asks_for_is_a_number_or_a_date(header, pause, monkeypatch):
    monkeypatch.setattr(retries, "time", SimpleNamespace(time=lambda: 1000))
    with pytest.raises(retries.RequestFailed) as failure:
        retries.require_success(SimpleNamespace(status_code=429, headers={"Retry-After": header}))
    assert failure.value.pause == pause


def test_a_silent_server_times_out(server, monkeypatch):
    monkeypatch.setitem(download.__globals__, "TIMEOUT_SECONDS", 0.05)
    server.answers["/a"] = ["silence"]
    with pytest.raises(CorpusdxError, match="no answer in"):
        download(f"{server.url}/a")
    assert cached_files() == []


def test_a_refresh_that_fails_validation_keeps_the_old_file(server):
    def refuse(path):
        raise CorpusdxError(f"Not {path.read_text()}.")

    server.answers["/a"] = [b"good", b"bad"]
    download(f"{server.url}/a")
    with pytest.raises(CorpusdxError, match="Not bad"):
        download(f"{server.url}/a", refresh=True, validate=refuse)
    assert download(f"{server.url}/a").read_bytes() == b"good"


def test_a_proxy_is_used(server, monkeypatch):
    # A proxy is asked for the whole address, and a server only for the path.
    monkeypatch.setenv("http_proxy", server.url)
    server.answers = {f"{server.url}/a": [b"by proxy"], "/a": [b"direct"]}
    assert download(f"{server.url}/a").read_bytes() == b"by proxy"


def test_an_address_cannot_name_a_place_outside_the_cache(server):
    server.answers["/..%2F..%2Fa"] = [b"text"]
    assert download(f"{server.url}/..%2F..%2Fa").resolve().parent.parent == cache_folder() / "downloads"
