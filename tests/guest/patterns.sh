#!/bin/bash
# The probe must see the same patterns in each kernel family on both architectures.
. tests/guest/common

# The guest has one CPU, so the host gets one too.
cpu=$(taskset -cp $$ | sed 's/.*[ ,-]//')
taskset -c "$cpu" "$TOOLS/pattern_rates" >x86_64
GUEST_FILES=("$BUILD/aarch64/tests/tools/pattern_rates")
guest <<'END'
./pattern_rates 2>progress || { tail -n 1 progress; exit 1; }
END
"$ROOT/tests/guest/compare_patterns" x86_64 out | tee agreement
expect_json agreement '.families >= 150 and .signs_kept >= 0.7 and .rates_within_factor_2 >= 0.6'
