"""Builds, times and records the cases. Each result is kept until what it came from changes."""
import contextlib
import hashlib
import json
import os
import shlex
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cases import PROGRAMS, Failure, read_commands

TIME_LIMIT = 120
C_FLAGS = ["-g", "-D_GNU_SOURCE", "-pthread", "-Wall", "-Wextra", "-lm"]
LANGUAGE_FLAGS = {".c": C_FLAGS, ".cpp": ["-std=c++17"] + C_FLAGS, ".f90": ["-g", "-cpp"],
                  ".rs": ["-g", "--edition=2021"]}
TWIN_FLAGS = {".rs": ["--cfg", "fixed"], ".go": ["-tags", "fixed"]}
# The distribution's compilers and commands come before a personal toolchain. Go programs import
# their shared code by a relative path, which modules forbid.
ENVIRONMENT = dict(os.environ, PATH=os.defpath + ":" + os.environ["PATH"], LC_ALL="C",
                   GO111MODULE="off")


def fingerprint(*parts):
    return hashlib.sha256(repr([p.read_bytes() if isinstance(p, Path) else p
                                for p in parts]).encode()).hexdigest()


def for_each(action, items, workers=1):
    """Does all the items, prints each failure, and returns how many failed."""
    def attempt(item):
        try:
            action(*item)
            return 0
        except (Failure, OSError) as failure:
            print(f"error: {item[0].name}: {failure}", file=sys.stderr)
            return 1

    with ThreadPoolExecutor(workers) as pool:
        return sum(pool.map(attempt, items))


def all_variants(cases):
    """What is built and judged. A command's twin is too short to judge, so it is only timed."""
    return [(case, variant) for case in cases for variant in case.variants
            if case.source or variant == "plain"]


def execute(command, folder, client=None, limit=TIME_LIMIT):
    """Runs a command and returns its output. A server's first line is the port for `client`."""
    with subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, stdin=subprocess.DEVNULL, bufsize=0,
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          start_new_session=True) as process:
        try:
            port = process.stdout.readline().decode().strip() if client else None
            replies = execute(client + [port], folder) if port else b""
            output, errors = process.communicate(timeout=limit)
        except subprocess.TimeoutExpired:
            raise Failure(f"{shlex.join(command)} ran for over {limit} s") from None
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
    if process.returncode:
        raise Failure(f"{shlex.join(command)} ended with status {process.returncode}\n"
                      + errors.decode(errors="replace")[-2000:])
    return output + replies


class Workspace:
    """One folder that holds bin/, inputs/, times/ and recordings/NAME/."""

    def __init__(self, folder, force):
        self.folder = folder.resolve()
        self.force = force

    def binary(self, case, variant):
        return self.folder / "bin" / case.file_name(variant)

    def recording(self, name, case, variant):
        return self.folder / "recordings" / name / (case.file_name(variant) + ".rec")

    def timing(self, case):
        return self.folder / "times" / (case.name + ".json")

    def gain(self, case):
        """The measured gain of the case's fix, or None if it has not been timed."""
        path = self.timing(case)
        return json.loads(path.read_text())["gain"] if path.exists() else None

    def refresh(self, target, key, make):
        """Calls make() unless `target` was last made from the same `key`."""
        stamp = target.with_name(f".{target.name}.key")
        if not self.force and target.exists() and stamp.exists() and stamp.read_text() == key:
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        target.unlink(missing_ok=True)
        stamp.unlink(missing_ok=True)
        make()
        stamp.write_text(key)

    @contextlib.contextmanager
    def scratch(self):
        """An empty folder to run in, on the build's disk, with the input files linked into it."""
        with tempfile.TemporaryDirectory(dir=self.folder, prefix="run-") as name:
            (Path(name) / "inputs").symlink_to(self.folder / "inputs")
            yield Path(name)

    def compile(self, source, flags, target):
        command = [flags[0], str(source), "-o", str(target)] + flags[1:]
        if source.suffix == ".go":
            command = flags + ["-o", str(target), str(source)]
        command += LANGUAGE_FLAGS.get(source.suffix, [])

        def make():
            with self.scratch() as folder:
                execute(command, folder)

        shared = sorted(PROGRAMS.glob("workload.*"))
        self.refresh(target, fingerprint(command, source, *shared), make)

    def build_variant(self, case, variant):
        flags = case.words("build")
        if variant == "twin":
            flags += TWIN_FLAGS.get(case.source.suffix, ["-DFIXED"])
            flags += case.words("twin-flags")
        self.compile(case.source, flags, self.binary(case, variant))
        if variant == "plain" and "client" in case.declared:
            source = case.source.parent / case.declared["client"]
            self.compile(source, flags, self.folder / "bin" / source.stem)

    def build(self, cases):
        if any(not case.source for case in cases):
            for name, command in read_commands()[1].items():
                target = self.folder / "inputs" / name
                self.refresh(target, command, lambda: target.write_bytes(
                    execute(["sh", "-c", command], self.folder)))
        programs = [case for case in cases if case.source]
        return for_each(self.build_variant, all_variants(programs), os.cpu_count())

    def invocation(self, case, variant, judged):
        """The command, its client or None, and a key for both. A judged twin gets more work."""
        if not case.source:
            key = "run" if variant == "plain" else "twin"
            command = case.words(key)
            return command, None, fingerprint(command, read_commands()[1])
        binary = self.binary(case, variant)
        if not binary.exists():
            raise Failure(f"{binary} is missing; run the build step")
        command = [str(binary)] + case.words("arguments")
        command += case.words("twin-size") if judged and variant == "twin" else []
        client = case.declared.get("client")
        return (command, client and [str(binary.with_name(Path(client).stem))],
                fingerprint(command, binary))

    def time_case(self, case, repeats):
        runs = {variant: self.invocation(case, variant, False) for variant in case.variants}

        def make():
            seconds, outputs = {variant: [] for variant in runs}, set()
            for _ in range(repeats):
                for variant, (command, client, _) in runs.items():
                    with self.scratch() as folder:
                        start = time.perf_counter()
                        outputs.add(execute(command, folder, client))
                        seconds[variant].append(time.perf_counter() - start)
            if len(outputs) > 1:
                raise Failure("the program and its twin print different results")
            result = {variant: statistics.median(values) for variant, values in seconds.items()}
            result["gain"] = result["plain"] / result["twin"]
            self.timing(case).write_text(json.dumps(result))

        self.refresh(self.timing(case), fingerprint(runs, repeats), make)
        result = json.loads(self.timing(case).read_text())
        print(f"{case.name:24}{case.faults[0].pathology:20}{result['plain']:6.2f} s, fixed"
              f"{result['twin']:7.3f} s{result['gain']:7.2f}x", flush=True)

    def time(self, cases, repeats):
        return for_each(self.time_case, [(case, repeats) for case in cases if case.faults])

    def record(self, runs, advise, name, wrapper):
        """Each run is a case and its variant."""
        recorder = fingerprint(advise, wrapper)

        def record_variant(case, variant):
            command, client, key = self.invocation(case, variant, True)
            target = self.recording(name, case, variant)

            def make():
                with self.scratch() as folder:
                    if wrapper:
                        folder.chmod(0o1777)  # the wrapper may change the user
                    made = folder / "recording"
                    execute(wrapper + [str(advise), "record", "-o", str(made), "--"] + command,
                            folder, client)
                    shutil.move(made, target)

            self.refresh(target, fingerprint(recorder, key), make)

        return for_each(record_variant, runs)
