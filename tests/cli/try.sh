#!/bin/bash
# advise try: what wins, what never does, and what it refuses. tests/unit/test_trials.c has the statistics.
. tests/support/common.sh
. "$ROOT/tests/support/try.sh"

cat >app <<'END'
#!/bin/sh
[ "$FAST$WRONG$STATUS$NOISY$CRASH" ] || sleep 0.06
[ -z "$HANG" ] || { setsid sleep 999 & echo $! >child; wait; }
[ -z "$CRASH" ] || kill -SEGV $$
[ -z "$NOISY" ] || echo warning >&2
printf '[%s]' "$@" $WRONG
exit ${STATUS:-0}
END
chmod +x app

# A remedy that hangs is stopped with its children. That takes seconds, so the rest goes on meanwhile.
mkdir -p hanging/tmp
(
	cd hanging
	export TMPDIR=$PWD/tmp FAST=1
	try 0 --only with --with HANG=1 ../app
	expect_json out '.trials[0] | .verdict == "failed" and (.reason | test("had not finished"))'
	expect_gone child
	try 0 --only with --with HANG=1 --timeout 999 --budget 3 ../app
	expect_json out '.stopped == "budget" and .best == null'
	expect_gone child
) &
hanging=$!

# The winner's line gives the same answer, whatever is in the arguments.
arguments=("it's" '$(touch run)' '' $'a\nb\n' $'\e[31m\xff' 'é *')
try 0 --only with --with "FAST=a 'b" --with WRONG=1 --with STATUS=3 --with NOISY=1 --with CRASH=1 ./app "${arguments[@]}"
expect_text err 'will run many times'
expect_verdict WRONG=1 differs
expect_verdict STATUS=3 differs
expect_verdict NOISY=1 differs
expect_verdict CRASH=1 failed
expect_json out '.schema == 1 and .output_compared and .runs > ([.trials[].runs] | add)'
expect_json out ".best | .remedies == [\"FAST=a 'b\"] and .confirmed and .peak_bytes > 0"
expect_json out '.best.speedup | 1 < .low and .low < .expected and .expected < .high'
cmp <(sh -c "$(jq -r .best.command out)") <(FAST=1 ./app "${arguments[@]}")
[ ! -e run ] || fail "an argument was run"

# With no options it records, and tries what any program may gain from.
try 0 --budget 60 -o chosen.json true
expect_json chosen.json '[.trials[].remedy] | index("mimalloc") and index("huge-heap") and (index("pgo") | not)'
expect_json chosen.json '.not_tried[] | select(.remedy == "pgo") | .reason == "it needs --build"'

# Remedies of one's own, as a Windows editor saves them; and libraries that are there or not.
echo '#include <stdlib.h>
__attribute__((constructor)) static void start(void) { setenv("FAST", "1", 1); }' | cc -shared -fPIC -o tmp/libfast.so -x c -
printf '\xef\xbb\xbf[remedy absent]\r\npreload = libabsent.so\r\npackage = libabsent1\r\n' >mine.ini
mkdir -p home/remedies
printf '[remedy fast]\ntext = my library\npreload = libabsent.so libfast.so\ncaution = take care\n' >home/remedies/mine.ini
LD_LIBRARY_PATH=$TMPDIR expect_status 0 "$ADVISE" try -v --remedies mine.ini --only Absent,fast ./app
expect_text out '^absent +unavailable +install the package libabsent1$'
expect_text out '^fast +faster +[0-9.]+x \([0-9.]+x to [0-9.]+x\) .* MiB'
expect_text out '^best: .* with my library$'
expect_text out '^LD_PRELOAD=libfast.so ./app$'
expect_text out '^caution: take care$'
expect_text out '^not tried: .*mimalloc.*--only'
rm -r home

# Every run has the same stdin: a pipe, a file, the rest of a file, or one that never ends.
seq 30000 >numbers
reader=(--only with --with STOP=1 sh -c 'head -n 20000 | cksum >>sums; exit $STOP')
expect_same_input() {
	[ "$(sort -u sums)" = "$(cksum)" ] && [ "$(wc -l <sums)" -ge 3 ] || fail "stdin: $(cat sums)"
	rm sums
}
try 0 "${reader[@]}" < <(cat numbers)
seq 20000 | expect_same_input
try 0 "${reader[@]}" <numbers
seq 20000 | expect_same_input
expect_json out '.plain.run | endswith("/numbers")'
{ read -r && try 0 "${reader[@]}"; } <numbers
seq 2 20001 | expect_same_input
try 0 "${reader[@]}" < <(seq inf)
seq 20000 | expect_same_input
mkfifo silent
try 0 --only with --with STATUS=1 ./app <>silent

# Files that the arguments name are compared, and are left as the plain program writes them.
writer=(sh -c 'set -C; echo "answer$WRONG" >result')
refused 'failed when it was run again: .*--prepare' --only with --with A=1 "${writer[@]}"
try 0 --only with --with WRONG=1 --prepare 'rm result' "${writer[@]}"
expect_json out '.trials[0] | .verdict == "differs" and (.reason | test("file"))'
[ "$(cat result)" = answer ] || fail "a remedy's result was left"
try 0 --against true sh -c 'echo answer >result'
expect_json out '.trials[0] | .verdict == "differs" and (.reason | test("does not write result"))'

# So are those in the working folder and in a named one; and one that varies hides no other.
mkdir results
echo 'echo $$ >log; echo "answer$HERE" >kept; echo "answer$THERE" >"$1/kept"' >unnamed
try 0 --only with --with HERE=1 --with THERE=1 sh unnamed results
expect_json out '[.trials[].reason] | any(test("file kept differs")) and any(test("file results/kept differs"))'
expect_json out '.notes[0] | test("differ from each other in log")'

# Timed runs write to memory, where larger buffers gain no more than they would on a pipe.
try 0 --only with --with STOP=1 sh -c 'echo answer; stat -fc %T /proc/$$/fd/1 | cat >>.kinds; exit $STOP'
[ ! -w /dev/shm ] || [ "$(tail -n 1 .kinds)" = tmpfs ] || fail "stdout was on $(cat .kinds)"

# Output that varies.
varying=(sh -c 'echo $$; ./app')
LC_ALL=C.UTF-8 try 0 --only c-locale --with STATUS=1 "${varying[@]}"
expect_json out '(.output_compared | not) and (.notes[0] | test("could not be compared"))'
expect_verdict c-locale unavailable
try 0 --only with --with WRONG=1 --with FAST=1 --check 'tail -n 1 | grep -qxF "[]"' "${varying[@]}"
expect_verdict WRONG=1 differs
expect_json out '.output_compared and .best.remedies == ["FAST=1"]'

try 0 --against 'FAST=1 ./app x' ./app x
expect_json out '.best.speedup.low > 1 and (.trials | length == 1)'
FAST=1 try 0 --against 'FAST= ./app x' --against './app y' ./app x
expect_verdict './app y' differs
expect_json out '.best == null and .trials[0].speedup.expected < 1'

# The budget, the timeout and Ctrl-C each stop a run with its children.
refused 'did not finish once within --budget' --budget 0.3 sleep 999
refused 'did not finish in 0.1 s; raise --timeout' --timeout 0.1 sleep 999
interrupt_at child --only with --with HANG=1 --timeout 999 ./app
expect_gone child
rm child
HANG=1 interrupt_at child ./app
expect_gone child

echo earlier >report.json
refused '`sh` failed: it exited with status 3, after saying: no input; .*--ignore-failure' -o report.json sh -c 'echo no input >&2; exit 3'
[ "$(cat report.json)" = earlier ] || fail "the report was lost"
STATUS=3 try 0 --ignore-failure --only with --with STATUS=0 ./app
expect_verdict STATUS=0 differs
refused 'was killed' --ignore-failure sh -c 'kill -KILL $$'
refused '--prepare failed: it exited with status 1' --prepare false touch run
refused '--check rejects the program as it is' --all --check false true
for setting in FAST =1 '1A=1' 'A B=1' -O3; do
	refused '--with takes NAME=value' --with "$setting" touch run
done
refused '`./absent.so` cannot be preloaded' --with LD_PRELOAD=./absent.so touch run
refused 'did you mean mimalloc' --only mimaloc touch run
refused 'say how with --build' --only lto touch run
refused 'only compares commands' --against true --all touch run
refused 'cannot read absent' --remedies absent touch run
refused 'is a pipe, which only the first run' touch run <(true)
[ ! -e run ] || fail "the program ran after an error"
try 127 ./absent
try 126 ./numbers

# At a terminal: only a program that waits for it is refused.
at_terminal() { expect_status "$1" script -qec "$(printf '%q ' "$ADVISE" try "${@:2}")" /dev/null <>silent; }
for waiting in 'read line' 'read line </dev/tty' 'read -t 999 line'; do
	SHELL=/bin/bash at_terminal 125 bash -c "$waiting"
	expect_text out 'waits for input from the terminal'
done
SHELL=/bin/bash at_terminal 0 --only with --with STOP=1 sh -c '[ -t 0 ] && exit $STOP'
expect_text out 'measuring \[#* *\] 0:[0-9]+ left'
wait $hanging
