"""The counted sweep against a loop with one `perf stat` run for each event group and kernel."""
import json
import statistics

from timing import spread, verdict

SHARDS = {"real": 16, "simulated": 200}
STAND_INS = ["task-clock", "page-faults", "minor-faults", "major-faults", "context-switches"]


def one_round(bench, kind):
    """perf cannot open simulated events. For those it counts a group of software events once for
    each kernel, and that time is multiplied by the number of groups."""
    simulated = kind == "simulated"
    parts = bench.programs / "sweep_parts"
    bench.run([f"{parts}-simulated" if simulated else parts, "count", SHARDS[kind]])
    swept = json.loads(bench.read("out"))
    groups, kernels = swept["groups"], swept["kernels"]
    loop = sum(bench.run(["perf", "stat", "-e", ",".join(group), parts, "run"] + kernel).seconds
               for kernel in kernels for group in ([STAND_INS] if simulated else groups))
    return len(groups), len(kernels), swept["seconds"], loop * (len(groups) if simulated else 1)


def race(bench):
    bench.table(f"The sweep against a `perf stat` loop, {bench.options.repeats} rounds", "events",
                "groups", "kernels", "sweep, s", "loop, s", "times faster", "10x")
    for kind in bench.chosen(SHARDS):
        rounds = bench.interleave(kind, {"both": lambda: one_round(bench, kind)})["both"]
        groups, kernels, sweeps, loops = zip(*rounds)
        ratios = [loop / sweep for loop, sweep in zip(loops, sweeps)]
        bench.row(kind, statistics.median_low(groups), statistics.median_low(kernels),
                  spread(sweeps, digits=2), spread(loops, digits=2), spread(ratios),
                  verdict([ratio - 10 for ratio in ratios]))
