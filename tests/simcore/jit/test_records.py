from enum import IntEnum
from typing import Annotated

import pytest

from evenkeel.simcore.jit.primitives import clear, copy_into
from evenkeel.simcore.jit.records import F64, I8, Flag, Record, dtype_of, pack, unpack, values_of


class Side(IntEnum):
    LEFT = 0
    RIGHT = 1


class Cell(Record):
    count: I8
    weight: F64


class Board(Record):
    ready: Flag
    cells: Annotated[list[Cell], Side]
    grid: Annotated[list[Annotated[list[I8], 3]], 2]


def test_a_record_packs_and_unpacks_whole():
    board = Board(ready=True, cells=[Cell(count=-128, weight=0.5)], grid=[[1, 2, 3], [4]])
    packed = pack(board)
    assert packed["grid"].tolist() == [[[1, 2, 3], [4, 0, 0]]]
    assert values_of(unpack(Board, packed[0])) == (True, [(-128, 0.5), (0, 0.0)], [[1, 2, 3], [4, 0, 0]])
    assert dtype_of(Board).isalignedstruct


@pytest.mark.parametrize("value", [128, -129, 1.5])
def test_a_value_that_compiled_code_would_mangle_is_refused(value):
    with pytest.raises(OverflowError):
        Cell().count = value
    with pytest.raises(OverflowError):
        Board().grid[0][0] = value


@pytest.mark.parametrize("index", [-1, 2])
def test_an_index_out_of_range_is_refused(index):
    with pytest.raises(IndexError):
        Board().cells[index]
    with pytest.raises(IndexError):
        Board().cells[index] = Cell()


def test_a_misspelt_field_is_refused():
    with pytest.raises(KeyError):
        Cell().cuont = 1


def test_copies_are_by_value():
    board, copy = Board(cells=[Cell(count=3)]), Board()
    copy_into(copy, board)
    clear(board.cells[0])
    assert (board.cells[0].count, copy.cells[0].count) == (0, 3)
