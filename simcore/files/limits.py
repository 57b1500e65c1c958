"""Limits on what a study may ask for, which docs/reference/limits.md states. A game's own are in its `limits.py`."""

MAX_GAMES = 10**10
MAX_SEED = 2**53
"""Larger numbers would not survive every JSON reader."""
MAX_WORKERS = 512
MAX_SCENARIOS = 100
MAX_LISTED = 100
"""A study's pilots, its fixed values, a scenario's sheets, a table's conditions, or a panel's bots."""
MAX_OPENING_MOVES = 20
MAX_NAME_LENGTH = 100
MAX_PATH_LENGTH = 300
"""Of the path to a parameter, or of a move in an opening."""
MAX_TYPED_LENGTH = 10_000
"""Of a condition, or of a list of values to try."""

MAX_FILE_BYTES = 1_000_000
MAX_NESTING = 12
"""Of tables and lists in a file, and of files that extend one another."""
MAX_FILE_VALUES = 20_000
"""In TOML, with each item of a list. All of BSG's cards take under a quarter of this."""
MAX_INTEGER = 2**63 - 1
"""TOML's own limit."""
MAX_SHEET_ROWS = 50_000
MAX_SHEET_COLUMNS = 100
MAX_WORKBOOK_SHEETS = 20
MAX_UNPACKED_BYTES = 20_000_000
"""An xlsx file is a zip archive, and this is the most that it may hold. A text counts for each cell that has it."""
