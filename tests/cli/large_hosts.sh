#!/bin/bash
# On a host with many CPUs or threads, the profile is true and its price bounded. Samples that are
# lost are stated, and their time goes to nothing else.
. tests/support/common.sh
. "$ROOT/tests/support/levels.sh"
cc -O1 -g -pthread -o brief "$FIXTURES/brief.c"
cc -O1 -g -pthread -o busy_host "$FIXTURES/busy_host.c"

# online LIST: the CPUs that advise is told of.
mkdir -p sys/devices/system/cpu
export SYSFS_PATH=$SCRATCH/sys ONLINE=$SCRATCH/sys/devices/system/cpu/online
online() { printf %s "$1" >"$ONLINE" && chmod 666 "$ONLINE"; }
real=$(cat /sys/devices/system/cpu/online)

advise_on() { expect_status 0 "${AT[@]}" ./advise --format json -o - "$@"; }
expect_mostly_in() {
	expect_json out "([.functions[] | select(.function == \"$1\") | .self] | add) > 0.5 * (.account.user + .account.kernel)"
}
expect_no_calls() {
	expect_json out '([.system_calls[].share] | add // 0) < 0.1 and .account.kernel < 0.1'
	expect_json out 'all(.findings[]; .pathology | test("call|fault|io") | not)'
}

for level in "${LEVELS[@]}"; do
	[ "$level" != timer ] || continue
	use_level "$level"
	online 0-191
	advise_on sh -c 'ls -l /proc/$PPID/fd >descriptors.$0; ./brief one-thread; true' "$level"
	[ "$(grep -c perf_event "descriptors.$level")" -le 3 ] || fail "$(cat "descriptors.$level")"
	expect_json out ".access == \"$level\" and .account.unjudged < 0.3"
	expect_mostly_in divide
	advise_on ./busy_host many-threads
	expect_mostly_in compute_with_all
	advise_on ./busy_host descendants
	expect_mostly_in compute

	for cpus in "$real" 0-191; do
		online "$cpus"
		advise_on ./busy_host stops-reader
		expect_json out '.account.unjudged > 0.4 and (.notes | any(test("samples were lost")))'
		expect_no_calls
	done
done

# Work is still seen after so many fleeting processes that they were left alone.
online "$real"
for level in "${LEVELS[@]}"; do
	use_level "$level"
	advise_on sh -c 'for i in $(seq 200); do /bin/true; done; ./brief one-thread; ./brief one-thread'
	expect_mostly_in divide
done

# The clock of the thread that starts them is exchanged for a quiet one, and back. The old ones are
# closed, and its next thread is heard of.
online 0-191
use_level user
advise_on sh -c 'for i in $(seq 400); do /bin/true; done; sleep 0.5
	ls -l /proc/$PPID/fd >descriptors.after; exec ./brief one-thread'
[ "$(grep -c perf_event descriptors.after)" -le 3 ] || fail "$(cat descriptors.after)"
expect_json out 'any(.functions[]; .function == "divide" and .self > 0.1)'

online "$real"
use_level user
read -r first second < <(python3 -c 'import os; print(*sorted(os.sched_getaffinity(0))[:2])')
if [ -n "$second" ]; then
	online "$first"
	AT+=(NEW_CPU="$second" taskset -c "$first")
	advise_on ./busy_host new-cpu
	expect_json out '.access == "user" and (.notes | any(test("came online")))'
	expect_json out '.account.unjudged > 0.15 and .account.unjudged < 0.7'
	expect_no_calls
fi

# The one thread that works is found among thousands, with few descriptors.
online "$real"
use_level "${LEVELS[-1]/timer/user}"
"${AT[@]}" ./busy_host thousands &
program=$!
await test -e started
"${AT[@]}" prlimit --nofile=256 ./advise --format json -o - -p $program >out 2>err &
watcher=$!
has_clocks() { ls -l /proc/$watcher/fd | grep -c perf_event >/dev/null; }
await has_clocks
touch go
wait $program $watcher
expect_json out '.access != "timer"'
expect_mostly_in compute
