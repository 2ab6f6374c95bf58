"""A report in a browser, read as a person reads it."""

import re
import runpy
from pathlib import Path
from types import SimpleNamespace

benchmark = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "dashboard.py")))

_PANELS = """() => Object.fromEntries([...document.querySelectorAll(".panel")].map((panel) => {
    const texts = (root, selector) => [...root.querySelectorAll(selector)].map((node) => node.textContent);
    return [panel.id, {
        heads: texts(panel, "thead th"),
        cells: [...panel.querySelectorAll("tbody tr")].map((row) => texts(row, "th, td")),
        notes: texts(panel, ":scope > .note, :scope > .gap"),
        chart: texts(panel, "svg text"),
        picks: texts(panel, "option:checked"),
        tally: panel.querySelector(".tally")?.textContent,
        sql: panel.querySelector("pre")?.textContent,
    }];
}))"""

# Follows each link that counts something, and each sentence. Returns what it said and what it found.
_WALK = """async (selector) => {
    const main = document.querySelector("main");
    const all = [...main.querySelectorAll(selector)];
    const links = new Map(all.map((link) => [link.href + link.textContent, link]));
    const walked = [];
    for (const link of links.values()) {
        location.hash = link.hash;
        while (main.dataset.address !== location.hash) await new Promise((done) => setTimeout(done));
        const panel = document.getElementById(new URLSearchParams(link.hash.slice(1)).get("panel"));
        panel.querySelector("[id$=-table-button][aria-expanded=false]")?.click();
        walked.push({
            said: link.textContent,
            count: link.dataset.count ?? null,
            panel: panel.id,
            rows: panel.querySelectorAll("tbody tr").length,
            tally: panel.querySelector(".tally")?.textContent ?? "",
        });
    }
    return walked;
}"""


class Reader:
    """Keeps every complaint of the page: a console message, an exception, a dialog or a request."""

    def __init__(self, context, report):
        self.page, self.address, self.complaints = context.new_page(), report.as_uri(), []
        self.page.set_default_timeout(120_000)
        self.page.on("console", lambda message: self.complaints.append(message.text))
        self.page.on("pageerror", lambda error: self.complaints.append(error.stack))
        self.page.on("dialog", lambda dialog: (self.complaints.append(dialog.message), dialog.dismiss()))
        self.page.on("request", lambda request: self._requested(request.url))

    def _requested(self, url):
        if url.partition("#")[0] != self.address:
            self.complaints.append(f"requested {url}")

    def drawn(self):
        benchmark.wait_until_drawn(self.page)
        return self

    def go(self, state=""):
        self.page.goto(f"{self.address}#{state}")
        return self.drawn()

    def click(self, selector):
        self.page.locator(selector).first.click()
        return self.drawn()

    def choose(self, selector, label):
        self.page.select_option(selector, label=label)
        return self.drawn()

    def panels(self):
        """Every panel of the view, with all its drawers opened."""
        # A chart's table may have a button of its own.
        for _ in range(2):
            self.page.evaluate("document.querySelectorAll('[aria-expanded=false]').forEach((b) => b.click())")
        return self.page.evaluate(_PANELS)

    def column(self, panel, head):
        found = self.panels()[panel]
        return [row[found["heads"].index(head)] for row in found["cells"]]

    def check_links(self, selector):
        """Check that each link opens as many rows as it says, or rows that add up to that."""
        walked = self.page.evaluate(_WALK, selector)
        for link in walked:
            assert link["rows"], link
            if link["count"]:
                said = re.findall(r"\d[\d,]*", link["said"].replace("Ten ", "10 "))
                found = re.fullmatch(
                    r"(?:The first (\S+) of )?(\S+) rows?(?:, with (\S+) .*)?\.", link["tally"]
                )
                assert found, link
                first, rows, total = found.groups()
                assert f"{link['rows']:,}" == (first or rows), link
                assert f"{int(link['count']):,}" in {rows, total} & set(said), link
        return walked

    def download(self, selector):
        with self.page.expect_download() as waiting:
            self.page.click(selector)
        return waiting.value.suggested_filename, Path(waiting.value.path()).read_bytes()
