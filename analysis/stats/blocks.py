"""Sums that are kept apart for a fixed number of blocks of whole deals.

Blocks are independent of each other, and the same block of two scenarios holds the same deals. So one pass in flat
memory serves any figure that combines several sums, such as the difference between two scenarios.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .intervals import Floats, Ints
from .sums import ClusterSums

BLOCKS = 1009
FEW_BLOCKS = 64
"""Tables that have many thousands of cells use this many, to save memory."""
_SCRAMBLER = np.uint64(0x9E3779B97F4A7C15)


def block_of(deals: Ints, blocks: int = BLOCKS) -> Ints:
    """Each run of deals gives one to every block, from a scrambled start, so that no block follows the seating plan."""
    mixed = (deals // blocks).astype(np.uint64) * _SCRAMBLER
    mixed = (mixed ^ (mixed >> np.uint64(32))) * _SCRAMBLER
    return np.asarray((deals + (mixed >> np.uint64(40)).astype(np.int64)) % blocks)


def pooled(values: Floats, groups: Ints) -> Any:
    """Add each item of the last axis to its group. Groups are numbered from 0."""
    from scipy import sparse  # slow to import, and few tables need it

    return values @ sparse.csr_array((np.ones(len(groups)), (np.arange(len(groups)), groups)))


@dataclass(frozen=True)
class BlockSums:
    """The total `w` of some value over `n` rows. The first axis is the block, and the others are cells."""

    w: Floats
    n: Floats

    @staticmethod
    def zeros(blocks: int, *cells: int) -> "BlockSums":
        return BlockSums(np.zeros((blocks, *cells)), np.zeros((blocks, *cells)))

    def place(self, block: Ints, *cell: Ints | int) -> Ints:
        """Where rows of these blocks and cells are added."""
        place = block
        for index, size in zip(cell, self.n.shape[1:], strict=True):
            place = place * size + index
        return place

    def add(self, places: Ints, values: Ints | Floats, rows: float = 1.0) -> None:
        """Each value counts as so many `rows`."""
        np.add.at(self.w.reshape(-1), places, values.astype(np.float64, copy=False))
        np.add.at(self.n.reshape(-1), places, float(rows))

    def counted(self) -> "BlockSums":
        """The sums without their last block, for a caller that sends there the rows which do not count."""
        return BlockSums(self.w[:-1], self.n[:-1])

    def __getitem__(self, cells: Any) -> "BlockSums":
        index = (slice(None), *(cells if isinstance(cells, tuple) else (cells,)))
        return BlockSums(self.w[index], self.n[index])

    def __sub__(self, part: "BlockSums") -> "BlockSums":
        return BlockSums(self.w - part.w, self.n - part.n)

    def over(self, axis: int) -> "BlockSums":
        """The sums with one axis of the cells added up."""
        return BlockSums(self.w.sum(axis + 1), self.n.sum(axis + 1))

    def flat(self) -> "BlockSums":
        return BlockSums(self.w.reshape(len(self.w), -1), self.n.reshape(len(self.n), -1))

    def pooled(self, groups: Ints) -> "BlockSums":
        flat = self.flat()
        return BlockSums(pooled(flat.w, groups), pooled(flat.n, groups))

    @property
    def sizes(self) -> Floats:
        return np.asarray(self.n.sum(axis=0))

    @property
    def means(self) -> Floats:
        with np.errstate(invalid="ignore"):
            return np.asarray(self.w.sum(axis=0) / self.sizes)

    @property
    def residuals(self) -> Floats:
        """What each block adds to the error of each cell's mean. It is zero for a cell with no rows."""
        return np.asarray((self.w - np.nan_to_num(self.means) * self.n) / np.maximum(self.sizes, 1.0))

    def clustered(self, rows_in_deal: int = 0) -> ClusterSums:
        """The sums of each cell, with the blocks as clusters.

        If a deal has at most `rows_in_deal` rows in a cell, a share that never varied is as sure as its deals make it.
        """
        sums = ClusterSums.of(self.w, self.n).flat()
        deals = np.maximum(sums.clusters, sums.n // rows_in_deal) if rows_in_deal else sums.clusters
        return replace(sums, clusters=np.where(sums.is_constant, deals, sums.clusters))
