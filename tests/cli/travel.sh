#!/bin/bash
# export, import, models and pool on made-up data, and files of version 1.
. tests/support/common.sh
"$TOOLS/write_examples"
at() { ADVISE_HOME=$SCRATCH/$1 "$ADVISE" "${@:2}"; }
refused() {
	expect_status 125 at "${@:2}"
	expect_text err "$1"
}

refused 'no model is installed' empty export -o none
refused 'no sweep' empty export --data -o none
refused 'add -o FILE' empty export
expect_status 0 at empty models --format json
expect_json out '[.models[] | [.origin, .used]] == [["shipped", true]] and .sweeps == []'
[ ! -e empty ] && [ ! -e none ] || fail "a refusal left files"

# A report is the same after its model has travelled, even through Windows.
mkdir -p source/models/trained
cp example.model source/models/trained/
cp advise.db source/
at source report --format json both.rec >before.json
expect_json before.json '.findings | length == 2'
at source export --cpu example --data -o 'é x.model'
sed 's/$/\r/' 'é x.model' >crlf.model
expect_status 0 at target import crlf.model
at target report --format json both.rec | cmp - before.json
at empty report --format json --model crlf.model both.rec | cmp - before.json
at target export --cpu example --data -o - | cmp - 'é x.model'
expect_status 0 at target import 'é x.model'
expect_text out '0 units added, 1 already there'
expect_text out 'is already installed'
expect_status 0 at source import crlf.model
expect_text out 'trained here still comes first'

# Nothing is replaced unasked, and one bad file stops them all.
"$TOOLS/write_planted" whole alpha 1000 1 1
refused 'would replace .* --replace' target import whole kernel-only.model
refused 'different models' empty import example.model kernel-only.model
head -c -20 whole >cut
refused 'cut is damaged' empty import example.model whole cut
sed '1s/2/3/' whole >newer
refused 'version 3, newer' empty import newer
refused 'has no sweep' empty import --no-model example.model
refused 'has a sweep and no model' empty report --model whole both.rec
[ ! -e empty ] || fail "a refused import left files"
at target models --format json >out
expect_json out '[.sweeps[].cpu] == ["example"]'
cmp example.model target/models/imported/example.model
expect_status 0 at target import --replace kernel-only.model
cmp kernel-only.model target/models/imported/example.model

# A host borrows another CPU's model, says so, and passes it on.
at borrower import foreign.model >out
echo junk >borrower/models/imported/broken.model
expect_status 0 at borrower models
expect_text out '^\* imported .*foreign.model'
expect_text out 'used: .*without hardware events'
expect_text out 'not used: .*broken.model is not a model'
at borrower export -o - 2>err | cmp - foreign.model

# Shards join to the whole; unlike CPUs stay apart.
for k in 1 2 3; do "$TOOLS/write_planted" "part.$k" alpha 1000 "$k" 3; done
"$TOOLS/write_planted" other beta 1000 1 1
"$TOOLS/write_planted" larger alpha 2000 1 1
at joined import part.* other >out
at single import whole >out
rows() {
	sqlite3 "$1/advise.db" "SELECT units.name, role, family, variant, slowdown, cost, hex(counts)
		FROM measurements JOIN units USING (unit) JOIN cpus USING (cpu) WHERE id = 'alpha' ORDER BY 1, 2"
}
rows single >rows
[ "$(wc -l <rows)" = 300 ] || fail "not 300 rows"
rows joined | cmp - rows
at joined models --format json >out
expect_json out '[.sweeps[] | [.cpu, .recorded]] == [["alpha", 300], ["beta", 300]]'
refused 'different cache sizes' empty import part.1 larger
refused 'different cache sizes' single import other larger
at single models --format json >out
expect_json out '[.sweeps[].cpu] == ["alpha"]'

# A pooled model does not depend on the order of its sweeps, and is at home on each of their CPUs.
"$TOOLS/write_planted" third example 1000 1 1
expect_status 0 "$ADVISE_PLAIN" pool --from-scratch --save one.model --format json whole third
expect_json out '.cpus == (["alpha", "example"] | map({cpu: ., precision: 1, recall: 1}))'
expect_status 0 "$ADVISE_PLAIN" pool --from-scratch --save two.model third whole
expect_text out 'alpha: found 100 of 100 faults, with 0 false alarms'
cmp one.model two.model
at empty report --model one.model --format json both.rec >out
expect_json out '.model.origin == "trained" and .model.cpu == "a pool of 2 CPUs"'
refused 'two sweeps are of alpha' empty pool --save none whole part.1
refused 'has no sweep' empty pool --save none example.model

# Files that version 1 wrote must always open.
cp -r "$ROOT/tests/fixtures/version-1" old
expect_status 0 at old-import import old/example.model
at old-import report --format json old/example.rec >out
expect_json out '[.findings[].function] == ["worker", "scale"]'
expect_status 0 at old-import report -D all --baseline old/report.json old/example.rec
at old export --cpu example --no-model -o old.sweep
at old-import export --cpu example --no-model -o - | cmp - old.sweep
at old models --format json >out
expect_json out '.sweeps == [{cpu: "example", events: 3, units: 1, counted: 1, recorded: 0}]'
