from importlib import import_module
from types import ModuleType

import pytest


@pytest.mark.parametrize("package", ["simcore", "analysis", "reports"])
def test_every_public_name_is_there_and_is_no_module(package):
    module = import_module(f"evenkeel.{package}")
    for _ in range(2):  # importing one name must not hide another
        assert not [name for name in module.__all__ if isinstance(getattr(module, name), ModuleType)]
