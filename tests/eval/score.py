"""Asks for advice on the recordings and prints how often it is right."""
import json
import math
import os
import statistics
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from cases import Failure
from judge import ALARMING, HARMLESS, NEVER_RULED_OUT, WORTH_FINDING, Verdict, best_constant_score
from steps import all_variants

COLUMN = 26  # holds a share with its interval
Z_95 = statistics.NormalDist().inv_cdf(0.975)


def read_report(advise, recording, model=None):
    if not recording.exists():
        raise Failure(f"{recording} is missing; run the record step")
    command = [advise, "report", "--format", "json"] + (["--model", model] if model else [])
    done = subprocess.run(command + [recording], capture_output=True, check=False)
    if done.returncode:
        raise Failure(f"no report on {recording}: {done.stderr.decode(errors='replace')}")
    try:
        report = json.loads(done.stdout)
    except ValueError as error:
        raise Failure(f"the report on {recording} is not JSON: {error}") from None
    if "findings" not in report:
        raise Failure(f"the report on {recording} is not advice")
    return report


def collect_verdicts(workspace, cases, advise, name, model):
    def judge(item):
        report = read_report(advise, workspace.recording(name, *item), model)
        return Verdict(*item, workspace.gain(item[0]), report)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(judge, all_variants(cases)))


def wilson_interval(hits, count):
    """The 95% score interval of a share."""
    middle = hits + Z_95**2 / 2
    reach = Z_95 * math.sqrt(hits * (count - hits) / count + Z_95**2 / 4)
    return max(0, middle - reach) / (count + Z_95**2), (middle + reach) / (count + Z_95**2)


def share(flags):
    flags = list(flags)
    if not flags:
        return "-"
    hits, count = sum(flags), len(flags)
    low, high = wilson_interval(hits, count)
    interval = f"({100 * low:.0f}-{100 * high:.0f})"
    return f"{hits}/{count} {hits / count:4.0%} {interval:>9}"


def describe(finding):
    return (f"{finding['pathology']} in {finding.get('function')}:{finding.get('line')} "
            f"(confidence {finding.get('confidence') or 0:.2f}, "
            f"{finding.get('time_share') or 0:.0%} of the time)")


def print_mistakes(verdicts):
    for v in verdicts:
        gain = f"{v.gain:.2f}x" if v.gain else "not timed"
        first = describe(v.findings[0]) if v.findings else "no finding"
        for fault in v.case.faults if v.due else []:
            if not (v.found(fault) and v.first_right):
                print(f"{'late ' if v.found(fault) else 'miss '} {v.name} ({gain}): wanted "
                      f"{fault.pathology} in {' or '.join(fault.functions) or 'any'}; got {first}")
        for finding in v.false_findings:
            print(f"false {v.name}: {describe(finding)}")
        if v.first_right and v.case.source and not v.line_right:
            print(f"line  {v.name}: wanted {v.case.guilty_lines}; got "
                  f"{v.findings[0].get('file')}:{v.findings[0].get('line')}")
        if v.saved is not None and v.fault_ruled_out and v.saved >= NEVER_RULED_OUT:
            print(f"ruled {v.name}: its fix saves {v.saved:.0%}")
        if v.saved is not None and v.first_right and not v.cost.holds:
            print(f"range {v.name}: saves {v.saved:.0%}, not {v.cost.low:.0%} to {v.cost.high:.0%}")


def print_pathologies(verdicts):
    findings = [(f["pathology"], v.is_true(f)) for v in verdicts for f in v.findings]
    faults = [(f.pathology, v.found(f)) for v in verdicts if v.due for f in v.case.faults]
    names = {f.pathology for v in verdicts for f in v.case.faults} | {n for n, _ in findings}
    print(f"\n{'pathology':20}{'precision':>{COLUMN}}{'recall':>{COLUMN}}")
    for name in sorted(names) + ["all"]:
        cells = [share(ok for n, ok in rows if name in (n, "all")) for rows in (findings, faults)]
        print(f"{name:20}" + "".join(f"{cell:>{COLUMN}}" for cell in cells))


def print_confusions(verdicts):
    pairs = Counter((v.case.faults[0].pathology, v.findings[0]["pathology"])
                    for v in verdicts if v.due and v.findings and not v.first_right)
    print("\nconfusions (declared -> first finding):" + ("" if pairs else " none"))
    for (wanted, got), count in pairs.most_common():
        print(f"  {count} {wanted} -> {got if got != wanted else 'the same, in another function'}")


def range_figures(costs):
    if not costs:
        return {}
    interval_score = statistics.mean(cost.interval_score for cost in costs)
    return {
        "median error of cost, in points": f"{statistics.median(c.error for c in costs):.1f}",
        "cost inside the range": share(cost.holds for cost in costs),
        "interval score; best constant range":
            f"{interval_score:.1f}; {best_constant_score(costs):.1f}",
        "mean error of cost, in points": f"{statistics.mean(c.error for c in costs):.1f}",
    }


def cost_figures(verdicts):
    timed = [v for v in verdicts if v.saved is not None]
    return {
        f"ruled out, yet costs {NEVER_RULED_OUT:.0%} or more":
            share(v.fault_ruled_out for v in timed if v.saved >= NEVER_RULED_OUT),
        f"costs under {HARMLESS:.0%}, said over {ALARMING:.0%}":
            share(v.cost.expected > ALARMING for v in timed if v.saved < HARMLESS),
        **range_figures([v.cost for v in timed]),
        "pathologies ruled out: median": str(statistics.median_low(
            len(v.report.get("ruled_out", [])) for v in verdicts)),
    }


def headline(verdicts):
    def among(*sets):
        return [v for v in verdicts if v.case.set in sets]

    core = among("core")
    return {
        "first finding right: programs":
            share(v.first_right for v in among("core", "faults", "fresh") if v.due),
        "  the core twelve, whatever the gain": share(v.first_right for v in core if not v.clean),
        "  commands": share(v.first_right for v in among("commands") if v.due),
        "  special cases, every fault found": share(
            v.first_right and all(map(v.found, v.case.faults)) for v in among("special") if v.due),
        "false finding: twins and healthy": share(bool(v.findings) for v in verdicts if v.clean),
        "  twins": share(bool(v.findings) for v in verdicts if v.variant == "twin"),
        "  healthy": share(bool(v.findings) for v in verdicts if not v.case.faults),
        "twins accused of the old fault":
            share(v.accused_of_old_fault for v in verdicts if v.variant == "twin"),
        "  core twins": share(v.accused_of_old_fault for v in core if v.clean),
        "line within two": share(v.line_right for v in verdicts if v.first_right and v.case.source),
        "variable named": share(v.object_right for v in verdicts
                                if v.due and "object" in v.case.declared),
        **cost_figures(verdicts),
    }


def print_headlines(columns):
    figures = [headline(verdicts) for _, verdicts in columns]
    print(f"\n{'':38}" + "".join(f"{label:>{COLUMN}}" for label, _ in columns))
    for row in dict.fromkeys(row for column in figures for row in column):
        cells = [column.get(row, "-") for column in figures]
        if set(cells) != {"-"}:
            print(f"{row:38}" + "".join(f"{cell:>{COLUMN}}" for cell in cells))


def print_left_out(verdicts):
    faulty = [v for v in verdicts if not v.clean]
    small = [f"{v.name} {v.gain:.2f}x" for v in faulty if not v.due]
    untimed = [v.name for v in faulty if v.gain is None]
    if small:
        print(f"\nno miss counted, as the fix gains under {WORTH_FINDING}x: {', '.join(small)}")
    if untimed:
        print(f"\nnot timed, so every miss counted: {', '.join(untimed)}")


def score(workspace, cases, advise, name, model, baselines):
    """Prints the fresh programs' figures apart from those of the programs used in tuning."""
    for title, fresh in (("Programs and commands", False), ("Fresh programs", True)):
        group = [case for case in cases if (case.set == "fresh") == fresh]
        if not group:
            continue
        columns = [(path.stem if path else "default",
                    collect_verdicts(workspace, group, advise, name, path))
                   for path in [model] + baselines]
        verdicts = columns[0][1]
        print(f"== {title}: {len(group)} cases, recordings '{name}' ==")
        print_mistakes(verdicts)
        print_pathologies(verdicts)
        print_confusions(verdicts)
        print_left_out(verdicts)
        print_headlines(columns)
        print()
