"""Sets up the programs of remedies.ini, and runs `advise try` and hyperfine on them."""
import json
import re
import shlex
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

from cases import Failure
from steps import ENVIRONMENT, fingerprint

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
sys.path.insert(0, str(ROOT / "workloads/packages"))
import debian  # noqa: E402
import inputs  # noqa: E402
import manifest  # noqa: E402

TOOLS = ["hyperfine", "libjemalloc2", "libtcmalloc-minimal4"]
FOLDERS = {"root": ROOT, "fixtures": ROOT / "tests/fixtures/remedies"}
# Debian's default, in place of the C locale of the other evaluations.
VARIABLES = {name: value for name, value in ENVIRONMENT.items()
             if not name.startswith("LC_")} | {"LANG": "C.UTF-8"}


def undisturbed(times):
    """The mean of the faster half, since other processes only ever add time."""
    return statistics.mean(sorted(times)[:len(times) // 2])


class Program:
    def __init__(self, name, declared, home):
        self.name, self.declared, self.home = name, declared, home
        self.folder = home / name
        self.expects = declared.get("expects", "").split()

    def fill(self, text, quote=str):
        def place(match):
            if match[1] in FOLDERS:
                return quote(str(FOLDERS[match[1]]))
            path = self.home / "inputs" / match[1]
            if not path.exists():
                kind, count = match[1].split("-")
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(inputs.generate(kind, int(count)))
            return quote(str(path))

        return re.sub(r"\{(root|fixtures|\w+-\d+)\}", place, text)

    def set_up(self):
        """Does nothing if its folder is current."""
        debian.require(TOOLS + self.declared.get("needs", "").split())
        self.command = [self.fill(word) for word in shlex.split(self.declared["command"])]
        source, setup = self.declared.get("source"), self.declared.get("setup", ":")
        mark, key = self.folder / ".set-up", fingerprint(source, setup)
        if mark.exists() and mark.read_text() == key:
            return
        shutil.rmtree(self.folder, ignore_errors=True)
        if source:
            shutil.copytree(debian.fetch_source(source, self.home / "sources"), self.folder, True)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.shell(self.fill(setup, shlex.quote))
        mark.write_text(key)

    def run(self, command, status=0):
        done = subprocess.run([str(word) for word in command], cwd=self.folder, env=VARIABLES,
                              stdin=subprocess.DEVNULL, capture_output=True, text=True,
                              errors="replace", check=False)
        if done.returncode != status:
            raise Failure(f"{shlex.join(done.args)[:300]} ended with status {done.returncode}\n"
                          + done.stderr[-2000:])
        return done

    def shell(self, line):
        self.run(["sh", "-c", line])

    def tried(self, advise, *options):
        """The report of `advise try`."""
        if "build" in self.declared:
            options += ("--build", self.declared["build"])
        return json.loads(self.run([*advise, "try", "--format", "json", *options, "--",
                                    *self.command]).stdout)

    def hyperfine(self, lines, *options):
        """The seconds of each line's runs."""
        lines, saved = list(dict.fromkeys(lines)), self.home / "hyperfine.json"
        self.run(["hyperfine", "--export-json", saved, *options, *lines])
        results = json.loads(saved.read_text())["results"]
        return {line: result["times"] for line, result in zip(lines, results)}

    def in_turns(self, lines, turns):
        """Each line's seconds, from short turns, so that the machine's drift falls on all alike."""
        timings = [self.hyperfine(lines, "--runs", 2) for _ in range(turns)]
        return {line: undisturbed([time for timing in timings for time in timing[line]])
                for line in lines}


def read_programs(home):
    return [Program(name, declared, home.resolve())
            for name, declared in manifest.read_ini(HERE / "remedies.ini").items()]
