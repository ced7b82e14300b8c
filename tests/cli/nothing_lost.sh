#!/bin/bash
# Kills at random moments, a full disk and commands at once. KILLS=100 makes it thorough.
. tests/support/common.sh
RANDOM=${SEED:-1}
database=$ADVISE_HOME/advise.db
cpu=$("$ADVISE" models --format json | jq -r .cpu)
mapfile -t pathologies < <("$ADVISE" explain --format json | jq -r '.pathologies[].name')

# Every stored measurement, as sorted lines.
stored() {
	[ "$(sqlite3 "$1" 'PRAGMA integrity_check')" = ok ] || fail "$1 is corrupt"
	sqlite3 "$1" 'SELECT cpu, name, measurement, slowdown, hex(counts)
		FROM units LEFT JOIN measurements USING (unit)' | sort
}
expect_all_kept() {
	stored "$database" >now
	[ -z "$(comm -23 before now)" ] || fail "measurements were lost or changed by: $*"
	mv now before
	"$ADVISE_PLAIN" report app.rec >out 2>err || fail "the recording was spoilt by: $*"
	"$ADVISE_PLAIN" models --format json >out
	expect_json out 'all(.models[]; .cpu) and all(.sweeps[] | select(.cpu != "'"$cpu"'"); .recorded == 300)'
}

# kill_within MILLISECONDS ARGUMENT...: counts it in `kills` if advise had not ended by then.
kills=0
kill_within() {
	local delay=$((1 + RANDOM * 1000 % ($1 * 1000 + 1))) status=0
	timeout --foreground -s KILL "${delay}e-6" "$ADVISE_PLAIN" "${@:2}" >out 2>err || status=$?
	case $status in
	0 | 124) ;;
	137) kills=$((kills + 1)) ;;
	*) fail "status $status: ${*:2}: $(cat err)" ;;
	esac
	expect_all_kept "${@:2}"
}

"$TOOLS/write_planted" own "$cpu" 0 1 1
"$ADVISE" import own >out
"$ADVISE_PLAIN" train --no-collect --from-scratch >out
"$ADVISE_PLAIN" record -o app.rec true
stored "$database" >before
for ((round = 0; kills < ${KILLS:-8}; round++)); do
	case $((round % 5)) in
	0 | 1) kill_within 700 collect --variants 1 --only "${pathologies[RANDOM % ${#pathologies[@]}]}" ;;
	2) kill_within 200 train --no-collect --from-scratch --fit linear --seed "$round" ;;
	3)
		"$TOOLS/write_planted" part "planted-$round" 0 1 1
		kill_within 20 import --replace part "$ROOT/models/shipped.model"
		;;
	4) kill_within 30 record -o app.rec true ;;
	esac
done

# A killed sweep goes on, beside other commands, and then has nothing left to do.
sweep=(collect --quick --only division)
kill_within 300 "${sweep[@]}"
"$TOOLS/write_planted" part beside 0 1 1
"$ADVISE_PLAIN" "${sweep[@]}" 2>first.err &
first=$!
"$ADVISE_PLAIN" train --no-collect --from-scratch --fit linear >second.out &
second=$!
expect_status 0 "$ADVISE" import part
expect_status 0 "$ADVISE_PLAIN" true
expect_status 0 "$ADVISE" export --data -o exported
wait "$first" && wait "$second" || fail "commands at once failed: $(cat first.err)"
expect_all_kept "commands at once"
expect_text before 'recorded/division/'
"$ADVISE_PLAIN" "${sweep[@]}" 2>err
stored "$database" | cmp - before

# The export has real measurements, and nothing that tells where they were made.
{
	sed -n 3p exported
	sed -n 5p exported | base64 -d | python3 -c 'import struct, sys, zlib
packed = sys.stdin.buffer.read()
print(zlib.decompress(packed[8:])[:struct.unpack_from("<I", packed)[0]].decode())'
} | jq -r '.. | strings' >texts
expect_text texts '^planted/0@'
! grep -Fx -e "$(uname -n)" -e "$(id -un)" texts || fail "the export names its host or user"
! grep -F -e "$SCRATCH" -e "$ROOT" texts || fail "the export has a path"

# A small file system of its own, filled to leave less and less room.
on_full_disk() {
	local room refusals=0 model
	mount -t tmpfs -o size=32m none disk
	export ADVISE_HOME=$PWD/disk/home
	"$ADVISE_PLAIN" import own >out
	"$ADVISE_PLAIN" train --no-collect --from-scratch --fit linear >out
	cp app.rec disk/
	model=$(echo disk/home/models/trained/*.model)
	# try FILE ARGUMENT...: it succeeds, or says that the disk is full and leaves FILE as it was.
	try() {
		cp "$1" old
		"$ADVISE_PLAIN" "${@:2}" >out 2>err && return
		expect_text err 'free some space'
		cmp old "$1"
		refusals=$((refusals + 1))
	}
	for room in 0 4 16 40 64; do
		stored disk/home/advise.db >before
		"$TOOLS/write_planted" part "full-$room" 0 1 1
		cat /dev/zero >disk/filler 2>/dev/null || truncate -s "-${room}K" disk/filler
		try "$model" import --replace part "$ROOT/models/shipped.model"
		try "$model" train --no-collect --from-scratch --fit linear --seed "$room"
		[ "$room" -gt 16 ] || try "$model" train --quick --only division
		try disk/app.rec record -o disk/app.rec true
		rm disk/filler
		database=disk/home/advise.db expect_all_kept "a disk with $room KiB free"
	done
	[ "$refusals" -ge 10 ] || fail "only $refusals commands met a full disk"
	expect_status 0 "$ADVISE_PLAIN" import --replace part "$ROOT/models/shipped.model"
}
unshare --map-root-user --mount true 2>/dev/null || skip "the full disk needs a mount namespace"
mkdir disk
export -f on_full_disk stored expect_all_kept expect_status expect_text expect_json fail
export ADVISE_PLAIN TOOLS ROOT cpu
unshare --map-root-user --mount bash -euo pipefail -c on_full_disk
