"""One module for each language. workloads/README.md says what a module defines."""
import importlib
from pathlib import Path

from ..templates import Failure

HERE = Path(__file__).resolve().parent


def named(name):
    if not (HERE / f"{name}.py").exists():
        raise Failure(f"there are templates in {name}, but no {HERE / name}.py")
    return importlib.import_module(f"{__name__}.{name}")


def driver(name):
    """The text of a file in workloads/drivers."""
    return (HERE.parent.parent / "drivers" / name).read_text(encoding="utf-8")
