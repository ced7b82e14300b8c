#!/bin/bash
# The hot line is named among 300 libraries and in 100 MB of debug data, and soon.
. tests/support/common.sh
. "$ROOT/tests/fixtures/symbols/large.sh"

# The delay is taken in CPU time, which a busy machine does not stretch: that of `record` and
# `report`, less what advise and the program had used when the program ended.
MOST_MILLISECONDS=500
TIMEFORMAT='%3U %3S'

# expect_named PROGRAM MODULE
expect_named() {
	local delay
	{ time {
		"$ADVISE_PLAIN" record -o "$1.recording" sh -c '"$0" && cat /proc/$PPID/stat /proc/$$/stat' "./$1" >before
		"$ADVISE_PLAIN" report -o "$1.html" "$1.recording"
	} 2>&3; } 3>&2 2>whole
	expect_text before '^[0-9]+ \(advise\) '
	delay=$(LC_ALL=C awk -v ticks="$(getconf CLK_TCK)" 'NR == 1 { gsub(",", "."); seconds = $1 + $2 }
		NR > 1 { seconds -= ($14 + $15 + $16 + $17) / ticks } END { printf "%d", 1000 * seconds }' whole before)
	echo "$1: reported $delay ms of CPU time after its exit"
	((delay > 0 && delay <= MOST_MILLISECONDS)) || fail "$1: a delay of $delay ms"
	sqlite3 "$1.recording" 'SELECT function, file, line, module FROM frames' >frames
	expect_text frames "^classify\|classify.c\|5\|$2$"
	expect_text "$1.html" 'title="classify: '
}

build_many_libraries
expect_named many lib217.so
build_large_debug_data
[ "$(size -A large | awk '$1 == ".debug_info" { print $2 }')" -gt 100000000 ] || fail "too small"
expect_named large large
