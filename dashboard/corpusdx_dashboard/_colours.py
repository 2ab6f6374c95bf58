"""One colour for each corpus, which its splits share."""

from itertools import cycle

from corpusdx_dashboard._data import Data

# Petroff's ten colours (2021), which stay apart under the common colour-vision deficiencies. Beyond ten
# corpora they repeat, so no chart tells corpora apart by colour alone.
_PALETTE = (
    "#3f90da",
    "#ffa90e",
    "#bd1f01",
    "#94a4a2",
    "#832db6",
    "#a96b59",
    "#e76300",
    "#b9ac70",
    "#717581",
    "#92dadd",
)
MIXED = "#52647a"


def colours(data: Data) -> dict[str, str]:
    """Map each bundle to its corpus's colour, or to MIXED if it spans several corpora."""
    own = dict(zip(data.corpora, cycle(_PALETTE)))
    return {
        row["bundle"]: own[row["corpora"][0]] if len(row["corpora"]) == 1 else MIXED for row in data.bundles
    }
