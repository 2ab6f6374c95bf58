"""The text output of `resplit`."""

from corpusdx._decide.printing import SHOWN, heading, paragraphs, percent, table
from corpusdx._decide.scoped_warehouse import Row

_TIMES = {"before": "present", "after": "proposed"}


def describe_resplit(answer: Row) -> str:
    splits = [
        {"": name, **{key: split[key] for key in ("split", "documents", "shared_documents", "annotations")}}
        for time, name in _TIMES.items()
        for split in answer[time]["splits"]
    ]
    rates = [
        {
            "": name,
            "pair": f"{answer[time]['left_split']}, {answer[time]['right_split']}",
            "level": level,
            "seen rate": placing["seen_rate"],
            "random min": placing["min"],
            "median": placing["median"],
            "max": placing["max"],
            "random below": f"{placing['lower']} of {placing['random_splits']}",
        }
        for time, name in _TIMES.items()
        for level, placing in answer[time]["among_random"].items()
        if placing
    ]
    folds = [
        {"split": one["split"], **one["seen_rate"]} for one in answer["after"]["splits"] if answer["folds"]
    ]
    left_out = f"Left out, as they belong with a frozen document: {len(answer['left_out']):,}"
    what = f"{answer['corpus']}: {answer['documents']:,} documents in {answer['groups']:,} groups"
    before, after = (percent(answer[time]["label_imbalance"]) for time in _TIMES)
    written = f"Wrote {answer['file']}. Load the corpus again with --splits {answer['file']} to use it."
    return paragraphs(
        [
            table(heading(what, answer), splits),
            table("Among random splits of the same sizes (a higher seen rate is easier)", rates),
            table("Seen rates against the other folds", folds),
            table(left_out, answer["left_out"], SHOWN),
            f"Largest gap between a split's share of a label and its size: {before} now, {after} proposed.",
            written if answer["file"] else "Give --out FILE to write the proposed split.",
        ]
    )
