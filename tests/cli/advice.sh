#!/bin/bash
# The shipped model finds blatant faults at every level of access. `make eval` measures the rest.
. tests/support/common.sh
. "$ROOT/tests/support/levels.sh"
cc -O2 -g -o router "$ROOT/tests/programs/core/shard_router.c"

for level in "${LEVELS[@]}"; do
	use_level "$level"
	advise=("${AT[@]}" ./advise --format json -o "$level.json")

	expect_status 0 "${advise[@]}" dd if=/dev/zero of=/dev/null bs=1 count=3M
	expect_json "$level.json" '.findings[0].pathology == "small-syscalls"'

	expect_status 0 "${advise[@]}" sh -c './router; exit 0'
	expect_json "$level.json" '.findings[0] | .pathology == "division" and .function == "route_keys"'
	expect_json "$level.json" '.findings[0].file | endswith("shard_router.c")'

	expect_status 0 "${AT[@]}" ./advise true
	expect_text err 'too few samples'
done
expect_status 1 "$ADVISE" -D division ./router
