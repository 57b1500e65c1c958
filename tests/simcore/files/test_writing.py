"""Evenkeel replaces or deletes only a file that it wrote and that nobody has changed since."""

import io
import os
import shutil
import tomllib
from pathlib import Path

import pytest
from PIL import Image

from evenkeel.simcore import EvenkeelError, InputError
from evenkeel.simcore.files import atomic_write as drafts
from evenkeel.simcore.files.writing import discard_file, move_file, write_file

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs links, pipes and modes")


def picture():
    Image.new("RGB", (3, 2)).save(content := io.BytesIO(), "png")
    return content.getvalue()


EDITS = {
    "at the start": lambda content: b"x" + content,
    "at the end": lambda content: content + b"x",
    "within": lambda content: content[:5] + b"x" + content[6:],
    "cut short": lambda content: content[:-1],
}


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
@pytest.mark.parametrize(("content", "is_markup"), [("a = 'Łódź'\n", False), ("<p>a</p>", True), (picture(), False)])
def test_only_an_untouched_file_is_replaced_moved_or_deleted(tmp_path, content, is_markup, edit):
    for _ in range(2):
        path = write_file(tmp_path / "file", content, False, is_markup=is_markup)
    path.write_bytes(edited := edit(path.read_bytes()))
    for attempt in (lambda: write_file(path, "new", False), lambda: move_file(path, tmp_path / "old", False)):
        with pytest.raises(InputError, match=r"file exists.*`force=True`"):
            attempt()
    discard_file(path)
    assert path.read_bytes() == edited
    discard_file(write_file(path, "new", True))
    assert list(tmp_path.iterdir()) == []


def test_a_copy_of_a_folder_is_still_ours_and_holds_nothing_more(tmp_path):
    write_file(tmp_path / "first" / "a.toml", "a = 1\n", False)
    copy = shutil.copytree(tmp_path / "first", tmp_path / "copy", copy_function=shutil.copyfile)
    assert tomllib.loads(write_file(copy / "a.toml", "a = 2\n", False).read_text()) == {"a": 2}
    assert list(copy.iterdir()) == [copy / "a.toml"]


def test_a_sealed_picture_is_valid(tmp_path):
    with Image.open(write_file(tmp_path / "a.png", picture(), False)) as image:
        image.verify()
        assert image.size == (3, 2)


@posix_only
def test_a_link_stays_a_link_and_a_pipe_is_refused(tmp_path):
    (link := tmp_path / "link").symlink_to(write_file(tmp_path / "file", "old", False))
    assert write_file(link, "new", False).is_symlink()
    assert (tmp_path / "file").read_text().startswith("new")
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="Name a file"):
        write_file(tmp_path / "pipe", "new", True)


@pytest.mark.parametrize("refusals", [3, 99])
def test_a_reader_that_holds_the_file_open_on_windows_is_waited_for(tmp_path, monkeypatch, refusals):
    path, replace, waits = write_file(tmp_path / "file", "old", False), Path.replace, []

    def replace_as_on_windows(draft, path):
        if len(waits) < refusals:
            raise PermissionError(13, "Access is denied")
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", replace_as_on_windows)
    monkeypatch.setattr(drafts.time, "sleep", waits.append)
    if refusals < len(drafts.RETRY_SECONDS):
        assert write_file(path, "new", False).read_text().startswith("new")
    else:
        with pytest.raises(EvenkeelError, match=r"Cannot write .*file: Access is denied"):
            write_file(path, "new", False)
        assert path.read_text().startswith("old")
    assert list(tmp_path.iterdir()) == [path]


def test_a_file_is_drafted_in_its_own_folder_whose_access_it_takes_on_windows(tmp_path, monkeypatch):
    moved, replace = [], Path.replace
    monkeypatch.setattr(Path, "replace", lambda draft, path: moved.append(draft.parent) or replace(draft, path))
    (tmp_path / "usual").touch()
    assert write_file(tmp_path / "file", "a", False).stat().st_mode == (tmp_path / "usual").stat().st_mode
    assert moved == [tmp_path]
