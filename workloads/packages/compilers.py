"""Compiles a package's sources and its driver into one program, without its own build system."""
import tempfile
import tomllib
from pathlib import Path

from debian import run
from manifest import BUILDS, HERE, Failure

DRIVERS = HERE / "drivers"
COMPILERS = {"c": "gcc", "c++": "g++", "fortran": "gfortran"}
SUFFIXES = {"c": ".c", "c++": ".cpp", "fortran": ".f90", "rust": ".rs", "go": ".go"}
SHARED = {"c": "driver.h", "c++": "driver.h", "fortran": "driver.f90", "rust": "driver.rs",
          "go": "driver.go"}


def own_files(package):
    """The shared part and the driver, or nothing for a package that brings its own main."""
    driver = DRIVERS / (package.name + SUFFIXES[package.language])
    return [DRIVERS / SHARED[package.language], driver] if driver.exists() else []


def flags_for(package, build):
    key = "gcc" if package.language in COMPILERS else package.language
    return BUILDS[build][key].split() + package.words(f"flags.{build}")


def compile_with_gcc(package, trees, flags, target, scratch):
    files = []
    for pattern in package.words("files"):
        if not (found := sorted(trees[0].glob(pattern))):
            raise Failure(f"{trees[0]} has no {pattern}; the manifest is for Debian 12")
        files += [path for path in found if path.name not in package.words("except")]
    files += [path for path in own_files(package) if path.suffix != ".h"]
    includes = [f"-I{trees[0] / name}" for name in package.words("include")]
    run([COMPILERS[package.language], "-g", "-w", *flags, *includes, *files, "-o", target,
         *package.words("flags"), "-lm"], scratch)


def compile_rust(package, trees, flags, target, scratch):
    """The crates are listed with dependencies first."""
    common = ["rustc", "-g", "--cap-lints=allow", f"-L{scratch}", *flags]
    for tree in trees:
        cargo = tomllib.loads((tree / "Cargo.toml").read_text())
        name = cargo["package"]["name"].replace("-", "_")
        name = cargo.get("lib", {}).get("name", name)
        features = [f'--cfg=feature="{feature}"' for feature in package.words("features")]
        run([*common, *features, "--crate-type=rlib", f"--crate-name={name}",
             f"--edition={cargo['package'].get('edition', 2015)}", tree / "src/lib.rs"], scratch)
        common.append(f"--extern={name}={scratch}/lib{name}.rlib")
    run([*common, "--edition=2021", "--crate-name=driver", own_files(package)[-1], "-o", target],
        scratch)


def compile_go(package, trees, flags, target, scratch):
    gopath = trees[0].parent / "gopath"  # a lasting place, as the program's line table names it
    link = gopath / "src" / package.declared["import"]
    link.parent.mkdir(parents=True, exist_ok=True)
    if not link.is_symlink():
        link.symlink_to(trees[0])
    run(["go", "build", f"-gcflags=all={' '.join(flags)}", *package.words("flags"), "-o", target,
         *own_files(package)], scratch, GOPATH=str(gopath), GO111MODULE="off", CGO_ENABLED="0")


def compile_package(package, trees, build, target):
    action = {"rust": compile_rust, "go": compile_go}.get(package.language, compile_with_gcc)
    with tempfile.TemporaryDirectory() as scratch:
        action(package, trees, flags_for(package, build), target, Path(scratch))
