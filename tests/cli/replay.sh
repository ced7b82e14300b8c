#!/bin/bash
# The shipped model on stored recordings of each pathology and its twin: a worse one fails here.
. tests/support/common.sh

tar -xf "$ROOT/tests/fixtures/replay.tar.xz"
mapfile -t cases < <(basename -a -s .json times/*)
[ "${#cases[@]}" = "$("$ADVISE" explain | grep -c '^  *[a-z0-9]')" ] || fail "${#cases[@]} programs"

score() {
	expect_status 0 "$ROOT/tests/eval/evaluate" score --advise "$ADVISE_PLAIN" --folder . "$@" "${cases[@]}"
}
# figure LABEL: the first number after it.
figure() { sed -n "s/^$1  *\([0-9.]*\).*/\1/p" out; }
# Each bound is one case short of what the shipped model gets.
is_good_enough() {
	jq -en "$(figure 'first finding right: programs') >= 33 and
		$(figure 'twins accused of the old fault') <= 1 and
		$(figure 'false finding: twins and healthy') <= 5 and
		$(figure 'ruled out, yet costs 15% or more') == 0 and
		$(figure 'cost inside the range') >= 28 and
		$(figure 'median error of cost, in points') <= 12" >/dev/null
}

score
is_good_enough || fail "the advice got worse: $(cat out)"
score --model "$ROOT/tests/fixtures/version-1/example.model"
! is_good_enough || fail "a poor model passes: $(cat out)"
