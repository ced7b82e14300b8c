#!/bin/bash
# A sweep resumes, and a user's own pathology is learned and outlives its library.
. tests/support/common.sh
rows() { sqlite3 "$ADVISE_HOME/advise.db" 'SELECT count(*) FROM measurements'; }

expect_status 125 "$ADVISE" train --no-collect
expect_status 125 "$ADVISE" collect --only divsion
expect_text err 'division'
expect_status 125 "$ADVISE" collect --shard 3/2
expect_text err 'K from 1 to N'
expect_status 125 "$ADVISE" train --kernels missing.so
expect_text err 'cannot load kernels'

expect_status 0 "$ADVISE" collect --only redundant-copy --variants 1 --access user
first=$(rows)
[ "$first" -gt 5 ] || fail "only $first rows"
families() { sqlite3 "$ADVISE_HOME/advise.db" "SELECT count(DISTINCT family) FROM measurements WHERE method = $1"; }
[ "$(families 0)" -ge "$(families 1)" ] || fail "--only counted just a sample of the families"
expect_status 0 "$ADVISE" collect --only redundant-copy --variants 1 --access user
[ "$(rows)" = "$first" ] || fail "finished work was repeated"

mkdir advise
cp "$ROOT/kernels/kernel.h" advise/
cc -O2 -shared -fPIC -I. "$ROOT/docs/examples/repeated_strlen.c" -o "my kernels.so" -lm
expect_status 125 "$ADVISE_PLAIN" train --from-scratch --kernels "my kernels.so" --only Repeated_Strlen
expect_text err 'without --only'
expect_status 0 "$ADVISE_PLAIN" train --from-scratch --kernels "my kernels.so" --no-collect --format json
learned='.pathologies[] | select(.name == "repeated-strlen") | .slowdown > 2 and .not_checked == null'
expect_json out "$learned"
rm "my kernels.so"
expect_status 0 "$ADVISE" train --from-scratch --no-collect --format json
expect_json out "$learned"

# Recording anew spares it too, and a model that would forget it is not installed.
expect_status 0 "$ADVISE_PLAIN" train --quick --again --only redundant-copy --format json
expect_json out "$learned"
sqlite3 "$ADVISE_HOME/advise.db" "DELETE FROM measurements WHERE pathology = 'repeated-strlen'"
expect_status 125 "$ADVISE_PLAIN" train --from-scratch --quick --no-collect
expect_text err 'would forget repeated-strlen'
