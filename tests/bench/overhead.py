"""What watching a program costs: advise beside the bare program, perf and Cachegrind."""
import time
from collections import namedtuple
from functools import partial

from timing import spread, verdict
from workloads import WORKLOADS

# Seconds: to the finished report; of the program itself; before it started and after it ended.
Timing = namedtuple("Timing", "total own around")
PERF = "perf record -g"
CACHEGRIND = ["valgrind", "--tool=cachegrind", "--cache-sim=yes", "--branch-sim=yes",
              "--trace-children=yes", "--cachegrind-out-file=cachegrind.out"]


def watchers(bench):
    """For each, the words before the program, and the commands that then make the report."""
    tools = {"bare": ([], []),
             PERF: (["perf", "record", "-g", "-o", "perf.data", "--"],
                    [["perf", "report", "--stdio", "-i", "perf.data"]])}
    builds = {"advise": bench.advise, "other": bench.options.against}
    for name, advise in builds.items():
        if advise:
            tools[name] = ([advise, "--"], [])
        if advise and bench.options.timer:
            tools[f"{name}, timer"] = ([advise, "--access", "timer", "--"], [])
    return tools


def time_whole(bench, watcher, command):
    prefix, afterwards = watcher
    return sum(bench.run(step).seconds for step in [prefix + command] + afterwards)


def time_parts(bench, watcher, command):
    total = time_whole(bench, watcher, [bench.programs / "stopwatch", "own-time"] + command)
    started, ended = map(float, bench.read("own-time").split())
    return Timing(total, ended - started, total - (ended - started))


def warm_up(bench):
    for watcher in watchers(bench).values():
        time_whole(bench, watcher, ["true"])


def after_pause(action):
    """The kernel switches its perf hooks off after a second, and takes a while to restore them."""
    time.sleep(1.2)
    return action()


def startup(bench):
    """Back to back, advise is so quick that it can have many more rounds. perf is left out there,
    since it takes a second."""
    bench.table("`true`", "start", "watcher", "rounds", "added, ms", "20 ms or less")
    for name in bench.chosen(["back-to-back", "after-a-pause"]):
        warm_up(bench)
        actions = {tool: partial(time_whole, bench, watcher, ["true"])
                   for tool, watcher in watchers(bench).items()}
        repeats = bench.options.repeats
        if name == "back-to-back":
            del actions[PERF]
            repeats *= 10
        else:
            actions["advise"] = partial(after_pause, actions["advise"])
        times = bench.interleave(name, actions, repeats)
        for tool in list(times)[1:]:
            added = [total - bare for total, bare in zip(times[tool], times["bare"])]
            bench.row(name, tool, repeats, spread(added, 1000),
                      "" if tool == PERF else verdict([0.02 - each for each in added]))


def excess(times, tool, part):
    """For each round, by what share `part` is longer than in the bare run of that round."""
    return [getattr(watched, part) / getattr(bare, part) - 1
            for watched, bare in zip(times[tool], times["bare"])]


def judge(times, tool, part, limit):
    """The target is at most `limit`, and at most half of perf's figure."""
    return verdict([min(limit, perfs / 2) - ours for ours, perfs
                    in zip(excess(times, tool, part), excess(times, PERF, part))])


def compare(bench, seconds, most_added):
    bench.table(f"Runs of about {seconds} s, {bench.options.repeats} rounds", "program", "watcher",
                "slowdown, %", "target", "before and after, ms", "added, %", "target")
    for name in bench.chosen(WORKLOADS):
        command = WORKLOADS[name](bench, seconds)
        if bench.heading:
            warm_up(bench)
        times = bench.interleave(name, {tool: partial(time_parts, bench, watcher, command)
                                        for tool, watcher in watchers(bench).items()})
        label = f"{name}, {spread([each.own for each in times['bare']], digits=2)} s"
        for tool in list(times)[1:]:
            bench.row(label, tool, spread(excess(times, tool, "own"), 100),
                      "" if tool == PERF else judge(times, tool, "own", 0.015),
                      spread([each.around for each in times[tool]], 1000, 0),
                      spread(excess(times, tool, "total"), 100),
                      "" if tool == PERF else judge(times, tool, "total", most_added))
            label = ""


def short(bench):
    compare(bench, 1, float("inf"))


def long(bench):
    compare(bench, 5, 0.03)


def cachegrind(bench):
    """Cachegrind is so slow that it runs once. `steady` would never get time to itself, and the
    processes would take a quarter of an hour, so there are fewer of them."""
    bench.table(f"Against one run of Cachegrind, {bench.options.repeats} rounds of advise",
                "program", "bare, s", "Cachegrind adds, s", "advise adds, ms", "100x less")
    tools = watchers(bench)
    for name in bench.chosen(name for name in WORKLOADS if name != "steady"):
        command = WORKLOADS[name](bench, 0.05 if name == "processes" else 1)
        times = bench.interleave(name, {tool: partial(time_whole, bench, tools[tool], command)
                                        for tool in ("bare", "advise")})
        theirs = bench.run(CACHEGRIND + command).seconds - max(times["bare"])
        ours = [total - bare for total, bare in zip(times["advise"], times["bare"])]
        bench.row(name, spread(times["bare"], digits=2), f"{theirs:.1f}", spread(ours, 1000, 0),
                  verdict([theirs / 100 - each for each in ours]))
