"""Wording that messages share."""


def counted(count: int, noun: str) -> str:
    """Such as `1 document` or `1,500 documents`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def storable(name: str) -> str:
    """A file's name as valid Unicode: a byte that is not UTF-8 becomes an escape."""
    return name.encode(errors="backslashreplace").decode()
