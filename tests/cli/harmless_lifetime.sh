#!/bin/bash
# Signals to advise, its death, attaching, daemons and job control leave the program as it was.
. tests/support/common.sh
. "$ROOT/tests/support/levels.sh"
cc -O1 -pthread -o delicate "$FIXTURES/delicate.c"

# start COMMAND...: starts the service through it; sets $started and $service.
start() {
	rm -f enough
	: >log
	"${AT[@]}" env --default-signal "$@" ./delicate service >log 2>report &
	started=$!
	await grep -q ready log
	service=$(sed -n 's/^ready //p' log)
}
finish() {
	touch enough
	await grep -q finished log
}
traces() { cat "/proc/$service/timers" 2>/dev/null || true; grep -hE '^(TracerPid|SigIgn|SigBlk)' "/proc/$service"/task/*/status; }
is_watching() { ls -l "/proc/$1/fd" 2>/dev/null | grep -q pidfd; }

for level in "${LEVELS[@]}"; do
	use_level "$level"

	start ./advise
	# As `kill $(pidof advise)` does, but to this test's processes alone.
	for pid in $(pidof advise); do
		case " $started $(cat "/proc/$started/task/$started/children") " in
		*" $pid "*) kill -TERM "$pid" ;;
		esac
	done
	kill -HUP "$started"
	await grep -q 'got TERM' log
	await grep -q 'got HUP' log
	finish
	wait "$started" || fail "$level: advise did not outlive the signals that it passed on"

	start ./advise
	kill -KILL "$started"
	wait "$started" 2>/dev/null || true
	finish

	rm enough
	: >log
	"${AT[@]}" ./advise sh -c './delicate service & sleep 0.05' >log 2>report
	finish

	start
	traces >before
	for option in --verbose --trace; do
		expect_status 0 "${AT[@]}" ./advise -p "$service" $option --duration 0.1 -o "$level$option.json"
		expect_json "$level$option.json" '.exit_status == null and .seconds >= 0.1'
		traces | diff before - || fail "$level: attaching left something behind"
	done
	for signal in INT KILL; do
		"${AT[@]}" env --default-signal ./advise -p "$service" --format json -o "$level.$signal" &
		await is_watching $!
		sleep 0.1
		kill "-$signal" $!
		wait $! 2>/dev/null || true
	done
	expect_text "$level.INT" schema
	finish
	expect_no_text log got

	rm enough
	python3 "$FIXTURES/terminal.py" "${AT[@]}" ./advise || fail "$level: job control"
done

# Without perf, nothing harmless can sample a running process. The report says so, and what can.
expect_text timer--verbose.json 'shows only where it waits.*--trace'
expect_no_text timer--trace.json 'shows only where it waits'
