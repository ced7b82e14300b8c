#!/bin/bash
# Baselines of stripped code and of version 1, and what reports give away of a version 1 recording.
. tests/support/common.sh
"$TOOLS/write_examples"
report() { "$ADVISE" report --model example.model "$@"; }

# stripped NAME FINGERPRINT SHIFT: false-sharing in a nameless function.
stripped() {
	cp sharing.rec "$1.rec"
	sqlite3 "$1.rec" "UPDATE frames SET function = NULL, file = NULL, line = 0,
		fingerprint = $2 || frame, \"offset\" = \"offset\" + $3"
	report -o "$1.json" "$1.rec"
}
stripped first "'aa'" 0
stripped moved "'aa'" 4096
stripped other "'bb'" 0
stripped elsewhere "'bb'" 64
# A cost that only moves has not grown.
for known in first.json first.rec; do
	expect_status 0 report --baseline $known moved.rec
	expect_status 0 report --baseline $known other.rec
done
"$ADVISE" diff --model example.model --format json first.json other.rec >out
expect_json out '.went == [] and .came == [] and (.stayed | length) == 1'
# Where its earlier place still has it, it has.
jq --slurpfile other other.json '.findings += $other[0].findings' first.json >twice.json
expect_status 1 "$ADVISE" diff -D all --format json first.json twice.json
expect_json out '[.stayed[], .came[] | .fingerprint[:2]] == ["aa", "bb"]'
identity() { report --format sarif "$1" | jq -c '.runs[0].results[0].partialFingerprints'; }
[ "$(identity first.rec)" = "$(identity moved.rec)" ] || fail "SARIF loses a function that moved"
[ "$(identity first.rec)" != "$(identity other.rec)" ] || fail "SARIF mixes two functions up"

# The first reports have no fingerprints, and know a function by an address in it.
jq 'del(.account, (.findings[] | .fingerprint, .places, .cost)) | .findings[0].offset = "0x1010"' first.json >old.json
expect_status 0 report --baseline old.json first.rec
expect_status 0 report --baseline old.json elsewhere.rec
OLD=$ROOT/tests/fixtures/version-1/report.json
expect_status 0 report --baseline "$OLD" both.rec
jq 'del(.findings[1]) | .ruled_out += ["division"]' "$OLD" >ruled-out.json
expect_status 1 report --baseline ruled-out.json both.rec
expect_text out '^error\[division\]'
expect_text out 'judged by another model'
jq 'del(.findings[1])' "$OLD" >unknown.json
expect_status 0 report --baseline unknown.json both.rec
expect_text out 'division was not checked in the baseline'
expect_status 125 report --baseline short.rec both.rec
expect_text out "the baseline's own run could not be judged"

# A known fault fails once it has grown, but not because another was mended.
report -o both.json both.rec
expect_status 0 report --baseline both.json division.rec
jq '(.findings[0].speedup[] = 1.1) | (.account.costs[0] | .low, .expected, .high) = 0.09' both.json >smaller.json
expect_status 1 report --baseline smaller.json both.rec
expect_text out 'has grown from about 9% in the baseline'
expect_status 1 "$ADVISE" diff --model example.model -D all --format json smaller.json both.rec
expect_json out '[.grew[].pathology] == ["false-sharing"] and (.stayed | length) == 2'

# A cost can grow with no finding.
jq '.findings = []' both.json >spread.json
report -o clean.json clean.rec
expect_status 1 "$ADVISE" diff -D division clean.json spread.json
expect_text out '^grew +division in the run as a whole'
expect_status 0 "$ADVISE" diff -D sync-io clean.json spread.json

# Version 1 kept arguments and whole paths.
cp "$ROOT/tests/fixtures/version-1/example.rec" old.rec
chmod u+w old.rec
sqlite3 old.rec "UPDATE frames SET file = '$PWD/pool.c', module = '$PWD/app';
	UPDATE command SET text = '$PWD/app'; INSERT INTO command VALUES (1, '--password=hunter2')"
for format in text json sarif html; do
	expect_status 0 report -v --format $format "$PWD/old.rec"
	expect_text out 'pool\.c'
	expect_no_text out "hunter2|$PWD"
	expect_status 0 report -v --format $format "$PWD/old.rec" "$PWD/old.rec"
	expect_no_text out "hunter2|$PWD"
done
expect_status 0 report old.rec
expect_text out 'stats\[id\]\.jobs'
expect_status 0 report --keep-arguments --format json old.rec
expect_json out '.command == ["app", "--password=hunter2"] and .hot_spots[0].file == "pool.c"'
