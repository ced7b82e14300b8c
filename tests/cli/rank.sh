#!/bin/bash
# advise rank: its formats on a made-up sweep with hostile names, bad input, and real kernels.
. tests/support/common.sh

expect_status 125 "$ADVISE" rank
expect_text err 'no sweep.*advise collect'
expect_status 125 "$ADVISE" rank page-fault
expect_text err 'did you mean page-faults'
[ ! -e "$ADVISE_HOME" ] || fail "rank made the data folder"

mkdir "$ADVISE_HOME"
hostile=$'=SUM(1,"é")<script>\e[2J'
"$TOOLS/make_sweep" "$ADVISE_HOME/advise.db" 40 600 "$hostile"
expect_status 125 "$ADVISE" rank
expect_text err 'advise collect.*--cpu made-up'
rank() { expect_status 0 "$ADVISE" rank --cpu made-up "$@"; }

rank p2 --format json
expect_json out '.schema == 1 and .pathology == "p2" and .combinations == []'
expect_json out '.events[0] | .event == "pmu:e2" and .significant and .low <= .score and .score <= .high'
expect_json out '[.events[].score] | length == 40 and . == (sort | reverse) and min >= 0 and max <= 1'
rank --format json --top 2
expect_json out '.pathologies | length == 32 and all(.events | length == 2)'
rank p2 --format json --sources os
expect_json out '.events == [] and .not_ranked != null'

rank P0
expect_text out '\* .*=SUM'
expect_no_text out $'\e'
rank p0 --format csv --top 1
expect_text out "^\"p0\",event,\"'=SUM\\(1,\"\"é\"\"\\)"
[ "$(wc -l <out)" = 2 ] || fail "not one row: $(cat out)"
for only in "" p0; do
	rank $only --format html -o "a page.html"
	expect_text "a page.html" '&lt;script&gt;'
	expect_text "a page.html" 'class="heat"'
	expect_text "a page.html" '<circle'
	expect_no_text "a page.html" '<script|"-?(nan|inf)'
done

cp "a page.html" kept.html
expect_status 125 "$ADVISE" rank --cpu made-up division -o "a page.html"
expect_text err 'no kernel of division.*advise collect'
cmp "a page.html" kept.html

# Which event wins among so few kernels is up to timing; that one counts the faults is not.
"$ADVISE_PLAIN" collect --quick --only page-faults --sources os 2>err || fail "$(cat err)"
expect_status 0 "$ADVISE" rank page-faults --format json
expect_json out 'any(.events[]; (.event + (.folded | join(" ")) | test("minor-faults")) and
	.with_fault > .without_fault)'
