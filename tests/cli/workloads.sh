#!/bin/bash
# Before-and-after commands become rows of the sweep. tests/unit/test_savings.c has their labels.
. tests/support/common.sh

FILE="my wörk/loads.ini"
mkdir "my wörk"
build() { cc -O2 -g "$@" -o "my wörk/a päir" "$ROOT/tests/fixtures/workload_pair.c"; }
collect() { "$ADVISE" collect --no-kernels --workloads "$FILE" "$@"; }
query() { sqlite3 "$ADVISE_HOME/advise.db" "$1"; }
expect_query() { [ "$(query "$1")" = "$2" ] || fail "$1 gave $(query "$1"), not $2"; }
expect_units() { expect_query 'select count(*) from units' "$1"; }
build

# Every mistake is found before anything runs.
refused() {
	printf '[first]\nafter = touch ran\n[sécond]\n%b\n' "$1" >"$FILE"
	expect_status 125 collect
	expect_text err "$FILE: .*$2"
	[ ! -e "my wörk/ran" ] && [ ! -e "$ADVISE_HOME" ] || fail "something ran before: $1"
}
refused 'aftre = true' '\[sécond\]: unknown key `aftre`; did you mean after'
refused 'after = true\nfault = divison' '\[sécond\]: .*did you mean division'
refused 'after = true\nalso = division, nonesuch' '`also`: unknown pathology `nonesuch`'
refused 'after = true\nbefore = true' '`fault` is missing'
refused 'fault = division\nbefore = true' '`after` is missing'
refused 'after = ./absent' '\[sécond\]: `after`: there is no program `./absent`'
refused 'after = PATH=/nowhere true' 'no program `true` in PATH'
refused 'after = A=1' 'only sets variables'
refused 'after = true "open' '`after`: .*quot'
refused 'after = true | cat' '`\|` needs a shell'
refused 'after = true\nAfter = false' 'given twice'
refused 'after = true\ninput = absent' '`input`: cannot read'
refused 'after = true\ntiming = cpu' 'wall or reported'
refused 'after = true\ntimeout = soon' '`timeout` is a number'
refused 'after = true\n[first]' '\[first\] is already in this file'
refused 'after true' 'KEY = VALUE'
refused '\xff' 'UTF-8'
expect_status 125 "$ADVISE" collect --no-kernels
expect_text err 'add --workloads'
expect_status 125 "$ADVISE" train --no-collect --workloads "$FILE"
expect_text err 'would not run the workloads'

# Each that fails is named. That is an error only if none is left.
cat >"$FILE" <<'END'
[exits]
after = sh -c 'echo no such table >&2; exit 3'
[hangs]
after = sleep 1000
timeout = 0.2
[mute]
after = echo hello
timing = reported
END
expect_status 125 collect
expect_text err 'run several times'
expect_text err '\[exits\] is skipped: .*status 3.*no such table'
expect_text err '\[hangs\] is skipped: .*did not finish in 0.2 s'
expect_text err '\[mute\] is skipped: .*"hello".*SECONDS UNITS'
expect_units 0

# As an editor on Windows saves it.
echo 3 >"my wörk/rounds"
{
	printf '\xef\xbb\xbf'
	sed 's/$/\r/' <<'END'
[timed by itself]
Fault = Dependency_Chain
before = "./a päir" 9
after = "./a päir" 0
also = Division , scalar-loop
timing = reported

[whole runs]
fault = division
lineage = pairs
before = SECRET=hunter2 sh -c 'read n && [ $SECRET ] && exec "./a päir" $((n * 7))'
after = "./a päir" 5
input = rounds
also = none

[healthy]
after = "./a päir" 5
[broken]
after = false
END
} >"$FILE"
expect_status 0 collect --access timer --shard 1/2
expect_units 2
expect_status 0 collect --access timer
expect_text err '\[broken\] is skipped'
expect_units 3
expect_query "select distinct family, pathology, role, ifnull(also, '-'), flavour, access
	from measurements order by 1, 3" "healthy||2|*|command|0
pairs|division|0|-|command|0
pairs|division|1|-|command|0
timed by itself|dependency-chain|0|division,scalar-loop|command|0
timed by itself|dependency-chain|1|division,scalar-loop|command|0"
expect_query 'select count(*) from measurements where role != 0 and cost != 0 or cost > 0.99' 0
expect_query 'select count(distinct family) from measurements where cost > 0.4' 2
# Its set-up is no row.
expect_query "select count(*) from measurements where family like 'timed%' and role = 1" 1
query .dump >dump
expect_no_text dump 'hunter2|päir|wörk'

# What is done is not repeated, until it is asked for or has changed.
expect_status 0 collect --access timer
expect_units 3
expect_status 0 collect --access timer --only dependency-chain --again
expect_units 3
build -O1
expect_status 0 collect --access timer --only dependency-chain
expect_units 4
sed -i 's/Dependency_Chain/denormals/' "$FILE"
expect_status 0 collect --only denormals --variants 6
expect_units 7

# The rows travel without their file, and are no kernels.
rm -r "my wörk"
expect_status 125 "$ADVISE" rank
expect_text err 'no kernel with a fault'
expect_no_text err 'other kernels'
query 'select count(*) from measurements' >stored
expect_status 0 "$ADVISE" export --data -o all.sweep
export ADVISE_HOME=$SCRATCH/other
expect_status 0 "$ADVISE" import all.sweep
expect_query 'select count(*) from measurements' "$(cat stored)"
