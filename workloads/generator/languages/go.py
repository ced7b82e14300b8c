"""Go: an instance is a package. Its code is any declarations and a line `setup:`, then set-up
statements, a line `step:`, and statements that add to `sum`. Imports are found from the code."""
import re

from ..templates import Failure
from . import driver

FLAVOURS = {"go": []}
UNOPTIMIZED = {"go-debug": ["-gcflags=all=-N -l"]}
FLAVOURS_PER_FILE = 1
PACKAGES = """bufio bytes compress/flate container/heap container/list context crypto/sha256
    encoding/base64 encoding/binary encoding/csv encoding/hex encoding/json errors fmt hash/crc32
    hash/fnv io log math math/big math/bits math/cmplx math/rand os reflect regexp runtime
    runtime/debug sort strconv strings sync sync/atomic syscall text/template time unicode
    unicode/utf8""".split()


def work(x, random):
    """A few short, independent computations on x, which keep its value."""
    def term():
        shift, odd = random.randint(3, 29), random.randrange(3, 1 << 20, 2)
        return random.choice([f"(w_ ^ w_>>{shift} + {odd})", f"(w_ * {odd} >> {shift})",
                              f"(w_<<{shift} ^ {odd})", f"((w_ + {odd}) & (w_ >> {shift}))"])

    groups = [f"Keep({term()} ^ {term()});" for _ in range(random.choice([0, 0, 0, 1, 2, 4, 8, 16]))]
    return f"; {{ w_ := {x}; {' '.join(groups)} }};" if groups else ""


def second_fault(periods, statements):
    """Statements that run once in a period, on w_: a hash that no predictor learns."""
    def text(x, random):
        body = statements.replace("ODD", str(random.randrange(101, 9999, 2)))
        return (f"; if turn_++; turn_%{random.choice(periods)} == 0"
                f" {{ w_ := Scramble({x} + turn_); {body} }};")

    return text


SECOND_FAULTS = {
    "branch-mispredict": second_fault((1, 2), "if w_>>40&1 == 1 { Keep(w_ * ODD) }"),
    "division": second_fault((1, 2), "Keep(w_ / (turn_ | ODD) % (w_>>50 | ODD))"),
    "math-library": second_fault((4, 8, 16), "Keep(int(math.Pow(float64(w_>>54), 1.7)))"),
    "malloc-churn": second_fault((2, 4, 8), "Sink = &[3]int{w_}"),
}


def package(instance):
    start, marker, step = ("\n" + instance.code).partition("\nstep:\n")
    if not marker:
        raise Failure(f"{instance.lineage}: a line `step:` must come before the step")
    declarations, _, setup = start.rpartition("\nsetup:")
    imports = "".join(f'import "{path}"\n' for path in PACKAGES
                      if re.search(rf"(?<!\w)(?<!\w\.){path.split('/')[-1]}\.[A-Z]", instance.code))
    return (f'package instance\nimport . "workload/prelude"\n{imports}var _, turn_ = Keep, 0\n'
            f"{declarations}\nfunc Setup() func() int {{{setup}\n"
            f"return func() (sum int) {{\n{step}return\n}}\n}}\n")


def sources(instances):
    symbols = [instance.symbol for instance in instances]
    imports = "".join(f'import {symbol} "workload/{symbol}"\n' for symbol in symbols)
    setups = ", ".join(f"{symbol}.Setup" for symbol in symbols)
    return {**{f"{instance.symbol}/instance.go": package(instance) for instance in instances},
            "go.mod": "module workload\n\ngo 1.19\n",
            "driver.go": driver("driver.go"), "prelude/prelude.go": driver("prelude.go"),
            "instances.go": f"package main\n{imports}"
                            f"var instances = []func() func() int{{{setups}}}\n"}


def commands(flavour, flags, instances):
    """The flags are the compiler's, for the instances alone."""
    own = [f"-gcflags=./t_...={' '.join(flags)}"] if flags else []
    return [["go", "build", "-p=1", "-buildvcs=false", "-ldflags=-compressdwarf=false", *flavour,
             *own, "-o", "program", "."]]
