#!/bin/bash
# What is outdated, or asked for again, is measured anew, and nothing else is lost.
. tests/support/common.sh
db=$ADVISE_HOME/advise.db
sql() { sqlite3 "$db" "$1"; }
rows() { sql "SELECT measurement, family, variant, hex(counts) FROM measurements WHERE $1 ORDER BY 1"; }
build() { cc -O2 -shared -fPIC -I"$ROOT" "$ROOT/tests/fixtures/plug_in.c" -o mine.so "$@"; }
mine=("$ADVISE_PLAIN" collect --kernels mine.so --only mine --variants 1 --sources os,probe)
changes_nothing() {
	rows true >before
	expect_status 0 "$@"
	rows true | cmp - before || fail "it changed the sweep: $*"
}

# The shipped sweep is current.
sweeps=("$ROOT"/models/sweeps/*.sweep)
expect_status 0 "$ADVISE_PLAIN" import "${sweeps[0]}"
sql "UPDATE cpus SET id = '$("$ADVISE" models --format json | jq -r .cpu)';
	DELETE FROM measurements WHERE pathology NOT IN ('division', 'indirect-branch')"
changes_nothing "$ADVISE" rank division
expect_no_text err .

build
expect_status 0 "${mine[@]}"
changes_nothing "${mine[@]}"

# --again replaces its own part, and only once that has been measured.
rows "pathology != 'mine' OR method = 0" >others
rows "pathology = 'mine' AND method = 1" >first
expect_status 137 env SLOW_SETUP=1 timeout -s KILL 1 "${mine[@]}" --again
rows "pathology = 'mine' AND method = 1" | cmp - first || fail "a killed --again lost rows"
units=$(sql 'SELECT count(*) FROM units')
expect_status 0 "${mine[@]}" --again --shard 1/2
rows "pathology = 'mine' AND method = 1" >second
[ "$(grep -Fxf first second | cut -d'|' -f2 | sort -u | wc -l)" = 1 ] ||
	fail "a shard of two families did not replace just one"
expect_status 0 "${mine[@]}" --again
rows true >now
! grep -qFxf first now || fail "--again left old rows"
[ "$(sql 'SELECT count(*) FROM units')" = "$units" ] || fail "--again changed the number of units"
rows "pathology != 'mine' OR method = 0" | cmp - others || fail "--again lost others' rows"

# Another version of a plug-in: the old rows stay, and are not used.
rows true >old
build -DSTEP=3
expect_status 125 "$ADVISE_PLAIN" train --kernels mine.so --no-collect
expect_text err 'other kernels of mine, which are left out'
expect_text err 'outdated; train without'
sql "UPDATE measurements SET family = 'old-' || family WHERE pathology = 'mine' AND family = 'two'"
expect_status 0 "${mine[@]}"
expect_text err 'other kernels of mine; .* measured anew'
[ "$(rows true | wc -l)" -gt "$(wc -l <old)" ] || fail "nothing was measured anew"
rows true | sed -n "s/|old-/|/; 1,$(wc -l <old)p" | cmp - old || fail "old rows were lost"
changes_nothing "${mine[@]}"
expect_status 0 "$ADVISE" rank mine --format json
expect_json out '.families == 2'
expect_no_text err .

# An event that meant something else is left out, until it has been measured anew beside the old.
sql "UPDATE events SET scale = 7 WHERE name = 'probe:divide'"
changes_nothing "$ADVISE" rank mine --format json
expect_text err 'other meanings of 1 event, which are left out'
expect_no_text out '"probe:divide["@]'
rows true >old
expect_status 0 "${mine[@]}"
rows true | sed -n "1,$(wc -l <old)p" | cmp - old || fail "old rows were lost"
changes_nothing "${mine[@]}"
expect_status 0 "$ADVISE" rank mine --format json
expect_text out '"probe:divide"'

# Rows of other built-in kernels, from a file: no command uses them.
sql "UPDATE units SET name = iif(instr(name, '@'), substr(name, 1, instr(name, '@') - 1), name) ||
	'@00000001.00000001' WHERE name LIKE '%/division/%'"
expect_status 0 "$ADVISE" export --no-model -o other.sweep
export ADVISE_HOME=$SCRATCH/elsewhere
expect_status 0 "$ADVISE" import other.sweep
expect_status 125 "$ADVISE" rank division
expect_text err 'other kernels of division'
expect_status 125 "$ADVISE" pool --save none other.sweep
expect_text err 'other.sweep is outdated: .* kernels of division'

# A sweep of the first release has no fingerprints. It still serves where nothing is measured.
export ADVISE_HOME=$SCRATCH/first-release
db=$ADVISE_HOME/advise.db
expect_status 0 "$ADVISE_PLAIN" import "${sweeps[0]}"
sql "UPDATE cpus SET id = '$("$ADVISE" models --format json | jq -r .cpu)';
	DELETE FROM measurements WHERE pathology NOT IN ('slow-instruction', 'indirect-branch');
	UPDATE units SET name = substr(name, 1, instr(name, '@') - 1)"
changes_nothing "$ADVISE" rank slow-instruction
expect_text err 'outdated: .* kernels of version 0.1.0'
expect_text out 'probe:'

# With hardware counters too, a second sweep repeats nothing, and --again replaces.
export ADVISE_HOME=$SCRATCH/simulated SIMULATED_INSTANT=1 SIMULATED_EVENTS=50
db=$ADVISE_HOME/advise.db
simulated=("$BUILD/tests/advise-simulated" collect --quick --only division)
expect_status 0 "${simulated[@]}"
units=$(sql 'SELECT count(*) FROM units')
changes_nothing "${simulated[@]}"
expect_status 0 "${simulated[@]}" --again
[ "$(sql 'SELECT count(*) FROM units')" = "$units" ] || fail "--again added units beside the old"
