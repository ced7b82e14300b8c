#!/bin/bash
# `advise doctor` with real obstacles. tests/guest/access.sh has those that need a kernel setting.
. tests/support/common.sh

cause() { expect_json out ".checks[] | select(.name == \"$1\") | .cause == $2"; }

expect_status 0 "$ADVISE" doctor
expect_text out '^(ok|limited|blocked) +pmu '
[ ! -e "$ADVISE_HOME" ] || fail "doctor wrote something"
expect_text out '^ok +run +a trial run was sampled at level'

# Reports send the reader here for what a model cannot check.
"$TOOLS/write_examples"
ADVISE_HOME=own "$ADVISE" import foreign.model >out
ADVISE_HOME=own expect_status 0 "$ADVISE" doctor
expect_text out '^limited +coverage +sync-io not checked: no disk'

(ulimit -n 40 && expect_status 0 "$ADVISE" doctor --format json)
cause descriptors '"descriptors"'

touch file
ADVISE_HOME=file/below expect_status 0 "$ADVISE" doctor --format json
cause data '"unwritable"'

expect_status 0 "$TOOLS/deny_perf" "$ADVISE" doctor --format json
cause perf '"seccomp"'
cause ptrace '"seccomp" | not'
expect_json out '.checks[] | select(.name == "run") | .finding | endswith("level timer")'

# The sampler's file may not be written, so nothing is left to sample with.
(ulimit -f 64 && expect_status 0 "$TOOLS/deny_perf" "$ADVISE" doctor --format json)
expect_json out '.checks[] | select(.name == "run") | .status == "blocked"'
