"""How much a file may hold. Each limit is checked before the work that it bounds."""

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 64 * MEGABYTE
# The most JSON that is decoded at once. The longest match that a table allows takes 0.9 MB.
MAX_MATCH_BYTES = 2 * MEGABYTE
# Of a CSV file, or of the text in a workbook's cells.
MAX_SHEET_BYTES = 8 * MEGABYTE
MAX_SHEET_ROWS = 100_000
MAX_COLUMNS = 1_000
MAX_UNPACKED_BYTES = 128 * MEGABYTE
# In each tab, from A1 to the last filled row and column.
MAX_CELLS = 2_000_000
# For the process that unpacks a workbook.
WORKBOOK_MEMORY = 400 * MEGABYTE
WORKBOOK_SECONDS = 60
MAX_NESTING = 32
# An empty list is three bytes in a file and some sixty in memory.
MAX_VALUES = 5_000_000
MAX_MATCHES = 10_000
# All that follows a notebook's matches. It is decoded at once.
MAX_METADATA_BYTES = 8 * MEGABYTE
# Each evening that was started without a group has one of its own.
MAX_GROUPS = 2_000
MAX_EVENINGS = 10_000
# Of a notebook's people, or of a group's.
MAX_SPELLINGS = 5_000
MAX_ENTRIES = 500
MAX_MOVES = 2_000
MAX_NOTE_LENGTH = 140
MAX_ID_LENGTH = 64
