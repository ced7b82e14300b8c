#!/bin/bash
# Each folder includes only what it may, and the check of that notices each kind of breach.
. tests/support/common.sh
check=$ROOT/tests/tools/check_layout

(cd "$ROOT" && "$check") || fail "the layout is broken"

(cd "$ROOT" && find . -name '*.[ch]' -not -path './build/*' -not -path './tests/*' | tar -cT -) | tar -x
while IFS='|' read -r file line message; do
	echo "$line" >"$file"
	expect_status 1 "$check"
	expect_text out "$message"
	rm "$file"
done <<'END'
base/planted.c|#include "profile/event.h"|base/planted.c includes profile/event.h
report/planted.c|#include <db/store.h>|report/planted.c includes db/store.h
report/planted.c|#include "../collector/host.h"|report/planted.c includes ../collector/host.h
workflow/planted.h|# include "report/diff.h"|workflow/planted.h includes report/diff.h
collector/capture/planted.c|#include "collector/recorder.h"|collector/capture/ is in a cycle
collector/pmu/planted.c|#include "collector/sweep/counted.h"|collector/pmu/ is in a cycle
workflow/planted.c|error_print("done");|a workflow prints: workflow/planted.c
workflow/planted.c|static bool quick;|a workflow has a global: workflow/planted.c
END
