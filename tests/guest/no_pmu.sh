#!/bin/bash
# libpfm4 knows this CPU, but its PMU is switched off.
. tests/guest/commands

run_commands neoverse-n1,pmu=off '--only page-faults'
expect_text collect 'no hardware event can be counted: this machine exposes no PMU'
expect_no_text rank 'pmu:'
expect_json doctor '.checks[] | select(.name == "pmu") | .cause == "no-pmu"'
expect_json advice '.model.sources | index("pmu") | not'
