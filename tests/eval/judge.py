"""Compares the advice on one recording with what its case declares."""
import fnmatch
import math
import re
from dataclasses import dataclass

from cases import Case

WORTH_FINDING = 1.5  # a fix must gain this much for a miss to count
WORTH_REPORTING = 1.05  # below this, naming the declared fault is a false finding
NEVER_RULED_OUT = 0.15  # a fault with this share of the run must not be called absent
# main.f, main.(*T).f and their closures, but not the cold part of C's main.
GO_FUNCTION = re.compile(r"main\.(?:\(\*\w+\)\.)?(?!cold$)(\w+)(?:\.func\d+)*")


def plain_name(symbol):
    """A function's name without scope, arguments or what the compiler added to it."""
    if go := GO_FUNCTION.fullmatch(symbol):
        return go[1]
    name = symbol.replace("(anonymous namespace)", "")
    while (shorter := re.sub(r"<[^<>]*>", "", name)) != name:
        name = shorter
    name = re.sub(r"::(h[0-9a-f]{16}|\{.*)$", "", name.partition("(")[0])
    return re.split(r"::|_MOD_| ", name.strip())[-1].partition(".")[0].rstrip("_")


def names_function(finding, fault):
    """Whether the finding's function, or one inlined into it, is the guilty one."""
    function, stack = finding.get("function"), finding.get("stack") or []
    inlined = stack[:stack.index(function)] if function in stack else stack[:1]
    names = [plain_name(symbol) for symbol in [function] + inlined if symbol]
    return not fault.functions or any(fnmatch.filter(names, p) for p in fault.functions)


def names_fault(finding, fault):
    return finding["pathology"] == fault.pathology and names_function(finding, fault)


def is_guilty_place(place, case):
    """Whether a finding or hot spot, which may be None, is within two lines of a guilty one."""
    return (bool(place) and (place.get("file") or "").rpartition("/")[2] == case.source.name
            and any(abs((place.get("line") or -9) - n) <= 2 for n in case.guilty_lines))


@dataclass
class Verdict:
    case: Case
    variant: str
    gain: float  # None if not timed, which counts as worth finding
    findings: list
    ruled_out: list

    @property
    def name(self):
        return self.case.file_name(self.variant)

    @property
    def clean(self):
        """A twin or a healthy case, on which every finding is false."""
        return self.variant == "twin" or not self.case.faults

    def gains(self, least):
        return self.gain is None or self.gain >= least

    @property
    def due(self):
        """Whether the advice has to find this case's faults."""
        least = float(self.case.declared.get("least-gain", WORTH_FINDING))
        return not self.clean and self.gains(least)

    def is_true(self, finding):
        return (not self.clean and self.gains(WORTH_REPORTING)
                and any(names_fault(finding, fault) for fault in self.case.faults))

    @property
    def false_findings(self):
        return [finding for finding in self.findings if not self.is_true(finding)]

    def found(self, fault):
        return any(names_fault(finding, fault) for finding in self.findings)

    @property
    def first_right(self):
        return bool(self.findings) and self.is_true(self.findings[0])

    @property
    def accused_of_old_fault(self):
        return any(finding["pathology"] == fault.pathology
                   for finding in self.findings for fault in self.case.faults)

    @property
    def saved(self):
        """The share of the run that the fix saves; None unless one fault was fixed and timed."""
        if self.clean or not self.gain or len(self.case.faults) != 1:
            return None
        return max(0, 1 - 1 / self.gain)

    @property
    def fault_ruled_out(self):
        return self.case.faults[0].pathology in self.ruled_out

    @property
    def cost_error(self):
        """Points between what the fix saves and the cost of the findings that name the fault."""
        cost = sum(finding["cost"]["expected"] for finding in self.findings
                   if names_fault(finding, self.case.faults[0]))
        return 100 * abs(cost - self.saved)

    @property
    def line_right(self):
        return is_guilty_place(self.findings[0], self.case)

    @property
    def object_right(self):
        return self.first_right and self.case.declared["object"] in re.findall(
            r"\w+", self.findings[0].get("object") or "")

    @property
    def predicted(self):
        """The first finding's (low, high), where one right finding can be held to the gain."""
        if not (self.first_right and self.gain and len(self.case.faults) == 1):
            return None
        speedup = self.findings[0].get("speedup") or {}
        return (speedup["low"], speedup.get("high") or math.inf) if speedup.get("low") else None


def best_constant_range(gains, width):
    """The most gains that one range with high/low = width holds, and that range's low end."""
    return max((sum(low <= gain <= low * width for gain in gains), low) for low in gains)
