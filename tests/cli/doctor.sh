#!/bin/bash
# `advise doctor` with real obstacles. tests/guest/access.sh has those that need a kernel setting.
. tests/support/common.sh

cause() { expect_json out ".checks[] | select(.name == \"$1\") | .cause == $2"; }

expect_status 0 "$ADVISE" doctor
expect_text out '^(ok|limited|blocked) +pmu '
[ ! -e "$ADVISE_HOME" ] || fail "doctor wrote something"

# Reports send the reader here for what they did not check.
"$ADVISE" -o advice.json true
for name in $(jq -r '.not_checked[] | select(.reason != "too few samples").pathology' advice.json); do
	expect_text out "^limited +coverage .*$name"
done

(ulimit -n 40 && expect_status 0 "$ADVISE" doctor --format json)
cause descriptors '"descriptors"'

touch file
ADVISE_HOME=file/below expect_status 0 "$ADVISE" doctor --format json
cause data '"unwritable"'

expect_status 0 "$TOOLS/deny_perf" "$ADVISE" doctor --format json
cause perf '"seccomp"'
cause ptrace '"seccomp" | not'
