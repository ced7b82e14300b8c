"""Fortran: each instance is the body of a module with `subroutine setup` and `function step`."""
from . import driver

FLAVOURS = {"gfortran-O2": ["gfortran", "-O2"], "gfortran-O3": ["gfortran", "-O3"],
            "gfortran-O2-v3": ["gfortran", "-O2", "-march=x86-64-v3"],
            "gfortran-O3-v3": ["gfortran", "-O3", "-march=x86-64-v3"]}
UNOPTIMIZED = {"gfortran-O0": ["gfortran", "-O0"],
               "gfortran-checked": ["gfortran", "-O0", "-fcheck=bounds,do,mem,pointer"]}
FLAVOURS_PER_FILE = 3


def work(x, random):
    """A few short, independent computations on x, which keep its value."""
    terms = [f"ieor(ishft(int({x}, i8), {random.randint(1, 20)}), {random.randrange(1 << 20)}_i8)"
             for _ in range(random.choice([0, 0, 0, 1, 2, 4, 7]))]
    return f"sink = ieor(sink, {' + '.join(terms)})" if terms else ""


SECOND_FAULTS = {
    "division": lambda x, random: f"sink = sink + mod(int({x}, i8) + 99991, seven) + 99991 / "
                                  f"(iand(int({x}, i8), 255_i8) + seven)",
    "math-library": lambda x, random: f"if (iand(int({x}), {random.choice([3, 7])}) == 0) sink = "
                                      f"sink + int((iand(int({x}, i8), 255_i8) + 2d0)"
                                      f"**{random.uniform(1.1, 1.9):.2f}d0, i8)",
}


def sources(instances):
    modules = "".join(f'# 1 "{instance.symbol}"\nmodule instance_{index}\nuse prelude\n'
                      f"implicit none\nprivate\npublic :: setup, step\n{instance.code}end module\n"
                      for index, instance in enumerate(instances))
    uses = "".join(f"use instance_{k}, only: setup_{k} => setup, step_{k} => step\n"
                   for k in range(len(instances)))
    cases = "".join(f"case ({k})\ncall run(setup_{k}, step_{k})\n" for k in range(len(instances)))
    main = (f'# 1 "main"\nprogram main\nuse prelude\n{uses}select case (chosen_instance())\n{cases}'
            "case default\nerror stop 'no such instance'\nend select\nend program\n")
    return {"program.f90": driver("prelude.f90") + modules + main}


def commands(flavour, flags, instances):
    return [[*flavour, "-g", "-pipe", "-ffree-line-length-none", "-fno-diagnostics-show-caret",
             "-o", "program", "program.f90", *flags]]
