"""The programs that are watched. Each is sized to take about the given seconds on a fast core."""
import random

PYTHON = """
import collections, json, re
words = [format(n * 2654435761 % 2**32, "x") for n in range(2000)]
for _ in range({rounds}):
    text = json.dumps([{{"id": n, "name": word}} for n, word in enumerate(words)])
    names = sorted(item["name"] for item in json.loads(text))
    collections.Counter(re.findall("[a-f]+", " ".join(names))).most_common(5)
"""

SQL = """
CREATE TABLE t(k INTEGER, v TEXT); CREATE INDEX by_k ON t(k);
INSERT INTO t SELECT value * 7919 % 10007, printf('%x', value * 2654435761)
  FROM generate_series(1, 20000);
SELECT count(*), max(v) FROM generate_series(1, {lookups}) JOIN t ON k = value * 31 % 10007;
"""


def load(kind, threads=1):
    # Two cores share the work of several threads.
    return lambda bench, seconds: [bench.programs / "load", kind,
                                   round(1000 * seconds * min(threads, 2)), threads]


def processes(_, seconds):
    return ["sh", "-c", f"for i in $(seq {round(2000 * seconds)}); do /bin/true; done"]


def xz(bench, seconds):
    path = bench.folder / "words.txt"
    if not path.exists():
        pick = random.Random(1)
        words = ["".join(pick.choices("etaoinshrdlucmfw", k=pick.randint(2, 9)))
                 for _ in range(5000)]
        path.write_text(" ".join(pick.choices(words, k=100000)))
    return ["xz", "-T1", "--stdout"] + [path.name] * max(round(8.5 * seconds), 1)


def sqlite3(_, seconds):
    return ["sqlite3", ":memory:", SQL.format(lookups=round(1800000 * seconds))]


def python3(_, seconds):
    return ["python3", "-c", PYTHON.format(rounds=round(750 * seconds))]


WORKLOADS = {"steady": load("steady"), "compute": load("compute"), "memory": load("memory"),
             "syscalls": load("syscalls"), "2-threads": load("compute", 2),
             "200-threads": load("compute", 200), "processes": processes, "xz": xz,
             "sqlite3": sqlite3, "python3": python3}
