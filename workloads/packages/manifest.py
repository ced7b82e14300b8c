"""Reads the manifest: the packages, their jobs, and the switches that put a fault in."""
import configparser
import re
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
SETS = {"training": 0.32, "held-out": 1.0}  # the seconds that `before` should take
ALTERNATIVES = re.compile(r"<<(.*?)::(.*?)>>")
JOB_PREFIX = "run."


class Failure(Exception):
    """A problem that is shown to the user as one message."""


@dataclass
class Side:
    build: str
    command: str  # still with its placeholders


@dataclass
class Workload:
    name: str
    fault: str  # None for a plain run
    sides: dict  # "before", unless it is a plain run, and "after"
    seconds: float


@dataclass
class Package:
    name: str
    set: str
    declared: dict
    workloads: list = field(default_factory=list)

    @property
    def language(self):
        return self.declared["language"]

    def words(self, key):
        return self.declared.get(key, "").split()


def read_ini(path):
    parser = configparser.ConfigParser(interpolation=None, delimiters="=")
    parser.read_string(path.read_text(), str(path))
    return {name: dict(parser[name]) for name in parser.sections()}


BUILDS = read_ini(HERE / "manifest/builds.ini")
SWITCHES = read_ini(HERE / "manifest/switches.ini")


def make_workload(package, job, word, command):
    """`word` is a switch, `plain`, or the pathology that the command's <<slow::fast>> shows."""
    name = f"{package.name}-{job}-{word}"
    slow, fast = (ALTERNATIVES.sub(group, command) for group in (r"\1", r"\2"))
    seconds = float(package.declared.get("seconds", SETS[package.set]))
    if word == "plain":
        return Workload(name, None, {"after": Side("optimized", fast)}, seconds)
    if switch := SWITCHES.get(word):
        sides = {side: Side(switch.get(f"{side}-build", "optimized"),
                            f"{switch.get(side, '')} {fast}".strip())
                 for side in ("before", "after")}
        return Workload(name, switch["fault"], sides, seconds)
    if slow == fast:
        raise Failure(f"{name}: '{word}' is no switch, and the command has no <<slow::fast>>")
    sides = {"before": Side("optimized", slow), "after": Side("optimized", fast)}
    return Workload(name, word, sides, seconds)


def read_package(name, set_name, declared):
    package = Package(name, set_name, declared)
    for key, value in declared.items():
        if key.startswith(JOB_PREFIX):
            words, _, command = " ".join(value.split()).partition(": ")
            package.workloads += [make_workload(package, key[len(JOB_PREFIX):], word, command)
                                  for word in words.split()]
    return package


def read_packages():
    return [read_package(name, set_name, declared) for set_name in SETS
            for name, declared in read_ini(HERE / f"manifest/{set_name}.ini").items()]
