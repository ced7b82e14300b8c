#!/bin/bash
# The harm cases on AArch64, at every level.
. tests/guest/common
build_harm_cases aarch64-linux-gnu-gcc
GUEST_FILES=(harm_cases delicate woken* crowded* rough*)
guest -n 2 -t 1700 <<'END'
set -e
./harm_cases 5
for level in 2 3; do
	echo "$level" >/proc/sys/kernel/perf_event_paranoid
	echo "paranoid $level"
	su tester -c './harm_cases 5'
done
END
