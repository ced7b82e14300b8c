"""Finds the amount of work at which a command takes a given time."""
import os
import re
import resource
import shlex
import subprocess
import time

from debian import ENVIRONMENT
from manifest import Failure

TIME_LIMIT = 60
TOLERANCE = 1.2
MOST_TRIALS = 24
ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")


def split_command(line):
    """Returns the leading VAR=value words as a dictionary, and the other words."""
    words, variables = shlex.split(line), {}
    while ASSIGNMENT.match(words[0]):
        name, _, value = words.pop(0).partition("=")
        variables[name] = value
    return variables, words


def children_cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_command(line, stdin, folder, clock, prefix=()):
    """Runs a workload's command line once, behind the words of `prefix`."""
    variables, words = split_command(line)
    if prefix and variables:  # they are for the program alone, not for what watches it
        words = ["env", *(f"{name}={text}" for name, text in variables.items()), *words]
        variables = {}
    words = [*prefix, *words]
    with open(stdin or os.devnull, "rb") as source:
        start = clock()
        try:
            done = subprocess.run(words, cwd=folder, env=ENVIRONMENT | variables, stdin=source,
                                  stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                                  timeout=TIME_LIMIT)
        except subprocess.TimeoutExpired:
            raise Failure(f"{line} ran for over {TIME_LIMIT} s") from None
        except FileNotFoundError:
            raise Failure(f"{words[0]} is not installed") from None
        seconds = clock() - start
    if done.returncode:
        raise Failure(f"{line} ended with status {done.returncode}\n"
                      + done.stderr.decode(errors="replace")[-1000:])
    return seconds


def clock_for(fault):
    """CPU time is steadier on a busy machine, but misses a fault that waits."""
    if fault in ("sync-io", "context-switches"):
        return time.perf_counter
    busy_cpus = 2 if fault in ("true-sharing", "oversubscription") else 1
    return lambda: children_cpu_seconds() / busy_cpus


def find_size(seconds_at, target, size=1):
    """Returns a size that takes about `target` seconds, and what it took."""
    tried = {}
    while size not in tried and len(tried) < MOST_TRIALS:
        tried[size] = max(seconds_at(size), 1e-3)
        ratio = target / tried[size]
        if 1 / TOLERANCE <= ratio <= TOLERANCE:
            break
        # Far from the target, step as if time grew with the square of the size, which it may.
        step = ratio ** 0.5 if ratio > 4 else ratio
        size = max(1, round(size * step), size + 1 if ratio > 1.5 else 0)
    return min(tried.items(), key=lambda item: max(item[1] / target, target / item[1]))
