# Sourced by every test under tests/cli: a scratch folder, an empty data folder and assertions.
set -euo pipefail
ROOT=$PWD
BUILD=$(realpath "${BUILD:-build}")
# The sanitized build checks our own code. The plain one is for timing, kernels and other users.
ADVISE=${ADVISE:-$BUILD/sanitized/advise}
ADVISE_PLAIN=$BUILD/advise
TOOLS=$BUILD/tests/tools
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
cd "$SCRATCH"
export ADVISE_HOME=$SCRATCH/home

fail() { echo "FAILED: $*" >&2; exit 1; }
skip() { echo "skipped: $*" >&2; exit 77; }

# expect_status N COMMAND...: runs it with its output in ./out and ./err.
expect_status() {
	local want=$1 got=0
	shift
	"$@" >out 2>err || got=$?
	[ "$got" = "$want" ] || fail "status $got, not $want: $* $(tail -n 20 err)"
}
expect_text() { grep -qE -- "$2" "$1" || fail "no /$2/ in $1: $(head -c 2000 "$1")"; }
expect_no_text() {
	local status=0
	grep -qE -- "$2" "$1" || status=$?
	[ "$status" = 1 ] || fail "/$2/ in $1, or no such file: $(head -c 2000 "$1")"
}

# expect_json FILE FILTER: FILE is one JSON value, of which FILTER has results, all of them true.
expect_json() {
	jq --slurp -e "length == 1 and ([.[0] | $2] | length > 0 and all)" "$1" >/dev/null ||
		fail "not ($2) in $1: $(jq -c . "$1" 2>&1 | head -c 4000)"
}

# build_harm_cases COMPILER: what tests/support/harm_cases runs.
build_harm_cases() {
	local name
	cp "$ROOT/tests/support/harm_cases" .
	for name in delicate woken crowded rough; do
		"$1" -O1 -g -pthread -o $name "$ROOT/tests/fixtures/$name.c"
		[ $name = delicate ] || "$1" -O1 -g -pthread -static -o $name-static "$ROOT/tests/fixtures/$name.c"
	done
}
