#!/bin/bash
# The evaluation harness, against a stand-in for advise whose reports this test writes.
. tests/support/common.sh

cat >stand-in <<'END'
#!/bin/bash
if [ "$1" = record ]; then
	echo "${WRAPPED:-bare} ${*:5}" >>"${0%/*}/recorded"
	basename "$5" >"$3"
else
	[ "$4" = --model ] && exec echo '{"findings": []}'
	cat "${0%/*}/$(cat "${!#}").json" 2>/dev/null || echo '{"findings": []}'
fi
END
chmod +x stand-in
evaluate() { "$ROOT/tests/eval/evaluate" --advise stand-in --folder 'my results' "$@"; }
cases=(sensor_filter shard_router scan_profile trace_export tuned_dgemm)

# finding PROGRAM PATHOLOGY FUNCTION STACK LINES_OFF LOW HIGH; each costs 60% of the run.
finding() {
	local source=${1%-fixed}.c line
	line=$(cat "$ROOT"/tests/programs/*/"$source" | grep -n '/\* guilty' | cut -d: -f1)
	jq -n "{findings: [{pathology: \"$2\", function: \"$3\", stack: $4, file: \"/src/$source\",
		line: ($line + $5), cost: {low: $6, expected: 0.6, high: $7}}]}" >"$1.json"
}
gain() { echo "{\"gain\": $2}" >"my results/times/$1.json"; }

expect_status 0 evaluate list core
[ "$(awk '{print $3}' out | sort -u | wc -l)" = 12 ] || fail "the core set: $(cat out)"
expect_status 1 evaluate build no-such-program
expect_text err "no program, set or pathology matches 'no-such-program'"
expect_status 1 evaluate time shard_router
expect_text err 'run the build step'

expect_status 0 evaluate build "${cases[@]}"
expect_status 0 evaluate time --repeats 1 shard_router
expect_json 'my results/times/shard_router.json' '.gain == .plain / .twin'
expect_status 1 evaluate score "${cases[@]}"
expect_text err 'run the record step'

# A twin gets its own size. A second run is served from the cache, unless the wrapper differs.
for _ in 1 2; do expect_status 0 evaluate record "${cases[@]}"; done
[ "$(wc -l <recorded)" = 9 ] || fail "recorded: $(cat recorded)"
expect_text recorded 'bare .*/shard_router-fixed [0-9]+$'
expect_status 0 evaluate record tuned_dgemm --wrapper 'env WRAPPED=wrapped'
expect_text recorded '^wrapped .*/tuned_dgemm$'

# Right, by an inlined function; right, but far off in line and gain; a caller; too small a gain.
finding sensor_filter branch-mispredict main '["ns::select_alarms(int)", "main"]' 2 0.5 0.75
finding shard_router division route_keys.constprop.0 '[]' 3 0.5 0.75
finding scan_profile strided-access helper '["helper", "column_ink"]' 0 0.5 0.75
finding shard_router-fixed division route_keys '[]' 0 0.5 0.75
echo '{"findings": [], "ruled_out": ["division", "small-syscalls"]}' >trace_export.json
gain sensor_filter 3 && gain shard_router 5 && gain scan_profile 9 && gain trace_export 1.2
expect_status 0 evaluate score "${cases[@]}" --baseline silent.model
expect_text out '^miss +scan_profile .*wanted strided-access in column_ink; got .* in helper'
expect_no_text out '^miss +trace_export'
expect_text out '^false shard_router-fixed: division'
expect_text out '^division +1/2 +50% +\(9-91\) +1/1 100% +\(21-100\)$'
expect_text out '1 strided-access -> the same, in another function'
expect_text out '^first finding right: programs +2/3 +67% +\(21-94\) +0/3 +0% +\(0-56\)$'
expect_text out 'core twelve.* 2/4 '
expect_text out '^false finding: twins and healthy +1/5 +20% +\(4-62\) +0/5 '
expect_text out '^twins accused of the old fault +1/4 '
expect_text out '^line within two +1/2 '
# The fixes save 66.7, 80, 88.9 and 16.7 points. The last fault has no cost in its report.
expect_text out '^ruled out, yet costs 15% or more +1/4 .* 0/4 '
expect_text out '^median error of cost, in points +18.3 +73.3$'
expect_text out '^cost inside the range +1/4 .* 0/4 '
expect_text out '^range shard_router: saves 80%, not 50% to 75%'
expect_text out '^interval score; best constant range +107.6; 72.2 '
gain scan_profile 1.01
expect_status 0 evaluate score "${cases[@]}"
expect_text out '^costs under 5%, said over 20% +1/1 '
gain scan_profile 9
gain trace_export 1.1
expect_status 0 evaluate score "${cases[@]}"
expect_text out '^ruled out, yet costs 15% or more +0/3 '

# A Go program's twin is built with the fix, and a method is known by its plain name.
expect_status 0 evaluate build meter_totals
grep -qaF '(*Register).AddAll' 'my results/bin/meter_totals-fixed' || fail 'the twin lacks the fix'
! grep -qaF '(*Register).AddAll' 'my results/bin/meter_totals' || fail 'the program has the fix'
expect_status 0 evaluate record meter_totals
echo '{"findings": [{"pathology": "atomic-churn", "function": "main.(*Register).Add"}]}' >meter_totals.json
expect_status 0 evaluate score meter_totals
expect_text out '^first finding right: programs +1/1 '

# Hot spots, here of another folder's programs: two lines off is right, and three is not.
mkdir 'my cases'
for name in near far; do printf 'int main(void)\n{\n\treturn 0; /* guilty */\n}\n' >"my cases/$name.c"; done
echo 'int main(void) { return 0; }' >'my cases/unmarked.c'
echo '{"findings": [], "hot_spots": [{"file": "near.c", "line": 5}]}' >near-c.json
echo '{"findings": [], "hot_spots": [{"file": "far.c", "line": 6}, {"file": "far.c", "line": 3}]}' >far-c.json
expect_status 0 evaluate spots --cases 'my cases' --deny-perf "$TOOLS/deny_perf"
expect_text out '^first hot spot within two lines +1/2 +50% +\(9-91\) +1/2 +50% +\(9-91\)$'
expect_text out '^spot +far-c, perf denied: wanted \[3\]; got far.c:6'
[ "$(grep -c '/near-c bad$' recorded)" = 2 ] || fail "recorded: $(cat recorded)"
