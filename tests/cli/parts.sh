#!/bin/bash
# `advise report` on part of a run.
. tests/support/common.sh
cc -O1 -g -pthread -o app "$ROOT/tests/fixtures/parts.c"
cp app other
"$ADVISE_PLAIN" record -o run.rec sh -c './app 200 200 200 >threads; ./other 0 0 200 >/dev/null'
"$ADVISE_PLAIN" record -o other.rec ./other 0 0 200 >/dev/null

# holds 'PROCESS:FUNCTION...' ARGUMENT...: those that have over 50 ms in the part.
holds() {
	expect_status 0 "$ADVISE" report --format folded "${@:2}"
	local got
	got=$(sed -nE 's/^([^;]+).*;(set_up|in_thread|solve)\b.* ([0-9]+)$/\1:\2 \3/p' out |
		awk '{ sum[$1] += $2 } END { for (name in sum) if (sum[name] > 50000) print name }' | sort | xargs)
	[ "$got" = "$1" ] || fail "'$got', not '$1', for ${*:2}: $(cat out)"
}
thread=$(awk '$1 == "in_thread" { print $2 }' threads)
process=$(awk '$1 == "solve" { print $2 }' threads)
read -r began ended < <(sqlite3 -separator ' ' run.rec "SELECT first, last FROM threads WHERE tid = $thread")

holds 'app:in_thread app:set_up app:solve other:solve' run.rec
holds 'app:in_thread' --thread "$thread" run.rec
holds 'other:solve' --process other run.rec
holds 'app:in_thread app:set_up app:solve' --process "$process" run.rec
holds 'app:solve other:solve' --function solve run.rec
holds 'app:solve' --function solve --process app run.rec
holds 'app:set_up' --to "$began" run.rec
holds 'app:in_thread' --from "$began" --to "$ended" run.rec
holds 'app:solve other:solve' --from "$ended" run.rec

holds 'app:solve' --process app --function solve other.rec run.rec
expect_text err 'left out 1 of 2 recordings'
expect_status 0 "$ADVISE" report --format json --function solve run.rec other.rec
expect_json out '.recordings == 2 and .cpu_seconds > 0.4 and .cpu_seconds < 0.8'

refused() {
	expect_status 125 "$ADVISE" report -o advice "${@:2}"
	expect_text err "$1"
	[ ! -e advice ] || fail "a report was written: ${*:2}"
}
refused 'run.rec: .*slove.*solve' --function slove run.rec
refused "run.rec: .*$thread" --thread 1 run.rec
refused 'no recording has that part; other.rec: .*absent.*other' --process absent other.rec run.rec
refused 'run.rec: .* s\b' --from 100000 run.rec
refused 'must come last' --from 0.2 --to 0.1 run.rec
refused 'example.rec: .*record' --to 0.1 run.rec "$ROOT/tests/fixtures/version-1/example.rec"

# The ending of -o chooses the format, also for a run; and pprof stays off a terminal.
"$ADVISE" report -o run.PPROF run.rec
gzip -t <run.PPROF
"$ADVISE_PLAIN" -o now.folded ./app 0 0 200 >/dev/null
expect_text now.folded '^app;.*solve.* [0-9]+$'
expect_status 125 script -qec "'$ADVISE' report --format pprof run.rec" /dev/null
expect_text out 'binary; write it to a file'
