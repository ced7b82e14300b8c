#!/bin/bash
# The examples of docs/many-machines.md: MPI ranks, and shards under GNU parallel.
. tests/support/common.sh
command -v mpirun.mpich >/dev/null && command -v parallel >/dev/null || skip "needs mpich and parallel"
PATH=$BUILD:$PATH
export HOME=$SCRATCH

mpicc.mpich -O2 -g "$ROOT/docs/examples/ranks.c" -o app
mpirun.mpich -launcher fork -n 4 ./app >alone
expect_status 0 mpirun.mpich -launcher fork -n 4 advise record -o 'run.%h.%p' ./app
cmp alone out
expect_status 0 "$ADVISE" report --format json run.*
expect_json out '.recordings == 4'
jq -r '.findings[] | select(.pathology == "division" and .function == "sum_of_remainders").found_in[]' out >accused
for recording in run.*; do
	sqlite3 "$recording" "SELECT DISTINCT '$recording' FROM frames WHERE function = 'sum_of_remainders'"
done >dividing
[ "$(wc -l <dividing)" = 2 ] || fail "not just the odd ranks were seen to divide"
diff dividing accused || fail "the finding does not name the ranks that divide"

# The shards of a sweep are its units, each once.
sweep='collect --quick --only division'
parallel --will-cite -j 2 --halt now,fail=1 \
	"export ADVISE_HOME=shard.{}; advise $sweep --shard {}/2 && advise export --data -o part.{}" ::: 1 2
expect_status 0 "$ADVISE" import part.*
expect_text out ' units added, 0 already there'
units() { sqlite3 "$ADVISE_HOME/advise.db" 'SELECT name FROM units'; }
units >joined
expect_text joined division
advise $sweep
units | cmp - joined
