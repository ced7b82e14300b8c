#!/bin/bash
# Folded stacks and pprof's format, of old, hostile and real recordings.
. tests/support/common.sh
"$TOOLS/write_examples"
export HOME=$SCRATCH GOCACHE=${GOCACHE:-$(go env GOCACHE)}

expect_status 0 "$ADVISE" report --format folded "$ROOT/tests/fixtures/version-1/example.rec" both.rec
[ "$(cat out)" = $'app;scale 800000\napp;worker 2800000' ] || fail "other stacks: $(cat out)"

sqlite3 hostile.rec "UPDATE frames SET function = 'a;b' || function WHERE frame = 0;
	UPDATE stacks SET kernel = 0.4 WHERE stack = 0"
expect_status 0 "$ADVISE" report --format folded hostile.rec
iconv -f UTF-8 -t UTF-8 out >/dev/null
expect_no_text out $'\033'
[ "$(sed -E 's/^[^;]+;[^;]+(;\[kernel\])? ([0-9]+)$/\2\1/' out | sort | xargs)" = \
	'1000000 200000 400000;[kernel]' ] || fail "a name broke a line: $(cat out)"

pprof() {
	"$ADVISE" report --format pprof -o profile "$1"
	expect_status 0 go tool pprof "${@:2}" profile
	[ ! -s err ] || fail "pprof complains: $(cat err)"
}
pprof hostile.rec -top -unit ms
expect_text out '^ *1000ms .* 1400ms .* a;bworker'
expect_text out '^ *400ms .* \[kernel\]$'
expect_no_text out $'\033'
pprof both.rec -list worker
expect_text out '1.40s +3:.*jobs\+\+'

cc -O2 -g -pthread -o app "$ROOT/tests/fixtures/phases.c"
"$ADVISE" record -o app.rec ./app sleep >/dev/null
pprof app.rec -traces -sample_index cpu
grep -A1 ' compute$' out >callers
expect_text callers ' main$'
expect_text out 'process: +app$'
pprof app.rec -top -cum -sample_index blocked
expect_text out ' idle$'
