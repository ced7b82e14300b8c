#!/bin/bash
# tests/eval/stability counts pairs rightly, on made-up recordings.
. tests/support/common.sh
"$TOOLS/write_examples"
score() {
	"$ROOT/tests/eval/stability" score --advise "$ADVISE" --model example.model --folder . \
		--programs jq --levels perf
}
expect_status 1 score
expect_text err 'run the record step'

runs=recordings/perf/jq
mkdir -p $runs
cp clean.rec $runs/plain.0.rec
cp division.rec $runs/plain.1.rec
cp sharing.rec $runs/false-sharing.0.rec
cp short.rec $runs/false-sharing.1.rec
echo '{"false-sharing": 0.66}' >$runs/costs
expect_status 0 score
expect_text out 'unchanged +1/2 .* division 1$'
expect_text out 'costs 66% +2/4 .* false-sharing 2, inconclusive 2$'
expect_text out '^perf: unchanged pairs fail in 1/2 +50% +\(9-91\)'
