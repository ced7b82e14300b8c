# Sourced after common.sh by the tests of make's goals, which leave the built programs as they are.
# make takes no space in a file's name, and the checkout's path may have one.
build=$(realpath --relative-base="$ROOT" "$BUILD")
run_make() {
	env -u MAKELEVEL -u MAKEFLAGS make -s -C "$ROOT" -o "$build/advise" -o "$build/portable/advise" \
		BUILD="$build" "$@" >log 2>&1 || fail "make $*: $(cat log)"
}
