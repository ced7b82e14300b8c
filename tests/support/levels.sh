# Sourced after common.sh by the tests that run advise at every level of access.
# Everything is copied to the scratch folder, where an ordinary user can reach it.
chmod 1777 "$SCRATCH"
mkdir -m 1777 "$ADVISE_HOME"
cp "$ADVISE_PLAIN" "$TOOLS/deny_perf" .
FIXTURES=$ROOT/tests/fixtures
AS_USER=()
[ "$(id -u)" != 0 ] || AS_USER=(setpriv --reuid 65534 --regid 65534 --clear-groups)
LEVELS=(user timer)
if [ "$(id -u)" = 0 ]; then LEVELS+=(kernel); else echo "skipped: the kernel level needs root"; fi

# use_level LEVEL: sets AT to the words that run a command at that level.
use_level() {
	case $1 in
	kernel) AT=(env) ;;
	user) AT=("${AS_USER[@]}" env) ;;
	timer) AT=("$SCRATCH/deny_perf" "${AS_USER[@]}") ;;
	esac
}

# expect_unharmed COMMAND...: at each level, it has the output and status that it has alone.
# The reports are left in report.LEVEL.
expect_unharmed() {
	local level alone watched
	for level in "${LEVELS[@]}"; do
		use_level "$level"
		alone=0 watched=0
		"${AT[@]}" "$@" >alone.out 2>/dev/null || alone=$?
		"${AT[@]}" ./advise -- "$@" >out 2>"report.$level" || watched=$?
		[ "$alone" = "$watched" ] ||
			fail "$level: status $watched, not $alone: $* $(tail -n 20 "report.$level")"
		diff alone.out out || fail "$level: other output: $*"
	done
}

# await COMMAND...: repeats it until it succeeds, for up to 20 s.
await() {
	local deadline=$((SECONDS + 20))
	until "$@"; do
		[ "$SECONDS" -lt "$deadline" ] || fail "never true: $*"
		sleep 0.01
	done
}
