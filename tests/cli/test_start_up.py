"""What a short run must not spend its time on."""

import subprocess
import sys

import pytest

SCRIPT = """
import sys
from evenkeel.cli import main
main(standalone_mode=False)
print("Imported:", *(name for name in ("pandas", "matplotlib", "numba.np.arraymath") if name in sys.modules))
"""


@pytest.mark.slow
@pytest.mark.parametrize("game", ["barrage", "bsg"])
def test_a_warm_run_imports_nothing_heavy_that_it_does_not_use(game, tmp_path, request):
    request.getfixturevalue(f"{game}_results")  # which leaves the kernel in the cache
    command = [sys.executable, "-c", SCRIPT, "run", game, "--games", "20", "--no-report", "--out", tmp_path]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()[-1] == "Imported:"
