"""What one document may cost. Each limit is checked as the work is done, never from a header."""

MAX_TEXT_CHARS = 20_000_000
"""Extracted text: about 7,000 dense pages."""
MAX_LINES = 1_000_000
"""Extracted lines, and paragraphs or cells waiting to become lines."""
MAX_UNPACKED_BYTES = 256 << 20
"""All the XML read from one .docx or .odt. Pictures are never unpacked."""
MAX_TAG_BYTES = 8 << 20
"""One XML tag or comment, which expat holds whole and scans again with every chunk."""
MAX_XML_NAMES = 20_000
"""Different element and attribute names, which expat keeps until the end."""
MAX_STYLES = 200_000
MAX_STYLE_ANCESTORS = 32
"""How far inheritance is followed. It also ends a cycle."""
MAX_DEPTH = 2_000
"""Nested elements."""
MAX_LIST_INDENT = 12
MAX_REPEAT = 100
"""Copies of a repeated or spanned row, cell or space. Further ones are dropped."""
MAX_LOCATOR_CHARS = 120
MAX_OUTPUT_CHARS = 4_000
"""The outputs of one notebook cell. The middle of longer ones is dropped."""
MAX_JSON_VALUES = 5_000_000
MAX_PDF_MEMORY_BYTES = 2 << 30
MAX_PDF_SECONDS = 120
MAX_PDF_PAGES = 50_000
