"""The largest things that Tactics accepts."""

OVER_THE_LIMIT = "over the limit of"
"""The words by which every limit is refused."""

MEGABYTE = 1024 * 1024

MAX_MAP_SIDE = 256
MAX_CEILING = 99
MAX_UNITS = 200
MAX_ACTIONS = 100
MAX_POOL = 100
MAX_DIE_SIDES = 100_000
MAX_NUMBER = 10**12
MAX_TEXT_FILE_BYTES = 4 * MEGABYTE
MAX_IMPORT_BYTES = 64 * MEGABYTE
MAX_SAVE_BYTES = 256 * MEGABYTE
