"""The evaluation's cases: the programs under tests/programs and the commands listed there."""
import configparser
import fnmatch
import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent.parent / "programs"
COMMANDS = PROGRAMS / "commands.ini"
SETS = ("core", "faults", "special", "healthy", "fresh")
SUFFIXES = (".c", ".cpp", ".f90", ".rs", ".go")
DECLARATION = re.compile(r"^(?: \*|//|!) ([a-z-]+): (.+)$", re.M)
OUTSIDE_BUILDS = {".c": "gcc -O2 -fopenmp", ".cpp": "g++ -O2 -fopenmp", ".rs": "rustc -O",
                  ".f90": "gfortran -O2 -fopenmp", ".go": "go build"}
GUILTY = re.compile(r"(/\*|//|!) guilty\b")


class Failure(Exception):
    """A problem that is shown to the user as one message."""


@dataclass
class Fault:
    pathology: str
    functions: list  # shell patterns; empty where any function will do


@dataclass
class Case:
    name: str
    set: str
    faults: list  # empty for a healthy case, which has no twin
    declared: dict
    source: Path = None  # None for a command
    guilty_lines: list = field(default_factory=list)

    @property
    def variants(self):
        return ("plain", "twin") if self.faults else ("plain",)

    def words(self, key):
        return shlex.split(self.declared.get(key, ""))

    def file_name(self, variant):
        return self.name + ("-fixed" if variant == "twin" else "")


def parse_faults(texts):
    """Each text is 'none', 'PATHOLOGY' or 'PATHOLOGY in FUNCTION [or FUNCTION]...'."""
    parts = [text.partition(" in ") for text in texts if text != "none"]
    return [Fault(name, places.split(" or ") if places else []) for name, _, places in parts]


def guilty_lines(text):
    return [n for n, line in enumerate(text.splitlines(), 1) if GUILTY.search(line)]


def read_program(source):
    text = source.read_text()
    header = DECLARATION.findall(text.partition("\n\n")[0])
    declared = dict(header)
    faults = parse_faults(value for key, value in header if key == "fault")
    guilty = guilty_lines(text)
    for key in ("fault", "build") + (("twin-size",) if faults else ()):
        if key not in declared:
            raise Failure(f"{source}: add '{key}:' to its header comment")
    if faults and not guilty:
        raise Failure(f"{source}: mark the line at fault with a 'guilty' comment")
    return Case(source.stem, source.parent.name, faults, declared, source, guilty)


def read_commands():
    """Returns the commands as cases, and the shell command that prints each input file."""
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(COMMANDS)
    inputs = dict(parser["inputs"])
    return [Case(name, "commands", parse_faults([parser[name]["fault"]]), dict(parser[name]))
            for name in parser.sections() if name != "inputs"], inputs


def read_outside(folder):
    """The compiled programs of any folder. Each has its fault when given the argument `bad`."""
    if not folder.is_dir():
        raise Failure(f"{folder} is not a folder")
    return [Case(source.name.replace(".", "-"), "outside", [Fault("unknown", [])],
                 {"build": OUTSIDE_BUILDS[source.suffix], "arguments": "bad"}, source,
                 guilty_lines(source.read_text(errors="replace")))
            for source in sorted(folder.resolve().iterdir()) if source.suffix in OUTSIDE_BUILDS]


def read_own():
    return [read_program(source) for folder in SETS
            for source in sorted((PROGRAMS / folder).glob("*"))
            if source.suffix in SUFFIXES] + read_commands()[0]


def select(patterns, outside=None):
    """The cases whose name, set or pathology matches a shell pattern; all for no pattern."""
    cases = read_outside(outside) if outside else read_own()
    names = [case.name for case in cases]
    for name in names:
        if names.count(name) > 1:
            raise Failure(f"two cases are named {name}; rename one")

    def matches(case, pattern):
        return fnmatch.filter([case.name, case.set] + [f.pathology for f in case.faults], pattern)

    for pattern in patterns:
        if not any(matches(case, pattern) for case in cases):
            raise Failure(f"no program, set or pathology matches '{pattern}'; try the list step")
    return [case for case in cases if not patterns or any(matches(case, p) for p in patterns)]
