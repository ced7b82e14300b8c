"""C++: each instance is a namespace whose `void run()` sets up, then passes its step to `repeat`.

Reading the library's headers takes longer than compiling most instances. So the instances of a
program share one file, and programs that are built alike share a precompiled header.
"""
import hashlib

from . import c, driver

FLAVOURS = {"gcc-O2": ["g++", "-O2"], "gcc-O3": ["g++", "-O3"], "clang-O2": ["clang++", "-O2"],
            "gcc-O2-v3": ["g++", "-O2", "-march=x86-64-v3"]}
UNOPTIMIZED = {"gcc-O0": ["g++", "-O0"]}
FLAVOURS_PER_FILE = 3
HEADERS = ("prelude.h", "jobs.h", "system.h", "prelude.hpp")
work, SECOND_FAULTS = c.work, c.SECOND_FAULTS

# Run with the shared folder and the compiler's words. Both compilers look for HEADER.gch.
PRECOMPILE = f"""folder=$1; shift
test -e "$folder/prelude.hpp.gch" && exit
mkdir -p "$folder" && cp {' '.join(HEADERS)} "$folder" && cd "$folder" &&
"$@" -x c++-header "$PWD/prelude.hpp" -o unfinished && mv unfinished prelude.hpp.gch"""


def sources(instances):
    parts = [driver("driver.cpp")]
    for instance in instances:
        parts.append(f'#line 1 "{instance.symbol}.cpp"\n'
                     f"namespace {instance.symbol} {{ {instance.code}}}\n")
    runs = ", ".join(f"{instance.symbol}::run" for instance in instances)
    parts.append(f"void (*const instances[])() = {{{runs}}};\n"
                 f"const size_t instance_count = {len(instances)};\n")
    return {"program.cpp": "".join(parts), **{name: driver(name) for name in HEADERS}}


def commands(flavour, flags, instances):
    compiler = [*flavour, "-std=c++17", "-g", "-pipe", "-pthread", "-Werror=return-type", *flags]
    digest = hashlib.sha256(repr((compiler, [*map(driver, HEADERS)])).encode()).hexdigest()[:12]
    shared = f"../headers-{digest}"
    return [["flock", f"{shared}.lock", "sh", "-c", PRECOMPILE, "sh", shared, *compiler],
            [*compiler, "-include", f"{shared}/prelude.hpp", "-o", "program", "program.cpp"]]
