#!/bin/bash
# The account of real runs, at each level of access. The programs run for a fixed CPU time.
. tests/support/common.sh
. "$ROOT/tests/support/levels.sh"
cp "$FIXTURES/phases.c" .
cc -O2 -g -pthread -o app phases.c
line_of() { grep -n "/\* $1 \*/" phases.c | cut -d: -f1; }

account() {
	rm -f run.rec
	"${AT[@]}" ./advise record -o run.rec ./app "$@" >kernel_share 2>err
	"$ADVISE" report --format json -o all.json run.rec
	expect_json all.json '.account | .user + .kernel + .blocked + .unjudged - 1 | fabs < 0.01'
}

for level in "${LEVELS[@]}"; do
	echo "$level"
	use_level "$level"

	account write /dev/null
	expect_json all.json ".account.kernel - $(cat kernel_share) | fabs < 0.05"
	expect_json all.json '.system_calls[0] | .name == "pwrite64" and .function == "trickle"'
	expect_json all.json ".hot_spots[0] | .line == $(line_of writes) and .callee == \"pwrite\""
	"$ADVISE" report --format json --function set_up -o part.json run.rec
	expect_json part.json '.account.kernel < 0.15 and .hot_spots[0].function == "compute"'

	account stall
	expect_json all.json ".hot_spots[0] | .line == $(line_of stalls) and .share > 0.6"

	# A parent in wait() and four idle threads, beside one that works and then sleeps.
	account idle
	expect_json all.json '.account.blocked < 0.15 and .hot_spots[0].function == "compute"'
	account sleep
	expect_json all.json '.account.blocked > 0.25 and .account.blocked < 0.65'
	expect_json all.json "any(.hot_spots[:2][]; .line == $(line_of sleeps))"

	account deep
	expect_json all.json '.functions[] | select(.function == "main" or .function == "descend") |
		.total > 0.85 and .total <= 1'
	expect_json all.json 'any(.functions[]; .function == "main")'
done
