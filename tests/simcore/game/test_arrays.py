"""Arrow columns made from buffers, against those that Arrow makes itself."""

import numpy as np
import pyarrow as pa
import pytest

from evenkeel.simcore.game.arrays import leading, masked, name_lists, named, table_of


@pytest.mark.parametrize("dtype", [np.bool_, np.int8, np.int64, np.float64])
@pytest.mark.parametrize("count", [0, 1, 19])
def test_a_strided_column_keeps_its_type_values_and_gaps(dtype, count):
    values, present = (np.arange(3 * count) % 2).astype(dtype)[::3], np.arange(count) % 4 != 1
    assert masked(values, present).equals(pa.array(values, mask=~present))
    assert table_of({"one": values}).equals(pa.table({"one": values}))


def test_a_number_without_a_name_is_null():
    column = named(np.array([5, -1, 2, 0, 6, 127], np.int8), {5: "Électricité", 2: ""})
    column.validate(full=True)
    assert column.to_pylist() == ["Électricité", None, "", None, None, None]
    assert named(np.array([0, 3]), {}).to_pylist() == [None, None]


def test_lists():
    assert leading(np.arange(6).reshape(3, 2), np.array([1, 0, 7])).to_pylist() == [[0], [], [4, 5]]
    flags = np.array([[True, True], [False, False], [False, True]])
    assert name_lists(flags, {0: "a", 1: "b"}).to_pylist() == [["a", "b"], [], ["b"]]
