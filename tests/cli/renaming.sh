#!/bin/bash
# Advice does not depend on what events are called, and a fit depends only on the sweep and seed.
. tests/support/common.sh

! grep -rnE '"(pmu|os|probe):[a-zA-Z]' "$ROOT"/{profile,models,trainer,advisor} --include='*.[ch]' ||
	fail "only collector/ may name an event"

cc -O2 -g -o router "$ROOT/tests/programs/core/shard_router.c"

# A part of a shipped sweep stands in for this CPU's, so that the fit owes nothing to today's timing.
sweeps=("$ROOT"/models/sweeps/*.sweep)
expect_status 0 "$ADVISE_PLAIN" import "${sweeps[0]}"
sqlite3 "$ADVISE_HOME/advise.db" "UPDATE cpus SET id = '$("$ADVISE" models --format json | jq -r .cpu)';
	DELETE FROM measurements WHERE pathology NOT IN ('division', 'indirect-branch', '')"
expect_status 0 "$ADVISE" record -o run.recording ./router

advise_after_training() {
	expect_status 0 "$ADVISE_PLAIN" train --no-collect --from-scratch
	expect_status 0 "$ADVISE" report --format json -o "$1" run.recording
}
advise_after_training before.json
expect_json before.json '.model.origin == "trained" and .findings[0].pathology == "division"'

# The new names sort in the opposite order, and have no source in front.
for file in "$ADVISE_HOME/advise.db" run.recording; do
	sqlite3 "$file" "SELECT name FROM events"
done | sort -ru | awk '{ print $0 "|x" 1000 + NR }' >names
for file in "$ADVISE_HOME/advise.db" run.recording; do
	sqlite3 "$file" "CREATE TEMP TABLE names (old, new)" ".import names names" \
		"UPDATE events SET name = (SELECT new FROM names WHERE old = name),
			denominator = (SELECT new FROM names WHERE old = denominator)"
done
advise_after_training after.json
expect_json after.json '.findings[0].evidence[0].event | test("^x[0-9]+$")'
# An event's plain words go with its name.
unnamed='del(.findings[].evidence[] | .event, .description)'
diff <(jq "$unnamed" before.json) <(jq "$unnamed" after.json) || fail "the advice changed"
