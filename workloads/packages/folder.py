"""The folder of sources, programs and inputs. Each is kept until what it came from changes."""
import hashlib
import json
import re
import shlex
import shutil
from pathlib import Path

import compilers
import debian
import inputs
from manifest import HERE, JOB_PREFIX, Failure
from sizing import clock_for, find_size, time_command

PLACEHOLDER = re.compile(r"@(\w+)(?::([\w.-]+))?@")
ALLOCATORS = {"pool": [], "ordered": ["-DHUGE_PAGES"], "scattered": ["-DHUGE_PAGES", "-DSCATTER"]}
FIRST_INPUT_SIZE = 300


def fingerprint(*parts):
    return hashlib.sha256(repr([part.read_bytes() if isinstance(part, Path) else part
                                for part in parts]).encode()).hexdigest()


def write_whole(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + ".partial")
    partial.write_text(text)
    partial.replace(path)


def refresh(target, key, make):
    """Calls make() unless `target` was last made from the same `key`, and returns `target`."""
    stamp = target.with_name(f".{target.name}.key")
    if not (target.exists() and stamp.exists() and stamp.read_text() == key):
        target.parent.mkdir(parents=True, exist_ok=True)
        stamp.unlink(missing_ok=True)
        make()
        stamp.write_text(key)
    return target


class Folder:
    def __init__(self, path):
        self.path = path.resolve()
        self.path.mkdir(parents=True, exist_ok=True)
        self.new_inputs = set()

    def program(self, package, build):
        trees = [debian.fetch_source(name, self.path / "sources")
                 for name in package.words("source")]
        recipe = {key: value for key, value in package.declared.items()
                  if not key.startswith((JOB_PREFIX, "flags."))}
        key = fingerprint(recipe, compilers.flags_for(package, build), [t.name for t in trees],
                          *compilers.own_files(package))
        target = self.path / "bin" / build / package.name
        return refresh(target, key,
                       lambda: compilers.compile_package(package, trees, build, target))

    def allocator(self, name):
        source, target = HERE / "allocator.c", self.path / "lib" / f"lib{name}.so"
        command = ["gcc", "-O2", "-g", "-D_GNU_SOURCE", "-shared", "-fPIC", "-fno-builtin",
                   *ALLOCATORS[name], source, "-o", target]
        return refresh(target, fingerprint(ALLOCATORS[name], source), lambda: debian.run(command))

    def script(self, name):
        """A copy of the script; for Java, the folder of its classes."""
        source, target = HERE / "scripts" / name, self.path / "scripts" / name
        if source.suffix == ".java":
            target = target.with_suffix("")
            return refresh(target, fingerprint(source),
                           lambda: debian.run(["javac", "-g", "-d", target, source]))
        return refresh(target, fingerprint(source), lambda: shutil.copy(source, target))

    def input(self, kind, count):
        target = self.path / "inputs" / f"{kind}-{count}"
        if not target.exists():
            write_whole(target, inputs.generate(kind, count))
            self.new_inputs.add(target)
        return target

    def expand(self, package, side, size):
        """Makes all that the side names, and returns its command line and its stdin or None."""
        def value(match):
            kind, argument = match.groups()
            if kind == "n":
                return size
            if kind == "program":
                return self.program(package, side.build)
            if kind == "allocator":
                return self.allocator(argument)
            if kind == "script":
                return self.script(argument)
            return self.input(kind, size if argument == "n" else int(argument))

        line, _, stdin = side.command.partition(" stdin: ")
        return (PLACEHOLDER.sub(lambda match: shlex.quote(str(value(match))), line),
                PLACEHOLDER.sub(lambda match: str(value(match)), stdin) or None)

    def sized(self, workload):
        return self.path / "sized" / f"{workload.name}.json"

    def choose_size(self, package, workload):
        """Returns the size, and how long each side took at it."""
        def seconds(side, size):
            return time_command(*self.expand(package, side, size), self.path,
                                clock_for(workload.fault))

        first, *others = workload.sides.values()
        self.new_inputs.clear()
        size, took = find_size(lambda size: seconds(first, size), workload.seconds,
                               FIRST_INPUT_SIZE if ":n@" in first.command else 1)
        for path in self.new_inputs:  # those of the sizes that were tried and not chosen
            kind, _, count = path.name.rpartition("-")
            if f"@{kind}:n@" in first.command and int(count) != size:
                path.unlink()
        return size, [took] + [seconds(side, size) for side in others]

    def prepare_workload(self, package, workload, resize):
        path, key = self.sized(workload), fingerprint(workload)
        kept = json.loads(path.read_text()) if path.exists() else {}
        if resize or kept.get("key") != key:
            size, seconds = self.choose_size(package, workload)
            kept = {"key": key, "size": size}
            saved = f"{1 - seconds[1] / seconds[0]:6.0%} saved" if workload.fault else ""
            print(f"{workload.name:44} size {size:<8}{seconds[0]:5.2f} s{saved}", flush=True)
        entry = {"lineage": package.name} | ({"fault": workload.fault} if workload.fault else {})
        for name, side in workload.sides.items():
            entry[name], stdin = self.expand(package, side, kept["size"])
            if stdin and entry.setdefault("input", stdin) != stdin:
                raise Failure(f"the sides of {workload.name} must share their stdin")
        write_whole(path, json.dumps(kept | {"entry": entry}))

    def prepare(self, package, resize):
        debian.require(package.words("needs"))
        for workload in package.workloads:
            try:
                self.prepare_workload(package, workload, resize)
            except Failure:
                self.sized(workload).unlink(missing_ok=True)
                raise

    def write_set(self, name, packages):
        """Lists the workloads that are ready."""
        lines = ["# Written by workloads/packages/build."]
        for workload in (workload for package in packages for workload in package.workloads):
            path = self.sized(workload)
            kept = json.loads(path.read_text()) if path.exists() else {}
            if kept.get("key") == fingerprint(workload):
                lines += ["", f"[{workload.name}]"]
                lines += [f"{key} = {value}" for key, value in kept["entry"].items()]
        write_whole(self.path / f"{name}.ini", "\n".join(lines) + "\n")
