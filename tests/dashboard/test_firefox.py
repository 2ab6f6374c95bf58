"""The page in Firefox, with its data compressed as in a large report.

Playwright cannot drive a released Firefox, so a script in the page takes the steps and prints what it saw.
"""

import json
import os
import shutil
import subprocess
from pathlib import Path

import psutil
import pytest

import corpusdx
from corpusdx_dashboard import _page
from corpusdx_dashboard._layout import views
from dashboard.warehouses import SHARED
from support.loading import write

_PREFERENCES = {"browser.dom.window.dump.enabled": True, "network.dns.disabled": True}
_STEPS = """<script>
const report = (seen) => dump(`\\nseen ${JSON.stringify(seen)}\\n`);
addEventListener("error", (event) => report({ error: event.message }));
setTimeout(() => report({ error: "The steps took too long." }), 120_000);
(async () => {
    const main = document.querySelector("main");
    const texts = (selector) => [...document.querySelectorAll(selector)].map((node) => node.textContent);
    const until = async (holds) => { while (!holds()) await new Promise((done) => setTimeout(done, 50)); };
    await until(() => main.dataset.address === "#view=all");
    const seen = { views: texts("h2"), chart: texts("#jaccard svg text") };
    scrollTo(0, 60);
    const links = [...main.querySelectorAll("[data-corpus=ward] a")];
    links.find((link) => link.text.includes("near-duplicate")).click();
    await until(() => main.dataset.address.includes("panel="));
    main.querySelector("#shared-documents .open-text").click();
    seen.marks = texts("dialog[open] mark");
    history.back();
    await until(() => main.dataset.address === "#view=all");
    report({ ...seen, top: scrollY, dialogs: texts("dialog[open]") });
})().catch(reportError);
</script>"""


def seen_in_firefox(address):
    if not (firefox := shutil.which("firefox-esr") or shutil.which("firefox")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Firefox on PATH")
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _PREFERENCES.items())
    write({"profile/user.js": "".join(lines)})
    command = [firefox, "--headless", "--no-remote", "--profile", str(Path("profile").absolute()), address]
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as browser:
        try:
            return json.loads(next(line[5:] for line in browser.stdout if line.startswith("seen ")))
        finally:
            browser.kill()


@pytest.mark.slow
def test_every_view_is_drawn_and_a_sentence_leads_to_its_text_and_back(invented, monkeypatch):
    monkeypatch.setattr(_page, "_LARGE", 0)
    report = corpusdx.report(warehouse=invented("telling")).absolute()
    page = report.read_text(encoding="utf-8")
    assert SHARED not in page
    report.write_text(page + _STEPS, encoding="utf-8")
    seen = seen_in_firefox(f"{report.as_uri()}#view=all")
    assert "error" not in seen, seen
    assert set(seen["views"]) >= {view["question"] for view in views()}
    assert "ward/train → test" in seen["chart"]
    assert (seen["marks"], seen["top"], seen["dialogs"]) == ([SHARED.upper(), SHARED], 60, [])
