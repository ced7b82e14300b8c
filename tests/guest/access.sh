#!/bin/bash
# `advise doctor` under the settings of a real kernel, which a test may not change on the host.
. tests/guest/common

guest <<'END'
set -e
try() {
	echo "$3" >"/proc/sys/kernel/$2"
	echo "== $1"
	su tester -c '/job/advise doctor --format json'
}
echo "== root"
./advise doctor --format json
try paranoid3 perf_event_paranoid 3
try paranoid2 perf_event_paranoid 2
try paranoid1 perf_event_paranoid 1
try yama1 yama/ptrace_scope 1
try yama2 yama/ptrace_scope 2
END

check() {
	section "$1"
	expect_json "$1" ".checks[] | select(.name == \"$2\") | .status == \"$3\" and .cause == $4"
}
check root pmu ok null
check root tracepoints ok null
check paranoid3 perf blocked '"paranoid"'
expect_text paranoid3 'perf_event_paranoid=2'
check paranoid3 pmu blocked '"perf"'
check paranoid2 perf limited '"paranoid"'
check paranoid2 pmu ok null
check paranoid1 perf ok null
check yama1 ptrace limited '"yama"'
check yama2 ptrace blocked '"yama"'
