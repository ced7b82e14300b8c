#!/bin/bash
# Debug files come from a debuginfod server if one is named, after the run and within a time limit.
source tests/support/common.sh
FIXTURES=$ROOT/tests/fixtures/symbols
ID=0123456789abcdef0123456789abcdef01234567
unset DEBUGINFOD_URLS
export no_proxy=127.0.0.1

mkdir -p "buildid/$ID" "wrong/buildid/$ID"
gcc -O2 -g -Wl,--build-id=0x$ID -o busy "$FIXTURES/busy.c"
objcopy --only-keep-debug busy "buildid/$ID/debuginfo"
strip busy
gcc -O2 -g -o "wrong/buildid/$ID/debuginfo" "$FIXTURES/busy.c"

mkfifo port
python3 "$FIXTURES/debuginfod.py" >port 2>/dev/null &
server=$!
trap 'kill $server; rm -rf "$SCRATCH"' EXIT
read -r port <port

# profile FOLDER: with that folder of the server, and an empty cache.
profile() {
	: >requests
	DEBUGINFOD_CACHE_PATH=$(mktemp -d -p "$SCRATCH") DEBUGINFOD_URLS=${1:+http://127.0.0.1:$port$1} \
		expect_status 0 timeout 60 "$ADVISE" -o report.json -- sh -c './busy; cp requests early'
	[ ! -s early ] || fail "asked while the program ran: $(cat early)"
}

profile /
expect_json report.json '.hot_spots[0] | .function == "spin" and (.file | endswith("busy.c"))'

profile ""
expect_json report.json '.hot_spots[0] | .function != "spin" and .file == null'
[ ! -s requests ] || fail "asked without DEBUGINFOD_URLS"

profile /wrong
expect_text requests "$ID"
expect_json report.json '.hot_spots[0] | .function != "spin" and .file == null'

DEBUGINFOD_MAXTIME=1 profile /stall
expect_json report.json 'any(.notes[]; contains("DEBUGINFOD_MAXTIME")) and .hot_spots[0].share > 0'
