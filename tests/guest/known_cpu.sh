#!/bin/bash
# A CPU that libpfm4 knows. QEMU opens all its events, and counts only cycles.
. tests/guest/commands

run_commands neoverse-n1
expect_text collect 'hardware events: 1[0-9][0-9] listed, 11[0-9] open, 2 count'
expect_text rank 'pmu:(cycles|CPU_CYCLES)'
expect_no_text rank 'pmu:L1D_CACHE'
expect_json rank '.events[0].event | test("fault|page")'
