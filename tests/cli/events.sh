#!/bin/bash
# `advise events`, on this machine and on libpfm4's tables for others.
. tests/support/common.sh

expect_status 0 "$ADVISE" events
expect_text out '^os: [0-9]+ open'
expect_status 0 "$ADVISE" events RUSAGE-minor --format json
expect_json out '.events | length == 1 and .[0].opens and .[0].perf == null'
expect_status 0 "$ADVISE" events --format json
expect_json out 'all(.events[]; .opens == (.reason == null))'

[ "$(uname -m)" = x86_64 ] || skip "the Arm tables are tested by tests/guest/tables.sh"
mkdir empty

# table PMU FEWEST NAME CONFIG: the encodings are those of the vendors' manuals.
table() {
	LIBPFM_FORCE_PMU=$1 SYSFS_PATH=empty expect_status 0 "$ADVISE" events --sources pmu --format json
	expect_json out "[.events[] | select(.type == \"0x4\")] | length >= $2"
	expect_json out '[.events[] | [.type, .config, .config1, .config2]] | length == (unique | length)'
	expect_json out '[.events[] | select(.event | test("[.]c_[14]"))] | length >= 20'
	expect_json out "any(.events[]; .config == \"$4\" and (.event | test(\"$3\")))"
	expect_json out 'all(.events[]; .perf | test("^[-A-Za-z0-9]+$|^cpu/config=[0-9a-fx,congi=]+,name=[A-Za-z_][A-Za-z0-9_.]*/$"))'
}
for intel in skl:343 icx:449 spr:349; do
	table "${intel%:*}" "${intel#*:}" MEM_INST_RETIRED.ALL_LOADS 0x81d0
	expect_json out 'any(.events[]; .config == "0x1cd" and .config1 == "0x80" and .precise)'
	expect_json out 'any(.events[]; (.event | test("OFFCORE|OCR")) and .config1 != "0x0")'
done
for amd in fam17h_zen2:136 fam19h_zen3:152 fam19h_zen4:303; do
	table "amd64_${amd%:*}" "${amd#*:}" MISPREDICTED 0xc3
	expect_json out 'any(.events[]; .config | test("^0x1[0-9a-f]{8}$"))'
done
