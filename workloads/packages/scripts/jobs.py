"""python3 jobs.py JOB ROUNDS [slow]. Each job sets up, and returns one round."""
import sys

import numpy as np

SLOW = sys.argv[3:] == ["slow"]
RANDOM = np.random.default_rng(1)


def gather():
    table = np.ones(1 << (23 if SLOW else 12))
    places, out = RANDOM.integers(len(table), size=1 << 20), np.empty(1 << 20)
    return lambda: table.take(places, out=out, mode="clip")


def mask():
    values = RANDOM.random(1 << 19)
    chosen = (values if SLOW else np.sort(values)) > 0.5
    return lambda: [np.copyto(values, 0.5, where=chosen) for _ in range(3)]


def columns():
    matrix = np.ones((1400, 1400))
    return lambda: [np.negative(line, out=line) for line in (matrix.T if SLOW else matrix)]


def cube():
    values, out = RANDOM.random(20000), np.empty(20000)
    if SLOW:
        return lambda: [np.power(values, 3, out=out) for _ in range(30)]
    return lambda: [np.multiply(np.square(values, out=out), values, out=out) for _ in range(30)]


def extended():
    values = np.ones(4000, np.longdouble if SLOW else np.double)
    return lambda: [np.multiply(values, values, out=values) for _ in range(500)]


def temporaries():
    x, y = RANDOM.random((2, 60000))
    return lambda: [(x * y + x) * (x - y) for _ in range(20)]


def members():
    names = [f"name{number}" for number in range(1000)]
    known = names[::2] if SLOW else set(names[::2])
    return lambda: sum(name in known for name in names * 2)


ROUND = globals()[sys.argv[1]]()
for _ in range(int(sys.argv[2])):
    ROUND()
