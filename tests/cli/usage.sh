#!/bin/bash
# Options, exit statuses, help and completion.
. tests/support/common.sh

# Bad usage is refused in one line, before the program runs.
while IFS='|' read -r words message; do
	read -ra arguments <<<"$words"
	expect_status 125 "$ADVISE" "${arguments[@]}" touch ran
	expect_text err "$message"
	[ "$(wc -l <err)" = 1 ] && [ ! -e ran ] || fail "$words: $(cat err)"
done <<'END'
--verbsoe|did you mean --verbose\?
-Z|unknown option `-Z`
--verbose=yes|takes no value
--format xml|choose from text, json, sarif, html, folded, pprof
--format pprof|binary; write it to a file
-D all -o run.folded|a profile holds no findings
--sources os,disk|choose from pmu, os, probe
--sources pmu|no net for the sources "pmu"
--duration nan|takes a number
--duration 5%|takes a number
--delay 3000h|takes a number from 0 to 10000000
--thread 7|--thread belongs to `advise report`
-p 0|takes a whole number
-p 1|both -p and a program
-D false-shareing|did you mean false-sharing\?
-o absent/advice|cannot write absent/advice: No such file
-o .|Is a directory
--model absent|cannot read absent
--baseline absent|cannot read absent
-v diff|`diff` is a command
record|name one with -o FILE
record -o absent/run|cannot write absent/run
record -o run.%x|knows only %h, %p and %%
explain division|unexpected argument `touch`
END
expect_status 125 "$ADVISE"
expect_text err 'name a program'
expect_status 125 "$ADVISE" --format
expect_text err 'needs a value'
expect_status 127 "$ADVISE" reprot
expect_text err 'did you mean `advise report`'
expect_status 127 "$ADVISE" -- report
expect_no_text err 'did you mean'
expect_status 127 "$ADVISE" ./absent
expect_status 127 "$ADVISE" 'ls -l'
expect_text err 'leave out the quotes'
touch plain
expect_status 126 "$ADVISE" ./plain
expect_status 127 "$ADVISE" plain
expect_text err 'write `./plain`'
expect_status 125 "$ADVISE" diff plain
expect_text err 'write `advise diff BEFORE_FILE AFTER_FILE`'

# The program keeps its arguments, streams and status.
expect_status 3 "$ADVISE" --keep-arguments -o advice.json sh -c 'cat; echo "$@" >&2; exit 3' sh --help 'a é' <<<input
[ "$(cat out)" = input ] && [ "$(cat err)" = '--help a é' ] || fail "streams: $(cat out err)"
expect_json advice.json '.exit_status == 3 and .command[-1] == "a é"'
expect_status 143 "$ADVISE" sh -c 'kill -TERM $$'
expect_text err 'ended by signal 15'
expect_status 0 "$ADVISE" --access timer --format JSON -- diff plain plain
expect_json err '.access == "timer" and .too_few_samples and .ruled_out == []'
mkdir gone
expect_status 125 "$ADVISE" -o gone/advice rmdir gone
expect_text err 'too few samples'

expect_status 4 "$ADVISE" record -o 'run %% é.%h.%p' sh -c 'exit 4'
expect_status 0 "$ADVISE" report --format json "run % é.$(uname -n)".[0-9]*
expect_json out '.exit_status == 4'
sleep 30 &
sleeper=$!
status=0
"$ADVISE" -p $sleeper --duration 100ms --least-gain 10% -o watched.json || status=$?
kill $sleeper || fail "the watched process did not run on"
[ $status = 0 ] || fail "-p gave status $status"
expect_json watched.json '.exit_status == null and .per_cpu_second and .seconds < 20'
[ ! -e "$ADVISE_HOME" ] || fail "the data folder was created"

expect_status 0 "$ADVISE" Explain FALSE_SHARING
expect_text out '^Before$'
expect_status 0 "$ADVISE" explain --format json
expect_json out '.schema == 1 and (.pathologies | length >= 40 and all(.name and .why and .after))'

"$ADVISE" manual >advise.1
groff -man -ww -Tascii -P-cbou advise.1 >manual 2>err
[ ! -s err ] || fail "groff: $(cat err)"
"$ADVISE" --help | sed -n '/^Commands/,/^$/s/^  \([a-z]\+\) .*/\1/p' >commands
expect_text commands '^report$'
for command in $(cat commands); do
	expect_status 0 "$ADVISE" "$command" --help
	expect_text out "^  .*advise $command"
	expect_text manual "^ +$command\$"
	expect_text "$ROOT/docs/commands.md" "\`(advise )?$command\\b"
done

source <("$ADVISE" completion bash)
completes() {
	local want=$1
	shift
	COMP_WORDS=(advise "$@") COMP_CWORD=$#
	_advise || true
	[ "${COMPREPLY[*]}" = "$want" ] || fail "advise $*<TAB> gave: ${COMPREPLY[*]}"
}
completes false-sharing explain fal
completes false-sharing -v -D fal
completes --baseline report --base
completes 'text json' diff --format ''
completes sarif --format = s
completes plain report pla
completes '' ./app --form

"$ADVISE" completion zsh >_advise
cat >tab.zsh <<'END'
zmodload zsh/zpty
zpty shell zsh -f
zpty -w shell 'fpath=($PWD $fpath); autoload compinit; compinit -u -D; advise() { print -r -- $* >>completed }'
for line in "$@" exit; zpty -w shell "$line"
zpty -r shell
END
TERM=xterm timeout 20 zsh -f tab.zsh $'advise expla\t fal\t' $'advise --form\tsa\t ./plain' >out || fail "zsh: $(cat -v out)"
expect_text completed '^explain false-sharing$'
expect_text completed '^--format=sarif ./plain$'
