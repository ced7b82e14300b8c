"""Times the other commands, each at a usual size and at ten times that or more."""
import shutil
from collections import namedtuple
from functools import partial

from timing import spread, verdict
from workloads import python3

Size = namedtuple("Size", "name events rows seconds shards")
SIZES = (Size("usual", 200, 2000, 1, 200), Size("large", 2000, 5000, 10, 20))
LIMITS = {"rank-large": 2, "train-large": 20}


def kept(bench, name, make):
    """An input that is made once, under another name until it is whole."""
    path, unfinished = bench.folder / name, bench.folder / "unfinished"
    if not path.exists():
        unfinished.unlink(missing_ok=True)
        make(unfinished)
        unfinished.rename(path)
    return path


def home_with_sweep(bench, size):
    home = bench.folder / f"home-{size.name}"
    home.mkdir(exist_ok=True)
    kept(bench, home / "advise.db", lambda path: bench.run(
        [bench.programs / "made_up_sweep", path, size.events, size.rows]))
    return home


def in_new_home(bench, words):
    home = bench.folder / "home-new"
    shutil.rmtree(home, ignore_errors=True)
    return bench.run([bench.advise] + words, home)


def on_sweep(bench, size, words):
    return (f"{size.events:,} events x {size.rows:,} rows",
            partial(bench.run, [bench.advise] + words, home_with_sweep(bench, size)))


def on_recording(bench, size, command, copies):
    recording = kept(bench, f"{size.name}.recording", lambda path: bench.run(
        [bench.advise, "record", "-o", path] + python3(bench, size.seconds)))
    return (f"{size.seconds} s of python3, {recording.stat().st_size / 1e6:.2f} MB",
            partial(bench.run, [bench.advise, command] + [recording] * copies))


def collect(bench, size):
    return (f"1/{size.shards} of the sweep",
            partial(in_new_home, bench, ["collect", "--shard", f"1/{size.shards}"]))


def import_sweep(bench, size):
    home = home_with_sweep(bench, size)
    exported = kept(bench, f"{size.name}.export", lambda path: bench.run(
        [bench.advise, "export", "--data", "-o", path], home))
    return (f"that export, {exported.stat().st_size / 1e6:.1f} MB",
            partial(in_new_home, bench, ["import", exported]))


# Each prepares its input, and returns a description of it and the action to time.
COMMANDS = {
    "collect": collect,
    "train": partial(on_sweep, words=["train", "--no-collect", "--from-scratch",
                                        "--save", "fitted.model"]),
    "rank": partial(on_sweep, words=["rank"]),
    "audit": partial(on_sweep, words=["audit", "--all"]),
    "report": partial(on_recording, command="report", copies=1),
    "diff": partial(on_recording, command="diff", copies=2),
    "export": partial(on_sweep, words=["export", "--data", "-o", "exported.model"]),
    "import": import_sweep,
}


def time_all(bench):
    bench.table(f"Commands, {bench.options.repeats} rounds", "command", "input", "seconds",
                "peak, MB", "target")
    cases = {f"{command}-{size.name}": (prepare, size)
             for command, prepare in COMMANDS.items() for size in SIZES}
    for name in bench.chosen(cases):
        prepare, size = cases[name]
        description, action = prepare(bench, size)
        runs = bench.interleave(name, {"advise": action})["advise"]
        limit = LIMITS.get(name)
        bench.row(name, description, spread([run.seconds for run in runs], digits=2),
                  f"{max(run.megabytes for run in runs):.0f}",
                  f"{limit} s: {verdict([limit - run.seconds for run in runs])}" if limit else "")
