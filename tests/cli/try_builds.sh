#!/bin/bash
# advise try --build with make, CMake and Cargo: the flags arrive, and the tree is left as it was.
. tests/support/common.sh
. "$ROOT/tests/support/try.sh"
unset CFLAGS CXXFLAGS FFLAGS LDFLAGS RUSTFLAGS MAKEFLAGS MAKELEVEL CARGO_TARGET_DIR

cat >work.c <<'END'
#include <unistd.h>
int work(void)
{
#ifndef __OPTIMIZE__
	usleep(60000);
#endif
	return 42;
}
END
echo '#include <stdio.h>
int work(void);
int main(void) { printf("%d\n", work()); }' >main.c
cat >Makefile <<'END'
app: main.o work.o
	$(CC) $(LDFLAGS) -o $@ $^
	@for dir in $(patsubst -fprofile-use=%,%,$(filter -fprofile-use=%,$(CFLAGS))); do find $$dir -type f >>profiles; done
clean:
	rm -f app *.o
END
BUILD_LINE='make clean && make'
remember() { cksum "$@" >tree; }
expect_tree() { cksum "$@" | diff tree - || fail "the tree has changed"; }

make -s
remember app ./*.o
try 0 --only pgo-lto --build "$BUILD_LINE" ./app
expect_json out '.best | .remedies == ["pgo-lto"] and .run == "./app" and (.cautions | length == 1)'
expect_text profiles 'work\.gcda$'
expect_tree app ./*.o
make -q || fail "the tree is out of date"
rm profiles
[ "$(sh -c "$(jq -r .best.command out)" | tail -n 1)" = 42 ] || fail "the line gave another answer"
expect_text profiles 'work\.gcda$'

# The user's own program comes back even if --build does not give it; so too if the build fails.
remember app
try 0 --only native --with 'CFLAGS=-g -O1' --build "$BUILD_LINE" ./app
expect_json out '.trials | all(.verdict == "faster")'
expect_json out '.trials[] | select(.remedy != "native") | .run == "./app" and (.build | startswith("CFLAGS=\u0027-g -O1\u0027 "))'
expect_json out '.trials[] | select(.remedy == "native") | .caution | test("ties the binary")'
expect_json out '.notes[0] | test("not give the very program")'
expect_tree app
refused 'the build failed: .* error: .*absent' --build 'make clean && make CFLAGS="-include absent"' ./app
expect_tree app

# A program that is not built yet, and a build that fails with some flags alone.
make -s clean
try 0 --only O3 --build 'make clean; [ -z "$CFLAGS" ] && make' ./app
expect_json out '.trials[0] | .verdict == "failed" and (.reason | test("build failed"))'
[ "$(./app)" = 42 ] && make -q || fail "the program is not built"

remember app ./*.o
for ignoring in make 'make clean && make CFLAGS=-O0'; do
	try 0 --only pgo,O3 --build "$ignoring" ./app
	expect_json out '.best == null and (.trials | all(.verdict == "unavailable")) and (.notes[0] | test("ignored the flags"))'
done
try 0 --only O3 --build make ./app
expect_json out '.best == null and (.notes[0] | test("ignored the flags"))'
expect_tree app ./*.o

# A script that is edited meanwhile stays so.
printf '#!/bin/sh\nexec ./app\n' >start
chmod +x start
try 0 --only O3 --build '[ -z "$CFLAGS" ] || { echo "# edited" >>start; false; }' ./start
expect_text start edited

# Ctrl-C in a build, and while another build is in place.
interrupt_at builder --only O3 --build "$BUILD_LINE"'; [ -z "$CFLAGS" ] || { echo $$ >builder; sleep 999; }' ./app
expect_gone builder
expect_tree app ./*.o
cp app plain
interrupt_at waiter --only O3 --build "$BUILD_LINE" --prepare 'cmp app plain || { echo $$ >waiter; sleep 999; }' ./app
expect_tree app ./*.o

# CMake, with the slow code in a library.
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.13)
set(CMAKE_C_COMPILER_WORKS 1)
project(app C)
add_library(work SHARED work.c)
add_executable(app main.c)
target_link_libraries(app work)
END
CMAKE_LINE='rm -rf b && cmake -S . -B b && cmake --build b'
sh -c "$CMAKE_LINE" >/dev/null
remember b/app b/libwork.so b/CMakeCache.txt
try 0 --only O3 --build "$CMAKE_LINE" b/app
expect_json out '.best.remedies == ["O3"]'
expect_tree b/app b/libwork.so b/CMakeCache.txt
if command -v llvm-profdata >/dev/null; then
	CC=clang try 0 --only pgo --build "$BUILD_LINE" ./app
	expect_json out '.best.build | test("llvm-profdata merge")'
	expect_text profiles 'default\.profdata$'
else
	echo "skipped: clang's profiles need llvm-profdata"
fi

mkdir src
printf '[package]\nname = "app"\nversion = "0.1.0"\n' >Cargo.toml
echo 'fn main() {
	if cfg!(debug_assertions) { std::thread::sleep(std::time::Duration::from_millis(60)) }
	println!("42")
}' >src/main.rs
cargo build -q --offline
remember target/debug/app
try 0 --only O3 --build 'cargo build --offline' target/debug/app
expect_json out '.best.build | test("RUSTFLAGS=-Copt-level=3")'
expect_tree target/debug/app
