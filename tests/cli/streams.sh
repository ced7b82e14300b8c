#!/bin/bash
# Standard streams that are closed, full or broken, and pipes in place of files.
. tests/support/common.sh
"$TOOLS/write_examples"

exits() {
	local want=$1 got=0
	shift
	"$@" || got=$?
	[ "$got" = "$want" ] || { echo "FAILED: status $got, not $want: $*" >&9; exit 1; }
}
exec 9>&2
mkfifo broken
exec 7<>broken 8>broken 7<&- # 8 has no reader
head -c 2048 /dev/zero >large
for status in 0 3; do
	for access in timer kernel; do
		program=(env --default-signal=PIPE "$ADVISE" --access "$access" sh -c "exit $status")
		exits $status "${program[@]}" 2>&-
		exits $status "${program[@]}" 2>/dev/full
		exits $status "${program[@]}" 2>&8
		exits $status "${program[@]}" <&- >&- 2>&-
	done
	(ulimit -f 1 && exits $status "$ADVISE" sh -c "exit $status" 2>>large)
	exits $status "$ADVISE" --format html sh -c "exit $status" 2>/dev/full
done
exits 127 "$ADVISE" ./absent 2>&8
exits 125 "$ADVISE" -D all true 2>&8
exits 125 "$ADVISE" -o - true >&- 2>/dev/null

# The program's own signals are as they would be alone.
for setting in --default-signal=PIPE --ignore-signal=PIPE; do
	signals=(grep SigIgn /proc/self/status)
	diff <(env $setting "${signals[@]}") <(env $setting "$ADVISE" -o /dev/null "${signals[@]}")
done

# It finds them closed, and nothing of ours is open in their place.
look='for fd in 0 1 2; do [ ! -e /proc/$$/fd/$fd ] && [ ! -e /proc/$PPID/fd/$fd -o -d /proc/$PPID/fd/$fd ] || exit 1; done'
for access in timer kernel; do
	exits 0 "$ADVISE" --access $access -o closed.json sh -c "$look" <&- >&- 2>&-
	expect_json closed.json '.exit_status == 0'
	exits 0 "$ADVISE" record --access $access -o closed.rec sh -c "$look" <&- >&- 2>&-
done
expect_status 0 "$ADVISE" report closed.rec

report() { "$ADVISE" report --format json "$@"; }
report --model example.model both.rec >both.json
report --model <(cat example.model) <(cat both.rec) | cmp - both.json
cat both.rec | report --model example.model /dev/stdin | cmp - both.json
cat both.rec | report --model example.model - | cmp - both.json
mkfifo named
cat both.rec >named &
report --model example.model named | cmp - both.json
expect_status 0 report --model example.model --baseline <(cat both.json) both.rec
expect_json out '.findings[].in_baseline'
expect_status 0 "$ADVISE" diff --model example.model --format json <(cat both.json) <(cat sharing.rec)
expect_json out '[.went[].pathology] == ["division"]'
/usr/bin/python3 - "$ADVISE" <<'PYTHON' | cmp - both.json
import socket, subprocess, sys
ours, theirs = socket.socketpair()
child = subprocess.Popen([sys.argv[1], "report", "--format", "json", "--model", "example.model", "/dev/stdin"], stdin=theirs)
ours.sendall(open("both.rec", "rb").read())
ours.close()
sys.exit(child.wait())
PYTHON

ADVISE_HOME=. "$ADVISE" export --cpu example --data -o - | expect_status 0 "$ADVISE" import -
expect_text out '^sweep of example: 1 units added'

# A source file that has become a pipe is not waited for.
rm pool.c
mkfifo pool.c
expect_status 0 timeout 20 "$ADVISE" report --model example.model both.rec

expect_status 125 report <(true)
expect_text err 'nothing came through it'
expect_status 125 "$ADVISE_PLAIN" report <(yes)
expect_text err 'limit of 256 MiB'
expect_status 125 report --baseline <(yes) both.rec
expect_text err 'limit of 16 MiB'

# within MEBIBYTES COMMAND...
within() { (ulimit -v $(($1 << 10)) && "${@:2}"); }
padded() { jq -c . both.json | sed 's/}$/,"more":[/' && { yes '{},' || true; } | head -n "$1" && echo '{}]}'; }
padded 2000000 >large.json
expect_status 0 within 1000 "$ADVISE_PLAIN" diff large.json both.json
expect_status 125 within 200 "$ADVISE_PLAIN" diff large.json both.json
expect_text err 'large.json: out of memory'
truncate -s 180M large.json
expect_status 125 within 150 "$ADVISE_PLAIN" --baseline large.json true
expect_text err 'larger than the limit of 16 MiB; name a JSON report of up to 16 MiB'
