"""Stops `pip install` at once on a system that cannot run Evenkeel, and tags a wheel that holds compiled kernels."""

import runpy
from pathlib import Path

from setuptools import Distribution, setup


class Compiled(Distribution):
    def has_ext_modules(self) -> bool:
        return Path(__file__).with_name("simcore").joinpath("jit", "kernels").is_dir()


runpy.run_path(str(Path(__file__).with_name("bootstrap.py")))["check_system"]()
setup(distclass=Compiled)
