"""Runs each workload for a moment, to find the templates that need repair."""
import hashlib
import json
import os
import resource
import subprocess

from .templates import Failure

SECONDS = 0.002
TIMEOUT_SECONDS = 10
SLOWEST_SETUP = 0.15  # seconds of CPU time
SLOWEST_STEP = 0.02
LEAST_GAIN = 1.15
TRIES = 4  # another process can spoil so short a run


def children_cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(command, folder):
    """The seconds that the set-up and one step took."""
    env = {**os.environ, "ADVISE_SECONDS": str(SECONDS),
           **dict(word.split("=", 1) for word in command.env)}
    start = children_cpu_seconds()
    try:
        done = subprocess.run(command.argv, cwd=folder, env=env, stdin=subprocess.DEVNULL,
                              capture_output=True, timeout=TIMEOUT_SECONDS, check=True)
        seconds, units = map(float, done.stdout.splitlines()[-1].split())
        return max(0, children_cpu_seconds() - start - seconds), seconds / units
    except subprocess.SubprocessError as failure:
        raise Failure(failure) from None
    except (IndexError, ValueError, ZeroDivisionError):
        raise Failure(f"{' '.join(command.argv)} did not end with SECONDS UNITS") from None


def best_times(command, folder, tries):
    """The least times of so many runs. Runs are kept beside the program, and not made again."""
    key = hashlib.sha256(repr((command.env, command.index)).encode()).hexdigest()[:12]
    kept = folder / command.program.with_name(f"times-{key}.json")
    runs = json.loads(kept.read_text()) if kept.exists() else []
    while len(runs) < tries:
        runs.append(run(command, folder))
        kept.write_text(json.dumps(runs))
    return [min(times) for times in zip(*runs)]


def complaints(workload, commands, folder, tries):
    setups, steps = zip(*(best_times(commands[side], folder, tries) for side in workload.sides))
    found = []
    if max(setups) > SLOWEST_SETUP:
        found.append(f"set-up takes {max(setups) * 1e3:.0f} ms")
    if max(steps) > SLOWEST_STEP:
        found.append(f"a step takes {max(steps) * 1e3:.0f} ms")
    if workload.before and steps[0] < LEAST_GAIN * steps[1]:
        found.append(f"gains {steps[0] / steps[1]:.2f}x")
    return found


def check(workloads, commands, folder):
    """Prints what is amiss. Returns whether every workload ran."""
    all_ran = True
    for workload in workloads:
        try:
            found = (complaints(workload, commands, folder, 1)
                     and complaints(workload, commands, folder, TRIES))
        except Failure as failure:
            found, all_ran = [f"fails: {failure}"], False
        if found:
            print(f"{workload.name} ({workload.sides[0].flavour}): {'; '.join(found)}", flush=True)
    return all_ran
