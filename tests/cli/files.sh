#!/bin/bash
# The choice of model, files that are damaged or too new, and the documented queries.
. tests/support/common.sh
"$TOOLS/write_examples"

expect_model() {
	expect_status 0 "$ADVISE" report --format json both.rec
	expect_json out "$1"
}
expect_model '.model.origin == "shipped"'
[ ! -e "$ADVISE_HOME" ] || fail "the data folder was created"
mkdir -p "$ADVISE_HOME"/models/{trained,imported}
cp foreign.model "$ADVISE_HOME/models/imported/a.model"
expect_model '(.model | del(.id)) == {cpu: "CPU foreign", origin: "imported", sources: ["os", "probe"]} and
	(.notes[0] | contains("another CPU"))'
cp example.model "$ADVISE_HOME/models/imported/"
expect_model '(.model | del(.id)) == {cpu: "CPU example", origin: "trained", sources: ["pmu", "os", "probe"]}'
cp kernel-only.model "$ADVISE_HOME/models/trained/example.model"
expect_model '.model.cpu == "CPU example" and .notes == []'
head -c 200 example.model >"$ADVISE_HOME/models/trained/example.model"
expect_model '.model.cpu == "CPU example" and .notes == []'
expect_text err 'passing over a model: .*damaged'
cp example.model "$ADVISE_HOME/models/trained/"
expect_model '.model.origin == "trained" and .notes == []'

# Where no model serves, the time is still accounted for.
cp both.rec unserved.rec
sqlite3 unserved.rec 'UPDATE run SET sources = 1'
expect_status 125 "$ADVISE" report -D all --format json unserved.rec
expect_json out '.findings == [] and .ruled_out == [] and .hot_spots[0].function == "worker" and
	any(.notes[]; contains("no net"))'

refused() {
	local message=$1
	shift
	expect_status 125 "$ADVISE" report "$@"
	expect_text err "$message"
	[ "$(wc -l <err)" = 1 ] || fail "more than one line: $(cat err)"
}
refused 'no net for .* level "user"' --model kernel-only.model both.rec
refused 'both.rec is not a model' --model both.rec both.rec
refused 'example.model is not a recording' example.model
refused 'advise.db is not a recording' advise.db
refused 'No such file' absent.rec
refused 'Is a directory' .
truncate -s 300M huge
refused 'limit of 256 MiB' huge
refused 'limit of 256 MiB' --model huge both.rec
refused 'which is an input' -o ./both.rec both.rec

echo old >kept
while IFS='|' read -r change message; do
	cp both.rec changed.rec
	sqlite3 changed.rec "$change"
	refused "$message" changed.rec -o kept
done <<'END'
PRAGMA user_version = 3|version 3, newer .* upgrade advise
UPDATE stacks SET region = 2|damaged \(stacks\)
DELETE FROM stack_frames|damaged \(stacks\)
UPDATE stack_frames SET frame = -1|damaged \(stack_frames\)
UPDATE stack_frames SET stack = stack + 2|damaged \(stack_frames\)
UPDATE regions SET process = 1|damaged \(regions\)
UPDATE regions SET running = -1|damaged \(regions\)
UPDATE regions SET counts = zeroblob(16)|damaged \(regions.counts\)
UPDATE clues SET event = 3|damaged \(clues\)
UPDATE clues SET stack = 2|damaged \(clues\)
UPDATE clues SET region = 2|damaged \(clues\)
UPDATE phases SET region = 2|damaged \(phases\)
DELETE FROM frames WHERE frame = 0|damaged \(frames\)
UPDATE events SET name = 'same'|damaged \(events\)
UPDATE run SET access = 3|damaged \(run.access\)
UPDATE cpus SET id = hex(zeroblob(99))|damaged \(cpus.id\)
DROP TABLE notes; CREATE VIEW notes AS SELECT 0 AS note, 'x' AS text|damaged
END
[ "$(cat kept)" = old ] || fail "a failed report replaced its output"

# -o keeps links, modes and streams.
chmod 600 kept
ln -s kept link
"$ADVISE" report both.rec -o link
[ -L link ] && [ "$(stat -c %a kept)" = 600 ] || fail "the link or the mode was lost"
ln -s later dangling
"$ADVISE" report both.rec -o dangling
[ -L dangling ] && cmp later kept || fail "a link to a new file was not followed"
{ echo first; "$ADVISE" report both.rec -o /dev/stdout; } >both
[ "$(cat both)" = "first"$'\n'"$(cat kept)" ] || fail "-o /dev/stdout lost text"
expect_status 125 sh -c '"$0" report both.rec >/dev/full' "$ADVISE"
expect_text err 'No space left'

documented() { sed -n "/^\`\`\`sql $1/,/^\`\`\`\$/{/\`\`\`/!p}" "$ROOT/docs/formats.md"; }
documented recording | sqlite3 -bail both.rec >out
expect_text out '^worker\|1.4$'
documented sweep | sqlite3 -bail advise.db >out
expect_text out '^example\|false-sharing\|4.0$'
expect_text out '^probe:first\|2120.0\|$'
