"""Runs and times commands, and prints Markdown tables of medians with their ranges."""
import fnmatch
import itertools
import json
import math
import os
import shlex
import shutil
import statistics
import subprocess
import time
from collections import namedtuple

Run = namedtuple("Run", "started ended seconds megabytes cpu_seconds")


class Failure(Exception):
    pass


def spread(values, scale=1, digits=1):
    """The median, and the range if there is one."""
    low, middle, high = (f"{pick(values) * scale:,.{digits}f}"
                         for pick in (min, statistics.median, max))
    return f"{middle} ({low} to {high})" if len(values) > 1 else middle


def verdict(margins):
    """Judges a target by one margin a round, which is negative where the round missed it."""
    word = "met" if statistics.median(margins) >= 0 else "MISSED"
    return word + (", within noise" if min(margins) < 0 <= max(margins) else "")


def interval(values):
    """The Hodges-Lehmann centre between the ends of Wilcoxon's 95% interval, which a few disturbed
    rounds do not move far. Fewer than six values bound nothing."""
    means = sorted((a + b) / 2 for a, b in itertools.combinations_with_replacement(values, 2))
    ways = [1] + [0] * len(means)  # of signing the ranks, for each sum of the positive ones
    for rank in range(1, len(values) + 1):
        ways = [count + (ways[total - rank] if total >= rank else 0)
                for total, count in enumerate(ways)]
    outside = sum(40 * count <= 2 ** len(values) for count in itertools.accumulate(ways))
    low, high = (means[outside - 1], means[-outside]) if outside else (-math.inf, math.inf)
    return low, statistics.median(means), high


def decide(margins):
    """Judges a target by the interval of its margins, which are negative where it was missed."""
    low, _, high = interval(margins)
    return "met" if low >= 0 else "MISSED" if high < 0 else "undecided"


class Bench:
    """The options, the programs, and the folder in which everything runs."""

    def __init__(self, options):
        self.options = options
        self.advise = options.build.resolve() / "advise"
        self.programs = options.build.resolve() / "bench" / "bin"
        if not (self.advise.exists() and self.programs.exists()):
            raise Failure(f"the programs are not in {options.build}; run make bench-programs")
        self.folder = (options.folder or options.build / "bench").resolve()
        self.folder.mkdir(parents=True, exist_ok=True)
        # The data folder stays empty, so the shipped model serves. perf keeps its cache in HOME.
        self.environment = {"PATH": os.defpath, "LC_ALL": "C", "HOME": str(self.folder),
                            "ADVISE_HOME": str(self.folder / "empty-home")}
        self.heading = self.title = None
        self.rows_printed = 0

    def chosen(self, names):
        patterns = self.options.only or ["*"]
        return [name for name in names if any(fnmatch.fnmatch(name, p) for p in patterns)]

    def run(self, command, home=None):
        """Leaves the output in the files `out` and `err`. Any status but 0 is a failure."""
        command = [str(word) for word in command]
        if not shutil.which(command[0], path=os.defpath):
            raise Failure(f"{command[0]} is missing; run make deps")
        environment = dict(self.environment, **({"ADVISE_HOME": str(home)} if home else {}))
        with open(self.folder / "out", "wb") as out, open(self.folder / "err", "wb") as err:
            started = time.monotonic()
            process = subprocess.Popen(command, cwd=self.folder, env=environment,
                                       stdin=subprocess.DEVNULL, stdout=out, stderr=err)
            _, status, usage = os.wait4(process.pid, 0)
            ended = time.monotonic()
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise Failure(f"{shlex.join(command)} ended with status {process.returncode}\n"
                          + self.read("err")[-2000:])
        return Run(started, ended, ended - started, usage.ru_maxrss * 1024 / 1e6,
                   usage.ru_utime + usage.ru_stime)

    def read(self, name):
        return (self.folder / name).read_text(errors="replace")

    def interleave(self, name, actions, repeats=None, seconds=None):
        """Does each action once a round, each round starting with another. Returns their results
        by key, and appends them to figures.jsonl. With `seconds`, it takes the rounds that fit."""
        keys = list(actions)
        results = {key: [] for key in keys}
        started = time.monotonic()
        for number in itertools.count() if seconds else range(repeats or self.options.repeats):
            if seconds and number and (time.monotonic() - started) * (1 + 1 / number) > seconds:
                break
            first = number % len(keys)
            for key in keys[first:] + keys[:first]:
                results[key].append(actions[key]())
        with open(self.folder / "figures.jsonl", "a") as log:
            print(json.dumps({"table": self.title, "row": name, "results": results}), file=log)
        return results

    def table(self, title, *columns):
        self.title = title
        self.heading = f"\n## {title}\n\n| {' | '.join(columns)} |\n|{' --- |' * len(columns)}"

    def row(self, *cells):
        if self.heading:
            print(self.heading)
        self.heading = None
        self.rows_printed += 1
        print(f"| {' | '.join(map(str, cells))} |", flush=True)
