#!/bin/bash
# The tarball of `make portable` on this host. `make portable-test` tries it on an older one.
. tests/support/common.sh
. "$ROOT/tests/support/make.sh"
command -v dpkg-query >/dev/null || skip "make portable needs dpkg"

run_make portable
tarball=$(ls -t "$BUILD"/pmu-advise-*-"$(uname -m)".tar.gz | head -n 1)
(cd "$ROOT" && tests/systems/use_tarball <"$tarball")

tar -xzf "$tarball" --strip-components 1
# No library needs one of the host's, not even those that are loaded late.
lib/pmu-advise/ld-linux* --library-path lib/pmu-advise --list lib/pmu-advise/libdebuginfod.so.1 >out
expect_no_text out '=> (/|not found)'
readelf -d lib/pmu-advise/* >out
expect_no_text out 'RUNPATH|RPATH'

# An older glibc refuses a sampler that asks for a version that it lacks.
readelf -dV "$BUILD/portable/sampler.so" >out
expect_text out 'NEEDED.*libpthread'
expect_no_text out 'GLIBC_'

# This library takes the first constructor from the sampler, as an older libpthread does.
cc -shared -Wl,-z,initfirst -o first.so -x c /dev/null
cc -O2 -g -shared -fPIC -pthread -DLIBRARY -o early.so "$ROOT/tests/fixtures/early_thread.c"
cc -O2 -pthread -o early "$ROOT/tests/fixtures/early_thread.c" -Wl,--no-as-needed ./early.so ./first.so
expect_status 0 bin/advise --access timer --format json -o early.json ./early
expect_json early.json '.hot_spots[0].function == "work_early"'

cc -O2 -shared -fPIC -Iinclude -o mine.so share/doc/pmu-advise/docs/examples/repeated_strlen.c -lm
expect_status 0 bin/advise collect --quick --kernels ./mine.so --only repeated-strlen
guilty=$(sqlite3 "$ADVISE_HOME/advise.db" 'SELECT count(*) FROM measurements WHERE method = 1 AND role = 0')
[ "$guilty" -gt 0 ] || fail "no guilty region was found"
