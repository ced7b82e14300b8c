#!/bin/bash
# Ignored signals, sandboxes, debuggers, signals to the group and the death of advise, at every level.
. tests/support/common.sh
. "$ROOT/tests/support/levels.sh"
build_harm_cases cc
for level in "${LEVELS[@]}"; do
	use_level "$level"
	TMPDIR=$SCRATCH "${AT[@]}" ./harm_cases 15 || fail "at level $level"
done
