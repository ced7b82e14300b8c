#!/bin/bash
# The hot line is named among 300 libraries and in 100 MB of debug data.
. tests/support/common.sh
. "$ROOT/tests/fixtures/symbols/large.sh"

# expect_named PROGRAM MODULE
expect_named() {
	local delay
	expect_status 0 "$ADVISE_PLAIN" record -o "$1.recording" "./$1"
	expect_status 0 "$ADVISE_PLAIN" report -o "$1.html" "$1.recording"
	delay=$(($(date +%s%3N) - $(cat ended)))
	echo "$1: reported $delay ms after its exit"
	sqlite3 "$1.recording" 'SELECT function, file, line, module FROM frames' >frames
	expect_text frames "^classify\|.*/classify.c\|5\|.*/$2$"
	expect_text "$1.html" 'title="classify: '
}

build_many_libraries
expect_named many lib217.so
build_large_debug_data
[ "$(size -A large | awk '$1 == ".debug_info" { print $2 }')" -gt 100000000 ] || fail "too small"
expect_named large large
