"""C: each instance is a file that defines `static void setup(void)` and `static u64 step(void)`."""
import re

from . import driver

FLAVOURS = {f"{compiler}{level}{suffix}": [compiler, level, *wide]
            for compiler in ("gcc", "clang") for level in ("-O2", "-O3")
            for suffix, wide in (("", []), ("-v3", ["-march=x86-64-v3"]))}
UNOPTIMIZED = {"gcc-O0": ["gcc", "-O0"], "clang-O0": ["clang", "-O0"]}
FLAVOURS_PER_FILE = len(FLAVOURS)
MISTAKES = ["-Werror=implicit-function-declaration", "-Werror=int-conversion"]


def work(x, random):
    """A few short, independent computations on x, which keep its value."""
    def term():
        shift, odd = random.randint(3, 29), random.randrange(3, 1 << 20, 2)
        return random.choice([f"(w_ ^ w_ >> {shift}) + {odd}", f"w_ * {odd} >> {shift}",
                              f"(w_ << {shift} | w_ >> {64 - shift}) ^ {odd}",
                              f"(w_ + {odd}) & (w_ >> {shift})"])

    terms = [f"KEEP({term()});" for _ in range(random.choice([0, 0, 0, 1, 2, 3, 5, 8, 12]))]
    return f"{{ u64 w_ = (u64)({x}); {' '.join(terms)} }}" if terms else ""


def second_fault(periods, statements):
    """Statements that run once in a period, on w_: a hash that no predictor learns."""
    def text(x, random):
        body = statements.replace("ODD", str(random.randrange(101, 9999, 2)))
        return (f"{{ static u64 n_; if (++n_ % {random.choice(periods)} == 0) "
                f"{{ u64 w_ = scramble((u64)({x}) + n_); {body} }} }}")

    return text


SECOND_FAULTS = {
    "branch-mispredict": second_fault(
        (1, 2), "if (w_ >> 40 & 1) KEEP(w_ * ODD);"),
    "division": second_fault(
        (1, 2), "KEEP(w_ / opaque(ODD) % opaque(ODD + 2));"),
    "math-library": second_fault(
        (2, 4, 8), "KEEP((i64)pow((double)(w_ >> 54), 1.5));"),
    "malloc-churn": second_fault(
        (2, 4, 8), "void *p_ = malloc(16 + (w_ >> 58)); KEEP(p_); free(p_);"),
    "dependency-chain": second_fault(
        (1, 2), "static double s_; s_ = ((s_ * .3 + .1) * .7 + ODD) * .9 + (int)(w_ >> 60);"
                " KEEP((i64)s_);"),
}


def sources(instances):
    files = {name: driver(name) for name in ("prelude.h", "driver.c")}
    for index, instance in enumerate(instances):
        for header in re.findall(r'#include "(.+)"', instance.code):
            files[header] = driver(header)
        files[f"{instance.symbol}.c"] = (
            f'#include "prelude.h"\n{instance.code}'
            f"const struct instance instance_{index} = { '{setup, step}' };\n")
    names = [f"instance_{index}" for index in range(len(instances))]
    files["driver.c"] += (f"extern const struct instance {', '.join(names)};\n"
                          f"const struct instance *const instances[] = {{&{', &'.join(names)}}};\n"
                          f"const size_t instance_count = {len(names)};\n")
    return files


def commands(flavour, flags, instances):
    return [[*flavour, "-g", "-pipe", "-D_GNU_SOURCE", *MISTAKES, "-o", "program", "driver.c",
             *(f"{instance.symbol}.c" for instance in instances), *flags, "-pthread", "-lm"]]
