#!/bin/bash
# workloads/packages: the manifest, the search for a size, the allocator, and a package that needs
# no download.
. tests/support/common.sh
PACKAGES=$ROOT/workloads/packages

expect_status 0 "$PACKAGES/build" --list
for pathology in $(awk '$4 != "none" { print $4 }' out | sort -u); do
	[ -f "$ROOT/kernels/${pathology//-/_}.c" ] || fail "$pathology is no pathology"
done
[ -z "$(awk '{ print $3 }' out | sort | uniq -d)" ] || fail "two workloads share a name"
for language in c 'c\+\+' rust go fortran; do
	expect_text out "^training +$language "
	expect_text out "^held-out +$language "
done
[ -z "$(grep -h '^\[' "$PACKAGES"/manifest/{training,held-out}.ini | sort | uniq -d)" ] ||
	fail "a package is both trained on and held out"
expect_no_text "$PACKAGES/manifest/training.ini" '\b(sqlite3?|redis|grep|jq|xz|dd|sed|openssl)\b'
expect_status 1 "$PACKAGES/build" --list no-such-package
expect_text err "no package or set matches 'no-such-package'"

# An apt with no sources at all.
mkdir empty
echo "Dir::Etc::SourceList \"/dev/null\"; Dir::Etc::SourceParts \"$PWD/empty\";" >apt.conf
APT_CONFIG=$PWD/apt.conf expect_status 1 "$PACKAGES/build" --folder unfetched bzip2
expect_text err 'deb-src is not enabled'

PYTHONPATH=$PACKAGES /usr/bin/python3 -B - <<'END' || fail "a size is off, or an input varies"
import random
import inputs
from sizing import TOLERANCE, find_size

source = random.Random(1)
for _ in range(300):
    start, unit, power = source.uniform(0, 0.1), 10 ** source.uniform(-6, -3), source.choice([1, 1.5])
    size, seconds = find_size(lambda size: start + unit * size ** power, 0.32)
    assert 1 / TOLERANCE <= seconds / 0.32 <= TOLERANCE, (start, unit, power, size)
assert find_size(lambda size: 5.0, 0.32) == (1, 5.0)
for kind in inputs.KINDS:
    assert inputs.generate(kind, 20) == inputs.generate(kind, 20) != inputs.generate(kind, 21)
END

# Blocks that overlapped, or lost their contents as they grew, would change the sum.
program='my %h; $h{$_ % 3001} .= $_ for 1..90000; print unpack("%32N*", join "", map $h{$_}, sort keys %h)'
for order in -USCATTER -DSCATTER; do
	cc -O2 -shared -fPIC -fno-builtin $order "$PACKAGES/allocator.c" -o pool.so
	[ "$(LD_PRELOAD=$PWD/pool.so perl -e "$program" 2>&1)" = "$(perl -e "$program")" ] ||
		fail "perl goes wrong with the allocator built $order"
done

expect_status 0 "$PACKAGES/build" --folder "made here" gzip
expect_text "made here/training.ini" '^lineage = gzip$'
sh -c "$(sed -n 's/^after = //p' "made here/training.ini")" | gzip -t || fail "the command does not run"
expect_status 0 "$PACKAGES/build" --folder "made here" gzip
expect_no_text out size
