import io
import json
import zipfile

import numpy as np
import pytest

from evenkeel.simcore import Study
from evenkeel.simcore.errors import InputError
from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.study.bots import find_bot
from evenkeel.simcore.study.networks import arrays_in, input_names, network_in, parsed_network, shipped_network
from evenkeel.simcore.study.resolved import resolve

BSG = find_game("bsg")
SHIPPED = shipped_network(BSG).read_bytes()


def edited(about=None, **arrays):
    stored = arrays_in(SHIPPED)
    text = json.dumps(json.loads(stored["about"].tobytes()) | (about or {}))
    np.savez(buffer := io.BytesIO(), **stored | {"about": np.frombuffer(text.encode(), np.uint8)} | arrays)
    return buffer.getvalue()


def zipped(content):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("about.npy", content)
    return buffer.getvalue()


class Trap:
    def __reduce__(self):
        return pytest.fail, ("A network file was unpickled.",)


@pytest.mark.parametrize("name", ["barrage", "bsg"])
def test_each_shipped_network_is_small_and_has_every_input(name):
    game = find_game(name)
    content = shipped_network(game).read_bytes()
    about = json.loads(arrays_in(content)["about"].tobytes())
    assert len(content) < 2_000_000
    assert [about[record] == input_names(game, record) for record in ("observation", "move_inputs")] == [True, True]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is damaged"),
        (b"credit = 1\n", "is damaged"),
        (SHIPPED[: len(SHIPPED) // 2], "is damaged"),
        (SHIPPED[:5000] + bytes(10) + SHIPPED[5010:], "is damaged"),
        (zipped(bytes(30_000_000)), "is damaged"),
        (zipped(b"text"), "is damaged"),
        (edited(gate_bias=np.array([Trap()], object)), "is damaged"),
        (edited(gate_bias=np.zeros(64)), "is damaged"),
        (edited(gate_bias=np.zeros(63, np.int16)), "is damaged"),
        (edited({"observation": 7}), "is damaged"),
        (edited({"format": 2}), "Upgrade Evenkeel"),
        (edited({"weights": {"luck": 1}}), "no weight 'luck'"),
        (edited({"move_inputs": ["luck", *input_names(BSG, "move_inputs")[1:]]}), "input 'luck'"),
        (shipped_network(find_game("barrage")).read_bytes(), "trained for 'barrage', not bsg"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_or_mismatched_file_is_refused_by_name(tmp_path, content, words):
    (tmp_path / "mine.npz").write_bytes(content)
    with pytest.raises(InputError, match=r"mine\.npz") as refusal:
        find_bot(BSG, "mine.npz", tmp_path)
    assert words in str(refusal.value)


def test_a_file_from_before_an_input_was_added_gives_it_no_weight():
    whole = parsed_network(BSG, SHIPPED, "").layers["hidden_weights"]
    older = edited({"observation": input_names(BSG, "observation")[:0:-1]}, hidden_weights=whole[:0:-1])
    read = parsed_network(BSG, older, "").layers["hidden_weights"]
    assert (whole[0].any(), read[0].any()) == (True, False)
    assert np.array_equal(read[1:], whole[1:])


def test_search_uses_a_network_unless_it_is_given_weights(tmp_path):
    (tmp_path / "mine.npz").write_bytes(edited(gate_bias=np.zeros(64, np.int16)))
    usual, own, plain = (
        find_bot(BSG, f"search{end}", tmp_path) for end in ("", "+weights=mine.npz", "+weights=heuristic")
    )
    assert usual.weights == find_bot(BSG, "expert").weights
    assert (own.name, network_in(BSG, own.weights).layers["gate_bias"].any()) == ("search:200+weights=mine.npz", False)
    assert (plain.name, network_in(BSG, plain.weights)) == ("search:200+weights=heuristic", None)
    with pytest.raises(InputError, match="lookahead uses no network"):
        find_bot(BSG, "lookahead+weights=mine.npz", tmp_path)


def test_another_network_of_the_same_name_is_another_study(tmp_path):
    studies = []
    for content in (SHIPPED, edited(gate_bias=np.zeros(64, np.int16))):
        (tmp_path / "mine.npz").write_bytes(content)
        studies.append(resolve(Study("bsg", bots=str(tmp_path / "mine.npz"))))
    assert list(studies[0].differences_from(studies[1])) == ["the bots' weights"]
