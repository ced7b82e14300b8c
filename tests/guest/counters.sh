#!/bin/bash
# A model that is trained on the real driver records a program with its counters, and reports on it.
# QEMU counts only cycles and instructions, which show no more than time in the kernel. It fits
# slowly, so the model is linear. Which pathology it names means nothing.
. tests/guest/commands

guest -i <<'END'
set -e
./advise train --quick --from-scratch --fit linear --sources pmu --only small-syscalls --save /tmp/model
./advise import /tmp/model
./advise record --sources pmu -o root.rec ./program work
echo "== root"; ./advise report --sources pmu --format json root.rec
echo 2 >/proc/sys/kernel/perf_event_paranoid
chmod a+r /tmp/model
echo "== user"; su tester -c './advise --model /tmp/model --sources pmu --format json -o /tmp/user ./program work 2>/dev/null'
cat /tmp/user
END
for who in root user; do
	section $who
	expect_json $who '.model.origin == "trained" and .model.sources == ["pmu"] and .abstained_share < 1'
done
