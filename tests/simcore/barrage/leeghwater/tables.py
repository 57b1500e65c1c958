"""Positions with the expansion."""

from ..positions import LEEGHWATER, position

SYSTEM = "B9L 2:2, C9R, P12_0"
"""Two drops above a conduit of value 3."""


def table(changes=None, **options):
    return position(changes=LEEGHWATER | (changes or {}), **options)
