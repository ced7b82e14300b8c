"""The two ends: whether a very short run gives its finding, and what a very long one takes."""
import json
import re
import statistics
from pathlib import Path

from timing import verdict
from workloads import WORKLOADS

EXAMPLES = Path(__file__).resolve().parent.parent / "programs" / "core"


def size_for(bench, program, usual, seconds):
    """Two steps of proportion, since some of a program's time does not grow with its size.
    A run that took longer than its CPU time, as on a busy machine, counts as that time."""
    size = max(usual // 4, 1)
    for _ in range(2):
        run = bench.run([program, size])
        size = max(round(size * seconds / min(run.seconds, run.cpu_seconds)), 1)
    return size


def finding(bench):
    """Runs the evaluation's core programs in C, each cut down to about 0.2 s."""
    bench.table("A finding from 0.2 s", "program", "fault", "seconds", "runs that found it")
    sources = {source.stem: source for source in sorted(EXAMPLES.glob("*.c"))}
    for name in bench.chosen(sources):
        text, program = sources[name].read_text(), bench.folder / name
        fault = re.search(r"fault: (\S+)", text)[1]
        bench.run(["gcc", "-O2", "-g", "-D_GNU_SOURCE", "-pthread", sources[name], "-o", program])
        size = size_for(bench, program, int(re.search(r"argv, (\d+)\)", text)[1]), 0.2)

        def advise():
            bench.run([bench.advise, "-o", "advice.json", program, size])
            advice = json.loads(bench.read("advice.json"))
            return advice["seconds"], any(f["pathology"] == fault for f in advice["findings"])

        seconds, found = zip(*bench.interleave(name, {"advise": advise})["advise"])
        bench.row(name, fault, f"{statistics.median(seconds):.2f}", f"{sum(found)} of {len(found)}")


def memory(bench):
    """Each program is started again and again until the time is up. The peak is that of the
    largest process, so it is no less than the program's or this script's."""
    bench.table("Memory of one long `advise record`, and of its report", "program", "run, s",
                "peak, MB", "64 MB or less", "recording, MB", "10 MB or less")
    for name in bench.chosen(["python3", "200-threads", "processes"]):
        loop = ["sh", "-c", 'timeout "$0" sh -c \'while "$@"; do :; done\' sh "$@"; [ $? = 124 ]',
                bench.options.seconds] + WORKLOADS[name](bench, 5)
        record = bench.run([bench.advise, "record", "-o", "long.recording", "--"] + loop)
        report = bench.run([bench.advise, "report", "long.recording"])
        peak = max(record.megabytes, report.megabytes)
        size = (bench.folder / "long.recording").stat().st_size / 1e6
        bench.row(name, f"{record.seconds:.0f}", f"{peak:.0f}", verdict([64 - peak]),
                  f"{size:.2f}", verdict([10 - size]))
