"""Every card's text has a test."""

import importlib
import pkgutil
from pathlib import Path

from .tables import PRINTED


def test_every_effect_and_red_effect_is_covered() -> None:
    names = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
    modules = [importlib.import_module(f".{name}", __package__) for name in names if name.startswith("test_")]
    tests = [test for module in modules for name, test in vars(module).items() if name.startswith("test_")]
    texts = {
        (key, field) for key, card in PRINTED.items() for field in ("effect", "red_effect") if getattr(card, field, "")
    }
    assert {text for test in tests for text in getattr(test, "covers", ())} == texts
