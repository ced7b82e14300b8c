#!/bin/bash
# The unit tests that need an Arm CPU: above all, the interpreter against single-stepping.
. tests/guest/common

GUEST_FILES=("$BUILD"/aarch64/tests/unit/aarch64/test_*)
guest <<'END'
set -e
for test in ./test_*; do "$test"; done
END
grep -E 'instructions (compared|in)' out
