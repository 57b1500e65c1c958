"""A platform's wheel holds the built-in games' kernels, compiled for a baseline that most of its processors meet."""

from pathlib import Path

SHIPPED = Path(__file__).with_name("kernels")
"""Only a wheel from `tools/wheel.py` has this folder. Its files are named and checked as the cache's are."""
_X86_64_V3 = (
    "avx",
    "avx2",
    "bmi",
    "bmi2",
    "cx16",
    "f16c",
    "fma",
    "lzcnt",
    "movbe",
    "popcnt",
    "sahf",
    "sse4.2",
    "xsave",
)

Processor = tuple[str, str, str]
"""This is LLVM's name for the system, its name for the processor, and the features as "+avx,-sve"."""


def baseline_of(processor: Processor) -> Processor:
    system = processor[0]
    return system, "x86-64-v3" if system.startswith("x86_64") else "generic", ""


def meets_baseline(processor: Processor) -> bool:
    system, _, features = processor
    return not system.startswith("x86_64") or all(f"+{feature}" in features.split(",") for feature in _X86_64_V3)
