"""Runs Debian's tools, and fetches its source packages."""
import os
import shlex
import shutil
import subprocess

from manifest import Failure

# Debian's compilers come before a personal toolchain, since they match its sources.
ENVIRONMENT = dict(os.environ, PATH=os.defpath + ":" + os.environ["PATH"], LC_ALL="C")


def run(command, folder=None, **variables):
    """Returns what the command prints."""
    command = [str(word) for word in command]
    try:
        done = subprocess.run(command, cwd=folder, env=ENVIRONMENT | variables, text=True,
                              errors="replace", stdin=subprocess.DEVNULL, capture_output=True)
    except FileNotFoundError:
        raise Failure(f"{command[0]} is not installed") from None
    if done.returncode:
        raise Failure(f"{shlex.join(command)[:300]} ended with status {done.returncode}\n"
                      + done.stderr[-2000:])
    return done.stdout


def require(names):
    """Fails unless all these binary packages are installed."""
    if not names:
        return
    listed = run(["dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package}\n"])
    if missing := [name for name in names if f"installed {name}" not in listed.splitlines()]:
        raise Failure(f"run: apt-get install {' '.join(missing)}")


def download(name, folder):
    """A librust-*-dev package holds a crate's source; any other name is a source package."""
    if name.startswith("librust-"):
        run(["apt-get", "download", name], folder)
        run(["dpkg-deb", "--extract", *folder.glob("*.deb"), folder])
        return
    if not run(["apt-get", "indextargets", "Created-By: Sources"]).strip():
        raise Failure("deb-src is not enabled: add it to the Types line of "
                      "/etc/apt/sources.list.d/debian.sources (or add deb-src lines to "
                      "/etc/apt/sources.list), then run apt-get update")
    require(["dpkg-dev"])
    run(["apt-get", "source", "--only-source", name], folder)


def fetch_source(name, sources):
    """Returns the unpacked and patched tree, which is fetched only once."""
    home = sources / name
    if not home.exists():
        partial = sources / f"{name}.partial"
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(parents=True)
        download(name, partial)
        partial.rename(home)
    marks = [*home.glob("*/debian"), *home.glob("usr/share/cargo/registry/*/Cargo.toml")]
    if len(marks) != 1:
        raise Failure(f"{home} should hold one source tree; delete it to fetch it again")
    return marks[0].parent
