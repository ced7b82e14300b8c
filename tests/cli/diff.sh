#!/bin/bash
# advise diff: on made-up recordings, whose advice is known exactly, and on real runs.
. tests/support/common.sh
"$TOOLS/write_examples"
report() { "$ADVISE" report --model example.model "$@"; }
compare() { "$ADVISE" diff --model example.model "$@"; }
# Costs and their ranges are the judge's business.
expect_exactly() {
	diff -u - <(sed -E 's/[0-9.]+x (to [0-9.]+x|or more)/LOW to HIGH/; s/(about|was) [0-9]+%/\1 N%/g' out) ||
		fail "the output differs"
}
for name in both division sharing; do report -o $name.json $name.rec; done

for pair in 'both.rec division.rec' 'both.json division.json' 'both.json division.rec'; do
	expect_status 0 compare $pair
	expect_exactly <<'END'
went       false-sharing at pool.c:3 in worker, about N% of run time
stayed     division at pool.c:5 in scale, about N% of run time (was N%)

faster     worker: from 1.40 s to 0.20 s, 7.0x
same       scale: from 0.40 s to 0.40 s, within the sampling error

measured   3.0x faster: from 1.80 s to 0.60 s, in one run each
predicted  LOW to HIGH faster, for what went
END
done
expect_status 0 compare -D all sharing.json sharing.rec
expect_text out '^measured +no change'
expect_no_text out '^(faster|slower)'
expect_status 1 compare -D all --format json sharing.json both.rec
expect_json out '[.came[].function] == ["scale"] and .measured_speedup < 1 and .predicted_speedup == null'
expect_json out '.functions[0] | .function == "scale" and .change == "slower" and (.within_error | not) and
	(.self | .before == 0.2 and .after == 0.4 and .error > 0 and .p < 0.01)'
expect_json out '.functions[] | select(.function == "worker") | .change == "same" and .within_error'

for name in both division; do
	jq '.functions[0:0] = [{function: "main"}, {function: "wrapper"}, {function: "_start", system: true} |
		. + {self: 0, total: 1, total_samples: 1000}]' $name.json >called-$name.json
done
expect_status 0 compare called-both.json called-division.json
expect_text out '^faster +main, with its calls: from 1.80 s to 0.60 s, 3.0x$'
expect_no_text out '_start|wrapper'

# Few samples say nothing, of findings or of functions.
expect_status 0 compare --format json sharing.rec short.rec
expect_json out '.went == [] and (.unchecked | length) == 1'
expect_status 0 compare --format json clean.rec short.rec
expect_json out '.functions[].within_error'

jq '.exit_status = 3' division.json >failed.json
expect_status 0 compare --format json both.rec failed.json
expect_json out '.measured_speedup == null and .functions == [] and .functions_not_compared != null'
expect_status 0 compare "$ROOT/tests/fixtures/version-1/report.json" both.rec
expect_text out 'not compared: the first file has no times'

# A process that was watched for twice as long did not get slower.
jq '.exit_status = null' both.json >watched.json
jq '.exit_status = null | (.seconds, .account.seconds) *= 2' both.json >longer.json
expect_status 0 compare watched.json longer.json
expect_text out '^same +worker: from 77.8% to 77.8%'
expect_no_text out '^slower'

jq '.functions = [range(20) as $i | .functions[0] | .function = "f\($i)\u001b[2J"]' both.json >many.json
expect_status 0 compare many.json both.json
expect_text out '^note +[0-9]+ more changed'
expect_status 0 compare -v many.json both.json
[ "$(grep -c '^faster .*to no samples' out)" = 20 ] || fail "not every function: $(cat out)"
expect_no_text out $'\e'
jq -c '.findings = [range(2001) | {pathology: "division"}]' both.json >many.json
expect_status 125 compare many.json both.json
expect_text err 'more than the 2000 findings'

# Each function uses a set CPU time, whatever else the machine does.
cc -O1 -g -pthread -o app "$ROOT/tests/fixtures/parts.c"
cp app renamed
"$ADVISE_PLAIN" record -o first.rec ./app 400 200 400 >/dev/null
"$ADVISE_PLAIN" -o again.json ./app 400 200 400 >/dev/null
"$ADVISE_PLAIN" record -o changed.rec ./renamed 400 800 50 >/dev/null
changes='[.functions[] | select(.function | IN("set_up", "in_thread", "solve")) | {(.function): .change}] | add'
expect_status 0 "$ADVISE" diff --format json first.rec again.json
expect_json out "$changes"' == {set_up: "same", in_thread: "same", solve: "same"}'
expect_status 0 "$ADVISE" diff --format json first.rec changed.rec
expect_json out "$changes"' == {set_up: "same", in_thread: "slower", solve: "faster"}'
