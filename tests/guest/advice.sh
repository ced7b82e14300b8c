#!/bin/bash
# An ordinary user gets advice from the shipped model, with perf and with the timer.
. tests/guest/common

for name in trace_export sensor_filter; do
	aarch64-linux-gnu-gcc -O2 -g -I"$ROOT" -I"$ROOT/tests/programs" -o "$name" \
		"$ROOT/tests/programs/core/$name.c"
	GUEST_FILES+=("$name")
done
guest <<'END'
set -e
for level in 2 3; do
	echo "$level" >/proc/sys/kernel/perf_event_paranoid
	for name in trace_export sensor_filter; do
		su tester -c "./advise --format json -o /tmp/advice ./$name 100" >/dev/null 2>&1
		echo "== $name$level"
		cat /tmp/advice
	done
done
END
check() {
	section "$1"
	expect_json "$1" "any(.findings[]; .pathology == \"$2\" and .function == \"$3\" and .line > 0)"
}
for level in 2 3; do
	check "trace_export$level" small-syscalls export_batch
	check "sensor_filter$level" branch-mispredict select_alarms
done
