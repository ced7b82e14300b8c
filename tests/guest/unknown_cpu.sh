#!/bin/bash
# A CPU that libpfm4 does not know: bare codes are swept, and those that stay at zero are dropped.
. tests/guest/commands

run_commands cortex-a72 '--only page-faults'
expect_text collect 'hardware events: 1[0-9]{3} listed, 1[0-9]{3} open, 2 count'
expect_text rank 'pmu:(cycles|armv8.*/cpu_cycles/)'
