"""Says what one document may cost. Each limit is checked as the work is done, not from a header."""

MAX_TEXT_CHARS = 20_000_000
"""Extracted text: about 7,000 dense pages."""
MAX_LINES = 1_000_000
"""Extracted lines, and paragraphs or cells waiting to become lines."""
MAX_UNPACKED_BYTES = 256 << 20
"""All the XML read from one office document. Pictures are never unpacked."""
MAX_DEPTH = 2_000
"""Nested HTML elements."""
MAX_LIST_INDENT = 12
MAX_COLUMN_SPAN = 100
"""The columns that one merged cell fills. Further ones are dropped."""
MAX_LOCATOR_CHARS = 120
MAX_OUTPUT_CHARS = 4_000
"""The outputs of one notebook cell. The middle of longer ones is dropped."""
MAX_JSON_VALUES = 5_000_000
MAX_MEMORY_BYTES = 2 << 30
"""For the process that reads PDFs, office documents and mail."""
MAX_SECONDS = 120
"""For one document in that process."""
MAX_PDF_PAGES = 50_000
MAX_PDF_DRAWINGS = 20_000
"""The objects on one page that are searched for the rules of a table."""
