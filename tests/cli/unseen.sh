#!/bin/bash
# Work is seen wherever it is done, and what cannot be seen is stated and rules nothing out.
. tests/support/common.sh
. "$ROOT/tests/support/levels.sh"
cc -O1 -g -pthread -o brief "$FIXTURES/brief.c"
cc -O1 -g -pthread -o crowded "$FIXTURES/crowded.c"
cc -O1 -g -pthread -fsanitize=address -o sanitized "$FIXTURES/brief.c"
sed '/syscall(SYS_getppid)/s/syscall(SYS_getppid)/getppid()/' "$FIXTURES/brief.c" |
	cc -O1 -g -pthread -static -I"$FIXTURES" -x c -o static -
strip -o stripped static
GOCACHE=$SCRATCH/go CGO_ENABLED=0 go build -o busy "$FIXTURES/busy.go"

# advise_on STATUS WORD...: leaves the JSON report in ./out.
advise_on() { expect_status "$1" "${AT[@]}" ./advise --format json -o - "${@:2}"; }
# expect_mostly_in FUNCTION: it has most of the CPU time that was accounted for.
expect_mostly_in() {
	expect_json out "([.functions[] | select(.function == \"$1\") | .self] | add) > 0.5 * (.account.user + .account.kernel)"
}

for level in "${LEVELS[@]}"; do
	use_level "$level"
	for case in threads processes; do
		advise_on 0 ./brief $case
		expect_mostly_in divide
	done

	touch more
	advise_on 125 -D all ./brief outlived
	rm more
	expect_json out '.ruled_out == [] and (tostring | test("still at work"))'

	advise_on 0 --delay 1 sh -c 'timeout 0.5 ./brief threads; sleep 1; ./brief calls-by-number'
	expect_json out '.samples > 20 and ([.functions[] | select(.function == "divide") | .self] | add // 0) < 0.2'
	advise_on 0 --delay 5 true
	expect_text out 'before --delay had passed'
done

for level in "${LEVELS[@]}"; do
	[ "$level" != user ] || continue # which sees no system calls
	use_level "$level"
	advise_on 0 ./brief calls-by-number
	expect_json out '.system_calls[0].name == "getppid"'
done

use_level timer
for program in sanitized static; do
	advise_on 0 ./$program one-thread
	expect_mostly_in divide
done
advise_on 0 sh -c './busy; true'
expect_mostly_in main.divide

advise_on 125 -D all ./stripped one-thread
expect_json out '.account.unjudged > .account.user + .account.kernel and .ruled_out == []'
expect_text out 'statically linked.*--trace'
advise_on 0 --trace ./stripped one-thread
expect_json out '.too_few_samples | not'

"${AT[@]}" ./advise -D all -o sandbox.json ./crowded sandbox >out 2>err && fail "a sandbox passed -D all"
expect_json sandbox.json '.account.unjudged > .account.user + .account.kernel and .ruled_out == []'
expect_text sandbox.json 'added a seccomp filter'

# Our own filter refuses perf, so the setting is not to blame.
expect_no_text sandbox.json paranoid
