"""Plays studies and stores their games. `__init__.pyi` lists the public names.

from evenkeel.simcore import Study, run

results = run(Study("barrage", games=10_000), out="results/first")
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
