"""Coverage at equal size, which does not favour large candidates."""

import math
from collections.abc import Sequence


def _chance_drawn(uses: int, total: int, drawn: int) -> float:
    """The chance that a random `drawn` of `total` uses hold at least one of a value's `uses`."""
    if not uses or uses > total - drawn:
        return float(uses > 0)
    rest = total - uses
    missed = math.lgamma(rest + 1) - math.lgamma(rest - drawn + 1)
    return -math.expm1(missed - math.lgamma(total + 1) + math.lgamma(total - drawn + 1))


def expected_coverage(uses: Sequence[int], total: int, drawn: int) -> float:
    """The mean coverage over all samples of `drawn` uses. `uses` has a count for each target value."""
    return round(math.fsum(_chance_drawn(own, total, drawn) for own in uses) / len(uses), 9)
