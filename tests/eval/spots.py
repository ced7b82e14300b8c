"""Scores the first hot spot of each single-fault program, with perf and where it is denied."""
from cases import Failure
from judge import is_guilty_place
from score import COLUMN, read_report, share
from steps import for_each


def describe(spot):
    if not spot:
        return "no hot spot"
    return (f"{spot.get('file')}:{spot.get('line')} in {spot.get('function')} "
            f"({spot.get('share') or 0:.0%})")


def score_spots(workspace, cases, advise, name, wrapper, deny_perf):
    """Builds and records what is missing. Returns the number of cases that failed."""
    if not deny_perf.exists():
        raise Failure(f"{deny_perf} is missing; run make {deny_perf}")
    runs = [(case, "plain") for case in cases if case.guilty_lines and len(case.faults) == 1]
    if not runs:
        raise Failure("none of these programs has one fault and a guilty line")
    if failed := for_each(workspace.build_variant, runs):
        return failed
    figures = {}
    for title, folder, words in (("with perf", name, wrapper),
                                 ("perf denied", name + "-denied",
                                  [str(deny_perf.resolve())] + wrapper)):
        if failed := workspace.record(runs, advise, folder, words):
            return failed
        figures[title] = []
        for case, variant in runs:
            report = read_report(advise, workspace.recording(folder, case, variant))
            spot = (report.get("hot_spots") or [None])[0]
            figures[title].append(is_guilty_place(spot, case))
            if not figures[title][-1]:
                print(f"spot  {case.name}, {title}: wanted {case.guilty_lines}; "
                      f"got {describe(spot)}")
    print(f"\n{'':38}" + "".join(f"{title:>{COLUMN}}" for title in figures))
    print(f"{'first hot spot within two lines':38}"
          + "".join(f"{share(flags):>{COLUMN}}" for flags in figures.values()))
    return 0
