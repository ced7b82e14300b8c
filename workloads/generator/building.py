"""Packs instances into programs, and builds each in a folder named after its contents."""
import fcntl
import hashlib
import re
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from . import languages

MOST_ERROR_LINES = 12


@dataclass
class Command:
    """How one instance is run."""
    env: tuple
    program: Path  # relative to the folder of the workloads file
    index: int

    @property
    def argv(self):
        return [f"./{self.program}", str(self.index)]


def pack(workloads):
    """Lists of the instances that share a template file, a flavour and flags."""
    programs = defaultdict(dict)
    for workload in workloads:
        for side in workload.sides:
            programs[side.lineage.rpartition("/")[0], side.flavour, side.flags][side] = None
    return [list(instances) for instances in programs.values()]


def report_errors(instances, place, output):
    lines = output.splitlines()
    errors = [line for line in lines if re.search("error|undefined", line, re.I)] or lines
    named = [instance for instance in instances if instance.symbol in output] or instances
    lineages = ", ".join(sorted({instance.lineage for instance in named}))
    print(f"{lineages}: does not build; see {place / 'log'}", *errors[:MOST_ERROR_LINES],
          sep="\n    ", file=sys.stderr)


def compile_in(place, sources, commands):
    """Whether the commands succeed. What they print goes to the file `log`."""
    for name, text in sources.items():
        (place / name).parent.mkdir(parents=True, exist_ok=True)
        (place / name).write_text(text, encoding="utf-8")
    with open(place / "log", "w", encoding="utf-8") as log:
        for command in commands:
            try:
                subprocess.run(command, cwd=place, stdout=log, stderr=log, check=True)
            except FileNotFoundError:
                print(f"error: {command[0]} is not installed", file=log)
                return False
            except subprocess.CalledProcessError:
                return False
    return True


def build_program(instances, folder):
    """The command of each instance, or none if the program does not build."""
    first = instances[0]
    language_name, pathology, _ = first.lineage.split("/")
    language = languages.named(language_name)
    flavour = {**language.FLAVOURS, **language.UNOPTIMIZED}[first.flavour]
    sources = language.sources(instances)
    commands = language.commands(list(flavour), list(first.flags), instances)
    digest = hashlib.sha256(repr((sources, commands)).encode()).hexdigest()[:12]
    relative = Path(language_name, f"{pathology}-{first.flavour}-{digest}")
    place = folder / relative
    place.mkdir(parents=True, exist_ok=True)
    with open(place / "lock", "w", encoding="utf-8") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (place / "built").exists():
            if not compile_in(place, sources, commands):
                report_errors(instances, place, (place / "log").read_text(errors="replace"))
                return {}
            (place / "built").touch()
    return {instance: Command(instance.env, relative / "program", index)
            for index, instance in enumerate(instances)}


def build(workloads, folder, jobs):
    """The command of each instance that could be built."""
    folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(jobs) as pool:
        built = pool.map(lambda instances: build_program(instances, folder), pack(workloads))
        return {instance: command for program in built for instance, command in program.items()}
