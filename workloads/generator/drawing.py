"""Draws workloads from templates. Each draw depends only on the seed and its own template."""
import math
import platform
import re
import shlex
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from random import Random

from . import languages
from .templates import HEALTHY, HOLE, Failure, one_side

UNOPTIMIZED_SHARE = 0.07  # of templates, whose fast side is also built without optimisation
MIXED_SHARE = 0.3  # of pairs with a WORK hole, which get a second fault in it
WORK = re.compile(r"\$\{WORK\((.*?)\)\}")
RANGE = re.compile(r"(\d+)\.\.(\d+)")


@dataclass(frozen=True)
class Instance:
    """One side of a workload: its code, and how that is built and run."""
    lineage: str
    symbol: str  # an identifier that no other instance in its program has
    code: str
    flavour: str
    flags: tuple
    env: tuple


@dataclass
class Workload:
    name: str
    fault: str  # None for healthy code
    also: list
    threads: str  # None for one thread
    before: Instance  # None for healthy code and look-alikes
    after: Instance

    @property
    def sides(self):
        return [side for side in (self.before, self.after) if side]


def draw_value(text, random):
    choice = random.choice(text.split(" | ")).strip()
    if not (bounds := RANGE.fullmatch(choice)):
        return choice
    low, high = int(bounds[1]), int(bounds[2])
    if low > high:
        raise Failure(f"the range {choice} is empty")
    return str(round(math.expm1(random.uniform(math.log1p(low), math.log1p(high)))))


def draw_flavour(template, language, seed, random):
    """A file keeps to a few flavours, because each one is a program to build."""
    names = [name for name in language.FLAVOURS
             if platform.machine() == "x86_64" or not name.endswith("-v3")]
    Random(f"{seed} {template.language} {template.pathology}").shuffle(names)
    patterns = template.keys.get("flavour", "*").split(" | ")
    allowed = [name for name in names if any(fnmatchcase(name, p) for p in patterns)]
    if not allowed and not any(fnmatchcase(n, p) for n in language.FLAVOURS for p in patterns):
        raise Failure(f"its flavour is none of {', '.join(language.FLAVOURS)}")
    usual = [name for name in allowed if name in names[:language.FLAVOURS_PER_FILE]]
    return random.choice(usual or allowed[:1] or [None])


def draw_second_fault(template, language, random):
    others = sorted(set(language.SECOND_FAULTS) - {template.pathology})
    if others and template.is_pair and WORK.search(template.code) and random.random() < MIXED_SHARE:
        return random.choice(others)
    return None


def draw_workload(template, language, seed, number):
    """None if this machine has none of the template's flavours."""
    name = f"{template.lineage}/{number}"
    random = Random(f"{seed} {name}")
    flavour = draw_flavour(template, language, seed, random)
    if not flavour:
        return None
    second_fault = draw_second_fault(template, language, random)
    work = language.SECOND_FAULTS[second_fault] if second_fault else language.work
    values = {}

    def filled(text):
        return HOLE.sub(lambda hole: values[hole[1]], text)

    for variable, text in template.variables.items():
        if later := set(HOLE.findall(text)) - set(values):
            raise Failure(f"{variable} uses {min(later)} before that is defined")
        values[variable] = draw_value(filled(text), Random(f"{seed} {name} {variable}"))

    def instance(side):
        code, flags, env = (one_side(filled(text), side) for text in (
            template.code, template.keys.get("flags", ""), template.keys.get("env", "")))
        code = WORK.sub(lambda hole: work(hole[1], Random(f"{seed} {name} work")), code)
        symbol = f"t_{template.name.replace('-', '_')}_{number}_{side}"
        return Instance(template.lineage, symbol, code, flavour, tuple(shlex.split(flags)),
                        tuple(shlex.split(env)))

    also = {*template.keys.get("also", "").replace(",", " ").split(), second_fault}
    return Workload(name, None if template.pathology == HEALTHY else template.pathology,
                    sorted(also - {None, "none", template.pathology}), template.keys.get("threads"),
                    instance("slow") if template.is_pair else None, instance("fast"))


def draw_unoptimized(workload, language, seed):
    """For some workloads, a pair of the fast side's debug build and its usual one."""
    fault, after = "unoptimized-build", workload.after
    random = Random(f"{seed} {workload.name} {fault}")
    if (random.random() >= UNOPTIMIZED_SHARE or workload.threads or after.flags
            or workload.fault == fault):
        return None
    of_file = Random(f"{seed} {after.lineage.rpartition('/')[0]}")
    before = replace(after, flavour=of_file.choice(list(language.UNOPTIMIZED)))
    return Workload(f"{workload.name}/unoptimized", fault,
                    [other for other in workload.also if other != fault], None, before, after)


def draw(templates, seed, draws):
    workloads = []
    for template in templates:
        language = languages.named(template.language)
        for number in range(draws):
            try:
                workload = draw_workload(template, language, seed, number)
            except (Failure, ValueError) as failure:
                raise Failure(f"{template.lineage}: {failure}") from None
            if workload:
                workloads += filter(None, [workload, draw_unoptimized(workload, language, seed)])
    return workloads
