"""Limits on what a study may ask for. A game's own limits are in its `limits.py`."""

MAX_GAMES = 10**10
MAX_SEED = 2**53
"""Larger numbers would not survive every JSON reader."""
MAX_WORKERS = 512
MAX_SCENARIOS = 100
MAX_NAME_LENGTH = 100
MAX_FILE_BYTES = 1_000_000
MAX_NESTING = 12
"""Of tables in a file, and of scenarios that extend one another."""
MAX_SHEET_ROWS = 50_000
MAX_SHEET_COLUMNS = 100
MAX_WORKBOOK_SHEETS = 20
MAX_UNPACKED_BYTES = 20_000_000
"""An xlsx file is a zip archive, and this is the most that it may hold."""
