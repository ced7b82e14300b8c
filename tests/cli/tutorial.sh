#!/bin/bash
# Follows docs/tutorial.md as an ordinary user: runs its commands and makes its edits, in order.
# What the model finds depends on the machine and its load, so only the rest is checked.
. tests/support/common.sh
. "$ROOT/tests/support/levels.sh"

cp -r "$ROOT/docs" .
chmod -R a+rX docs
awk '
	/^```/ {
		if (block == "diff") print "END_OF_EDIT"
		block = substr($0, 4)
		if (block == "diff") print "patch --quiet --fuzz=0 rain.c <<\"END_OF_EDIT\""
		next
	}
	block == "diff" { print }
	block == "console" && sub(/^\$ /, "") { print }
' docs/tutorial.md >steps
mkdir -m 777 user
expect_status 0 "${AS_USER[@]}" env HOME="$SCRATCH/user" PATH="$SCRATCH:$PATH" bash -eu steps

# Each of the four versions prints the tutorial's answer, and each fix is compared.
answer=$(grep -m 1 '^gauge ' docs/tutorial.md)
[ "$(grep -cxF "$answer" out)" = 4 ] || fail "a version gave another answer: $(grep '^gauge' out)"
[ "$(grep -c '^measured .* in one run each' out)" = 4 ] || fail "not four comparisons: $(cat out)"
expect_text user/rain/before.html 'title="keep_wet: '
