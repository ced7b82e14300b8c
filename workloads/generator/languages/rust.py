"""Rust: an instance is set-up statements, a line `step:`, and statements that add to `sum`."""
from ..templates import Failure
from . import driver

SYSTEM, NEWEST = "/usr/bin/rustc", "rustc"
FLAVOURS = {"system-O3": [SYSTEM, "-Copt-level=3", "-g"],
            "system-O2-lines": [SYSTEM, "-Copt-level=2", "-Cdebuginfo=1"],
            "newest-O3": [NEWEST, "-Copt-level=3", "-g"],
            "newest-O3-lines": [NEWEST, "-Copt-level=3", "-Cdebuginfo=1"],
            "newest-O3-v3": [NEWEST, "-Copt-level=3", "-g", "-Ctarget-cpu=x86-64-v3"]}
UNOPTIMIZED = {"system-debug": [SYSTEM, "-g"], "newest-debug": [NEWEST, "-g"]}
FLAVOURS_PER_FILE = 2


def work(x, random):
    """A few short, independent computations on x, which keep its value."""
    def term():
        shift, odd = random.randint(3, 29), random.randrange(3, 1 << 20, 2)
        return random.choice([f"(w_ ^ w_ >> {shift}).wrapping_add({odd})",
                              f"w_.wrapping_mul({odd}) >> {shift}",
                              f"w_.rotate_left({shift}) ^ {odd}",
                              f"w_.wrapping_sub({odd}) & w_ >> {shift}"])

    terms = [f"held({term()});" for _ in range(random.choice([0, 0, 0, 2, 4, 8, 16, 32]))]
    return f"{{ let w_ = held({x}); {' '.join(terms)} }}" if terms else ""


def second_fault(periods, statements):
    """Statements that run once in a period, on w_: a hash that no predictor learns."""
    def text(x, random):
        body = statements.replace("ODD", str(random.randrange(101, 9999, 2)))
        return ("{ static N_: AtomicUsize = AtomicUsize::new(0); let n_ = N_.load(Relaxed) + 1;"
                f" N_.store(n_, Relaxed); if n_ % {random.choice(periods)} == 0"
                f" {{ let w_ = scramble({x} ^ n_); {body} }} }}")

    return text


SECOND_FAULTS = {
    "branch-mispredict": second_fault((1, 2), "if w_ >> 40 & 1 == 1 { held(w_ ^ ODD); }"),
    "division": second_fault((1, 2), "held(w_ / held(ODD) % held(ODD + 2));"),
    "math-library": second_fault((2, 4, 8), "held(((w_ >> 54) as f64).powf(1.7) as usize);"),
    "malloc-churn": second_fault((2, 4, 8), "keep(&Box::new([w_; 3]));"),
}


def module(instance):
    setup, marker, step = ("\n" + instance.code).partition("\nstep:\n")
    if not marker:
        raise Failure(f"{instance.lineage}: a line `step:` must come before the step")
    return (f"use crate::prelude::*;\npub fn setup() -> Step {{{setup}\n"
            f"Box::new(move || {{\nlet mut sum = 0usize;\n{step}sum\n}})\n}}\n")


def sources(instances):
    files = {f"{instance.symbol}.rs": module(instance) for instance in instances}
    modules = "".join(f"mod {instance.symbol};\n" for instance in instances)
    setups = ", ".join(f"{instance.symbol}::setup" for instance in instances)
    return {**files, "prelude.rs": driver("prelude.rs"),
            "driver.rs": f"{driver('driver.rs')}{modules}"
                         f"const INSTANCES: &[fn() -> Step] = &[{setups}];\n"}


def commands(flavour, flags, instances):
    return [[*flavour, *flags, "--edition=2021", "-Awarnings", "--error-format=short",
             "-Ccodegen-units=1", "-o", "program", "driver.rs"]]
