#!/bin/bash
# A kernel's fingerprint follows its code and what that includes, and not its words or layout.
. tests/support/common.sh
cp -r "$ROOT/kernels" .
prints() { kernels/support/fingerprints kernels/{division,spin_wait}.c kernels/healthy/hashing.c | xargs -n 1; }
# changed: the names whose fingerprints differ from the last call's.
changed() {
	mv now before
	prints >now
	{ grep -vFxf before now || true; } | cut -d= -f1 | sed 's/^$/healthy/' | xargs
}
prints >now

sed -i 's/a hot loop waits for the divider/other words/; s/^static /\n\/* A remark. *\/\nstatic /' kernels/division.c
[ -z "$(changed)" ] || fail "words or comments changed a fingerprint"
sed -i 's/hash & mask/hash \& ~mask/' kernels/division.c
[ "$(changed)" = division ] || fail "a change of code went unseen"
echo 'int more;' >>kernels/support/threads.c
[ "$(changed)" = spin-wait ] || fail "a change of shared code went unseen"
echo 'int more;' >>kernels/kernel.h
[ "$(changed)" = 'healthy division spin-wait' ] || fail "a change of kernel.h went unseen"
