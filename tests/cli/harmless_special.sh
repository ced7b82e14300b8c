#!/bin/bash
# Programs that cannot be traced still work, and the report says when they were not sampled.
. tests/support/common.sh
. "$ROOT/tests/support/levels.sh"
cc -O1 -pthread -o delicate "$FIXTURES/delicate.c"

cc -fsanitize=address -pthread -o sanitized "$FIXTURES/delicate.c"
expect_unharmed sh -c './sanitized identity; echo $?'
expect_text out '^0$'
expect_no_text report.timer 'not sampled'

expect_unharmed sh -c 'strace -e trace=exit_group sh -c "exit 6" 2>&1'
expect_text out 'exit_group\(6\)'
expect_unharmed sh -c 'gdb -nx -batch -ex "break identity" -ex "run identity" -ex continue ./delicate |
	grep -cE "^Breakpoint 1,|exited normally"'
expect_text out '^2$'

if as --32 -o i386.o "$FIXTURES/i386.s" && ld -m elf_i386 -o i386 i386.o && { ./i386 || [ $? = 7 ]; }; then
	expect_unharmed ./i386
	expect_text report.timer "'i386' was not sampled"
else
	echo "skipped: this machine runs no 32-bit x86 programs"
fi

install -m 4755 delicate setuid
if [ "$("${AS_USER[@]}" ./setuid identity)" = 'user 65534, effective 0' ]; then
	expect_unharmed ./setuid identity
	expect_unharmed sh -c './setuid identity; true'
	expect_text report.timer "'setuid' was not sampled"
else
	echo "skipped: a setuid program needs root, and a file system that honours it"
fi

expect_status 127 "$ADVISE" no-such-program
expect_text err 'not found in PATH; '
expect_status 127 "$ADVISE" delicate
expect_text err 'write `\./delicate`'
printf '#!/bin/sh\r\n' >script
expect_status 126 "$ADVISE" ./script
expect_text err 'chmod \+x'
chmod +x script
expect_status 127 ./deny_perf "$ADVISE" ./script
expect_text err 'DOS line ending'
expect_status 126 "$ADVISE" ./home
expect_text err 'it is a folder'
expect_status 125 "$ADVISE" -p 4194304
expect_text err 'there is no process 4194304'
expect_status 0 ./deny_perf "$ADVISE" ./delicate identity
expect_text err 'perf_event_open was refused'
