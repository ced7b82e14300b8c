#!/bin/bash
# A run that could not be judged does not pass a check.
. tests/support/common.sh
"$TOOLS/write_examples"
report() { "$ADVISE" report --model example.model "$@"; }
compare() { "$ADVISE" diff --model example.model "$@"; }
report -o known.json both.rec

expect_status 0 "$ADVISE" true
expect_status 0 "$ADVISE" -D all -W all true
for check in '-D all' '-D division' '--baseline known.json'; do
	expect_status 125 "$ADVISE" $check true
	[ "$(grep -c 'too few samples to pass or fail' err)" = 1 ] || fail "not said once: $(cat err)"
	expect_status 3 "$ADVISE" $check sh -c 'exit 3'
	expect_status 125 report $check short.rec
	expect_status 0 report $check clean.rec
done

# The report is still written, and stderr says why it is no pass.
expect_status 125 "$ADVISE" -D all -o short.json true
expect_json short.json .too_few_samples
expect_text err '^advise: .*too few samples to pass or fail'
expect_status 125 report -D all --format sarif short.rec
expect_text err '^advise: .*too few samples to pass or fail'

expect_status 0 compare clean.rec short.rec
for pair in 'clean.rec short.rec' 'short.rec clean.rec' 'known.json short.json'; do
	expect_status 125 compare -D all $pair
	expect_text err '^advise: short\.(rec|json): .*too few samples'
done

# The kernel reports more CPU time than the samples stand for: a tenth of the run, or a third.
unsampled() {
	cp "$1" "$2"
	sqlite3 "$2" "UPDATE run SET user_seconds = (SELECT sum(running) FROM regions) / (1 - $3)"
}
unsampled clean.rec tenth.rec 0.1
unsampled clean.rec third.rec 0.33
unsampled both.rec faulty.rec 0.33
expect_status 0 report -D all tenth.rec
expect_status 0 report -o third.json third.rec
expect_status 125 report -D all -o advice third.rec
expect_text err '33% of the run went unjudged'
expect_status 125 report -D all faulty.rec
expect_status 125 compare -D all clean.rec third.rec
expect_status 125 compare -D all clean.rec third.json

expect_status 0 report -D sync-io -o advice clean.rec
expect_text err 'sync-io is denied, but was not checked: no disk'
expect_status 0 report -D sync-io clean.rec
expect_text out 'sync-io is denied, but was not checked'
expect_status 0 compare -D sync-io both.rec clean.rec
expect_text err 'clean.rec: sync-io is denied, but was not checked'
