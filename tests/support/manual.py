"""The manual's worked examples."""

import re


def assert_prints(block, outcome):
    """The command printed what the `console` block shows, where a line `...` stands for any lines."""
    shown = re.sub(r"(?m)^\$ .*\n", "", block)
    pattern = "(?:.*\n)*".join(map(re.escape, re.split(r"(?m)^\.\.\.\n", shown)))
    assert re.fullmatch(pattern, outcome.err + outcome.out), outcome.err + outcome.out
