"""Bounds on input, far above real use, so that a damaged file is refused before it fills memory or disk."""

LINE_CHARACTERS = 64 * 2**20
DOCUMENT_CHARACTERS = 64 * 2**20
DOCUMENT_ANNOTATIONS = 1_000_000
# Each identifier is stored with its whole link, so the cost is the square of this.
LINK_IDENTIFIERS = 1_000
DOCUMENT_TOKENS = 5_000_000
UNREADABLE_LINES = 10_000
NESTING = 200
XML_RECORD_BYTES = 64 * 2**20
# Tags of XML, or brackets and commas of JSON: each takes far more memory than its characters.
RECORD_NODES = 3_000_000
# libxml2 sets these two.
XML_NESTING = 256
XML_TEXT_BYTES = 10_000_000
YAML_CHARACTERS = 2 * 2**20
YAML_VALUES = 200_000
ARCHIVE_HEADER_BYTES = 2**20
ARCHIVE_MEMBERS = 2_000_000
# Packed input may grow to the larger of these two.
EXPANSION_RATIO = 200
EXPANSION_BYTES = 256 * 2**20


def expansion(packed_bytes: int) -> int:
    """The most bytes that packed input of this size may unpack to."""
    return max(EXPANSION_BYTES, EXPANSION_RATIO * packed_bytes)
