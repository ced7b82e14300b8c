#!/bin/bash
# Programs that are easy to disturb have the same output and status under advise, at every level.
. tests/support/common.sh
. "$ROOT/tests/support/levels.sh"
cc -O1 -g -pthread -o delicate "$FIXTURES/delicate.c"

expect_unharmed ./delicate untouched-pages
expect_text out '^plain 0, device 0'
for case in handlers children many-threads generated-code; do
	expect_unharmed ./delicate $case
	expect_text out .
done
ulimit -c 0
expect_unharmed ./delicate crash
for level in "${LEVELS[@]}"; do expect_text "report.$level" 'SEGV|Segmentation'; done

# It inherits what we were given, and nothing of ours.
expect_unharmed env
expect_unharmed ls /proc/self/fd 7</dev/null
expect_unharmed cat /proc/self/limits
(
	trap '' HUP INT CHLD PIPE
	ulimit -S -n 200
	expect_unharmed cat /proc/self/limits
	expect_unharmed env --list-signal-handling sh -c 'exit 9'
)
for level in "${LEVELS[@]}"; do
	use_level "$level"
	expect_status 0 "${AT[@]}" env --default-signal --ignore-signal=HUP,CHLD --block-signal=USR1 \
		./advise env --list-signal-handling true
	[ "$(grep -E ': (BLOCK|IGNORE)' err | tr -s ' ' | xargs)" = \
		'HUP ( 1): IGNORE USR1 (10): BLOCK CHLD (17): IGNORE' ] || fail "$level: $(cat err)"
done
expect_unharmed sh -c 'for i in $(seq 100); do /bin/echo $i; done | sort -n | tail -n 1; exit 5'
