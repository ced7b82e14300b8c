# Sourced after common.sh by the tests of `advise try`. Their programs sleep where they are slow, so
# that a winner is many times faster, whatever else the machine does.
mkdir tmp
export TMPDIR=$SCRATCH/tmp

# try STATUS ARG...: leaves the JSON in ./out, and nothing in the temporary folder.
try() {
	local status=$1
	shift
	expect_status "$status" "$ADVISE" try --format json "$@"
	! compgen -G 'tmp/advise-*' >/dev/null || fail "left behind: $(ls -R tmp)"
}

# refused MESSAGE ARG...: one line says why, besides those that tell what is going on.
refused() {
	local message=$1
	shift
	try 125 "$@"
	expect_text err "$message"
	[ "$(grep -cvE 'will run many times| left$' err)" = 1 ] && [ ! -s out ] || fail "$*: $(cat err out)"
}

expect_verdict() { expect_json out ".trials[] | select(.remedy == \"$1\") | .verdict == \"$2\""; }

# interrupt_at FILE ARG...: sends Ctrl-C once the file exists.
interrupt_at() {
	local file=$1 status=0 deadline=$((SECONDS + 60)) pid
	shift
	env --default-signal=INT "$ADVISE" try --format json "$@" >out 2>err &
	pid=$!
	until [ -s "$file" ] || [ $SECONDS -ge $deadline ]; do sleep 0.02; done
	kill -INT $pid
	wait $pid || status=$?
	[ $status = 130 ] || fail "status $status after Ctrl-C: $(cat err)"
	expect_json out '.stopped == "interrupt"'
}

expect_gone() { [ -s "$1" ] && [ ! -e "/proc/$(cat "$1")" ] || fail "the process in $1 is left"; }
