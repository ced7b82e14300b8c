#!/bin/bash
# make install, uninstall, deb and dist, into the scratch folder.
. tests/support/common.sh
. "$ROOT/tests/support/make.sh"

run_make install DESTDIR="$SCRATCH/a stage" PREFIX=/opt/é
prefix="a stage/opt/é"
for file in share/man/man1/advise.1 share/bash-completion/completions/advise \
	share/zsh/site-functions/_advise share/doc/pmu-advise/docs/models.md; do
	[ -s "$prefix/$file" ] || fail "$file was not installed"
done
cc -shared -fPIC -I"$prefix/include" "$prefix/share/doc/pmu-advise/docs/examples/repeated_strlen.c" -o mine.so -lm
run_make uninstall DESTDIR="$SCRATCH/a stage" PREFIX=/opt/é
[ -z "$(find 'a stage' -type f)" ] || fail "left behind: $(find 'a stage' -type f)"

command -v dpkg-shlibdeps >/dev/null || skip "make deb needs dpkg-dev"
run_make deb
package=$(ls -t "$BUILD"/pmu-advise_*.deb | head -n 1)
dpkg-deb --field "$package" Depends >depends
expect_text depends 'libsqlite3'
expect_no_text depends 'gcc |clang|-dev'
dpkg-deb --extract "$package" unpacked

# The package's program is stripped, has no compiler, and must still find its guilty functions.
PATH=/nonexistent unpacked/usr/bin/advise /bin/true
PATH=/nonexistent unpacked/usr/bin/advise collect --quick --only spin-wait
guilty=$(sqlite3 "$ADVISE_HOME/advise.db" 'SELECT count(*) FROM measurements WHERE method = 1 AND role = 0')
[ "$guilty" -gt 0 ] || fail "no guilty region was found"

git -C "$ROOT" rev-parse HEAD >/dev/null 2>&1 || skip "make dist needs a git checkout"
run_make dist
tar -tzf "$(ls -t "$BUILD"/pmu-advise-*.tar.gz | head -n 1)" >listing
expect_text listing '^pmu-advise-[0-9.]+/models/shipped.model$'
