"""Stops `pip install` at once on a system that cannot run Evenkeel. All the settings are in pyproject.toml."""

import runpy
from pathlib import Path

from setuptools import setup

runpy.run_path(str(Path(__file__).with_name("bootstrap.py")))["check_system"]()
setup()
