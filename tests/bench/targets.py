"""The hard cases, each against its target. Runs alternate, and only those of one round are compared."""
import os
from collections import namedtuple
from functools import partial

from overhead import PERF, excess, time_parts
from timing import Failure, decide, interval
from workloads import load, processes

# `measure` gives our figure for each round, and the limit for each; `seconds` is its share of time.
Case = namedtuple("Case", "words unit seconds measure")
UNITS = {"%": (100, 1), "ms": (1000, 3)}
CPUS = len(os.sched_getaffinity(0))
# The options spare perf a second after the run, and change nothing during it.
PERF_RECORD = ["perf", "record", "-g", "--no-bpf-event", "--no-buildid", "-o", "perf.data", "--"]


def race(bench, name, seconds, time_one, watchers):
    actions = {tool: partial(time_one, prefix) for tool, prefix in {"bare": [], **watchers}.items()}
    return bench.interleave(name, actions, seconds=seconds)


def slowdowns(bench, name, seconds, command, watchers):
    times = race(bench, name, seconds, lambda prefix: time_parts(bench, (prefix, []), command),
                 watchers)
    return {tool: excess(times, tool, "own") for tool in watchers}


def printed(bench, name, seconds, command, watcher):
    """The largest number that the program's threads print, bare and watched."""
    def run(prefix):
        bench.run(prefix + command)
        return max(map(float, bench.read("out").split()))
    return race(bench, name, seconds, run, {"advise": watcher})


def slowdown(command, watcher, limit):
    def measure(bench, name, seconds):
        watchers = {"advise": watcher(bench)}
        ours = slowdowns(bench, name, seconds, command(bench), watchers)["advise"]
        return ours, [limit] * len(ours)
    return measure


def with_cache_loss(bench, name, seconds):
    times = printed(bench, name, seconds, [bench.programs / "load", "cached", 5000 * CPUS, CPUS],
                    [bench.advise, "--"])
    ours = [watched / bare - 1 for watched, bare in zip(times["advise"], times["bare"])]
    return ours, [0.015] * len(ours)


def beside_perf(bench, name, seconds):
    slowed = slowdowns(bench, name, seconds, processes(bench, 1),
                       {"advise": [bench.advise, "--"], PERF: PERF_RECORD})
    return slowed["advise"], [each / 2 for each in slowed[PERF]]


def with_counters(bench, name, seconds):
    watchers = {"advise": [bench.programs / "with_counters"]}
    bench.run(watchers["advise"] + load("steady")(bench, 1))
    if bench.read("err").split()[-1] != "40":
        raise Failure("not all of the 40 counters count:\n" + bench.read("err"))
    ours = slowdowns(bench, name, seconds, load("steady")(bench, 5), watchers)["advise"]
    return ours, [0.02] * len(ours)


def thread_start(bench, name, seconds):
    """Nothing is opened for each CPU of such a host, so they need only be listed."""
    online = bench.folder / "large-host" / "devices" / "system" / "cpu" / "online"
    online.parent.mkdir(parents=True, exist_ok=True)
    online.write_text("0-191\n")
    watcher = ["env", f"SYSFS_PATH={online.parents[3]}", bench.programs / "with_counters"]
    ours = printed(bench, name, seconds, [bench.programs / "load", "starts", 5000], watcher)["advise"]
    return ours, [0.0002] * len(ours)


CASES = {
    "no-idle-core": Case("5 s with no idle core", "%", 75, slowdown(
        lambda bench: [bench.programs / "load", "steady", 5000 * CPUS, CPUS],
        lambda bench: [bench.advise, "--"], 0.015)),
    "no-idle-core-cached": Case("the same, with lost cache lines", "%", 75, with_cache_loss),
    "processes-without-perf": Case("4,000 short processes where perf is denied", "%", 100, slowdown(
        lambda bench: processes(bench, 2), lambda bench: [bench.advise, "--access", "timer"], 0.3)),
    "processes-with-perf": Case("2,000 short processes with perf; the target is half of perf's",
                                "%", 110, beside_perf),
    "counters": Case("5 s with 40 counters, software events standing in", "%", 75, with_counters),
    "thread-start": Case("starting and joining a thread, with those events on a 192-CPU host",
                         "ms", 10, thread_start),
}


def show(values, unit):
    scale, digits = UNITS[unit]
    low, middle, high = (f"{each * scale:.{digits}f}" for each in interval(values))
    if min(values) == max(values):
        return f"{values[0] * scale:g} {unit}"
    return f"{middle} {unit} ({low} to {high})"


def table(bench):
    bench.table("Overhead, with 95% intervals", "case", "rounds", "measured", "target", "result")
    for name in bench.chosen(CASES):
        case = CASES[name]
        ours, limits = case.measure(bench, name, case.seconds * bench.options.patience)
        bench.row(case.words, len(ours), show(ours, case.unit), show(limits, case.unit),
                  decide([limit - each for each, limit in zip(ours, limits)]))
