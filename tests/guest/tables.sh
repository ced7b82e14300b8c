#!/bin/bash
# libpfm4's Arm tables, which only an aarch64 build has.
. tests/guest/common

guest <<'END'
set -e
for table in arm_n1 arm_v1; do
	echo "== $table"
	LIBPFM_FORCE_PMU=$table ./advise events --sources pmu --format json
done
END
for table in arm_n1:109 arm_v1:126; do
	section "${table%:*}"
	raw='[.events[] | select(.type != "0x0" and .type != "0x3")]'
	expect_json "${table%:*}" "$raw | length >= ${table#*:} and all(.opens and .config != \"0x1e\")"
	expect_json "${table%:*}" 'any(.events[]; .event == "pmu:BR_MIS_PRED" and .config == "0x10")'
done
