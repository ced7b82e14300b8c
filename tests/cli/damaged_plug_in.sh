#!/bin/bash
# A damaged library of kernels gets an error, wherever the damage is.
. tests/support/common.sh
cc -O2 -shared -fPIC -I"$ROOT" "$ROOT/tests/fixtures/plug_in.c" -o whole.so
size=$(stat -c %s whole.so)
load() { expect_status 125 "$1" train --no-collect --kernels "$2"; }

load "$ADVISE" whole.so
expect_text err 'there is no sweep'
for length in 0 10 64 600 4096 5000 $((size / 2)) $((size - 1)); do
	head -c "$length" whole.so >cut.so
	load "$ADVISE" cut.so
	expect_text err "cannot load kernels: .*cut.so.*; .*build"
done

# Damage to what the loader does not read changes nothing, so only some of these are refused.
refused=0
for ((offset = 0; offset < size; offset += 200)); do
	cp whole.so bad.so
	printf '\377%.0s' {1..24} | dd of=bad.so bs=1 seek="$offset" conv=notrunc status=none
	load "$ADVISE_PLAIN" bad.so
	grep -q 'there is no sweep' err || { expect_text err 'bad.so|kernels'; refused=$((refused + 1)); }
done
[ "$refused" -ge 3 ] || fail "only $refused damaged files were refused"

echo '__attribute__((constructor)) static void start(void) { __builtin_trap(); }' >crash.c
cc -shared -fPIC crash.c -o crash.so
load "$ADVISE" crash.so
expect_text err 'crash.so is damaged, or crashes'
