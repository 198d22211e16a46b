"""Finds and loads the files in programs/sources/."""

import importlib.util
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from .program import Benchmark, Program

PROGRAMS_DIRECTORY = Path(__file__).resolve().parents[2] / "programs"


def benchmarks() -> list[Benchmark]:
    """Each file in sources/bench/ defines BENCHMARK."""
    return [module.BENCHMARK for module in _load_modules("bench")]


def conformance_cases() -> list[Program]:
    """Each file in sources/conformance/ defines cases()."""
    return [case for module in _load_modules("conformance") for case in module.cases()]


def _load_modules(folder: str) -> Iterator[ModuleType]:
    for path in sorted((PROGRAMS_DIRECTORY / "sources" / folder).glob("*.py")):
        spec = importlib.util.spec_from_file_location(path.stem, path)
        if spec is None or spec.loader is None:
            raise ImportError(f"cannot load {path}")
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        yield module
