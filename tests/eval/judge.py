"""Compares the advice on one recording with what its case declares."""
import fnmatch
import re
import statistics
from dataclasses import dataclass
from typing import NamedTuple

from cases import Case

WORTH_FINDING = 1.5  # a fix must gain this much for a miss to count
WORTH_REPORTING = 1.05  # below this, naming the declared fault is a false finding
NEVER_RULED_OUT = 0.15  # a fault with this share of the run must not be called absent
HARMLESS = 0.05  # a pattern that costs less must not be given ALARMING or more
ALARMING = 0.2
OUTSIDE_RANGE = 0.2  # how often a range may miss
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


class Cost(NamedTuple):
    """What the advice said that a fault costs, and what its fix saved."""
    low: float
    expected: float
    high: float
    saved: float

    @property
    def error(self):
        return 100 * abs(self.expected - self.saved)

    @property
    def holds(self):
        """To the point, as ranges are printed."""
        return round(self.low, 2) <= round(self.saved, 2) <= round(self.high, 2)

    @property
    def interval_score(self):
        """The range's width in points, plus a penalty for a miss that makes honest ends pay."""
        outside = max(self.low - self.saved, self.saved - self.high, 0)
        return 100 * (self.high - self.low + 2 / OUTSIDE_RANGE * outside)


def stated_cost(report, pathology, saved):
    """That of the pathology's findings; with none, that in the account."""
    costs = [f["cost"] for f in report["findings"] if f["pathology"] == pathology] or [
        cost for cost in report.get("account", {}).get("costs", [])
        if cost["pathology"] == pathology]
    return Cost(*(min(sum(cost[end] for cost in costs), 1) for end in Cost._fields[:3]), saved)


def best_constant_score(costs):
    """The mean interval score of the best range that is the same for all, chosen with hindsight."""
    ends = sorted(cost.saved for cost in costs)
    outside = int(len(ends) * OUTSIDE_RANGE / 2)
    return statistics.mean(Cost(ends[outside], 0, ends[-1 - outside], saved).interval_score
                           for saved in ends)


@dataclass
class Verdict:
    case: Case
    variant: str
    gain: float  # None if not timed, which counts as worth finding
    report: dict

    @property
    def findings(self):
        return self.report["findings"]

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
        return self.case.faults[0].pathology in self.report.get("ruled_out", [])

    @property
    def cost(self):
        return stated_cost(self.report, self.case.faults[0].pathology, self.saved)

    @property
    def line_right(self):
        return is_guilty_place(self.findings[0], self.case)

    @property
    def object_right(self):
        return self.first_right and self.case.declared["object"] in re.findall(
            r"\w+", self.findings[0].get("object") or "")
