#!/bin/bash
# The benchmark runs, reckons rightly, and refuses what it cannot measure. No time is judged here.
. tests/support/common.sh
bench=("$ROOT/tests/bench/bench" --build "$BUILD" --folder "$SCRATCH/a bench" --repeats 1)

expect_status 0 "${bench[@]}" finding memory commands --seconds 0.3 \
	--only shard_router --only 200-threads --only rank-usual --only diff-usual
expect_text out '^\| shard_router \| division \| [0-9.]+ \| 1 of 1 \|$'
expect_text out '^\| 200-threads \| [0-9]+ \| [0-9]+ \| met \| 0\.[0-9]+ \| met \|$'
expect_text out '^\| rank-usual \| 200 events x 2,000 rows \| [0-9.]+ \|'
expect_text out '^\| diff-usual \| 1 s of python3'

expect_status 0 "${bench[@]}" targets --only thread-start --patience 0.001
expect_text out '^\| starting .* \| 1 \| [0-9.]+ ms \| 0.2 ms \| undecided \|$'

expect_status 1 "${bench[@]}" short --only nothing
expect_text err 'matches no row'
expect_status 2 "${bench[@]}" shrot
expect_text err 'there is no section shrot'

PYTHONPATH=$ROOT/tests/bench /usr/bin/python3 -B - <<'PYTHON'
from overhead import PERF, Timing, judge
from timing import decide, interval, spread


def judged(ours, perfs):
    own = {"bare": [1] * len(ours), "advise": ours, PERF: perfs}
    return judge({tool: [Timing(0, each, 0) for each in own[tool]] for tool in own},
                 "advise", "own", 0.015)


assert interval([1, 2, 3, 4, 5, 6]) == (1, 3.5, 6)
assert interval(range(1, 11)) == (3, 5.5, 8)
assert decide([1] * 5) == "undecided" and decide([1] * 6) == "met"
assert decide([-1] * 11 + [5]) == "MISSED" and decide([-1, 1] * 6) == "undecided"
assert spread([0.03, 0.01, 0.011], 100) == "1.1 (1.0 to 3.0)"
assert judged([1.01], [1.05]) == "met"
assert judged([1.02], [1.05]) == "MISSED"
assert judged([1.01], [1.015]) == "MISSED"
assert judged([1.01, 1.02, 1.01], [1.05] * 3) == "met, within noise"
PYTHON
