#!/bin/bash
# advise audit: this machine's own events, from an empty data folder, and the simulated PMU's.
. tests/support/common.sh

expect_status 125 "$ADVISE" audit --cpu elsewhere
expect_text err 'no sweep'

expect_status 0 "$ADVISE_PLAIN" audit --format json
expect_json out '.events[] | select(.event == "os:rusage-minor-faults") |
	.verdict == "true" and (.weights | keys) == ["faults"]'

# The second time it measures nothing.
cp "$ADVISE_HOME/advise.db" before.db
expect_status 0 "$ADVISE" audit
expect_text out '^true +os:rusage-minor-faults claims faults; it counts (0.99|1.0.) per fault'
cmp before.db "$ADVISE_HOME/advise.db"
expect_status 125 "$ADVISE" rank
expect_text err 'no kernel with a fault.*advise collect'

export SIMULATED_INSTANT=1 SIMULATED_EVENTS=50
expect_status 0 "$BUILD/tests/advise-simulated" audit
expect_text out '^misleading +pmu:branches claims branches; it counts 1.00 per taken-branch$'
expect_text out '^misleading +pmu:L1-dcache-loads .* 1.00 per load \+ 1.00 per store$'
expect_text out 'use pmu:cpu/mem-loads/ instead \(perf stat -e '
