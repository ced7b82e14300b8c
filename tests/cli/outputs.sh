#!/bin/bash
# An output never replaces an input, and holds the program's arguments only if asked to.
. tests/support/common.sh
"$TOOLS/write_examples"

# spares FILE WHAT ARGUMENT...: advise refuses in one line, and leaves FILE as it was.
spares() {
	local file=$1 what=$2 before
	shift 2
	before=$(cksum "$file" 2>&1 || true)
	expect_status 125 "$ADVISE" "$@"
	expect_text err "would replace .*$what.*; give the output another name"
	[ "$(cksum "$file" 2>&1)" = "$before" ] || fail "$file was replaced: $*"
	[ ! -e ran ] || fail "the program ran: $*"
}

mkdir bin
cp /bin/sh bin/own-shell
printf '#!/usr/bin/env own-shell\ntouch ran\n' >bin/app
chmod +x bin/app
ln -s bin/app link
ln -s new dangling
ln bin/app hard
echo data | tee input 'my é,1.txt' >/dev/null
PATH=$SCRATCH/bin:$PATH
for command in '' record; do
	spares bin/app 'the program' $command -o bin/app bin/app
	spares bin/app 'the program' $command -o bin/../bin/app app
	spares bin/app 'the program' $command -o link app
	spares bin/app 'the program' $command -o hard ./link
	spares bin/own-shell interpreter $command -o bin/own-shell app
	spares bin/app arguments $command -o bin/app env app
	spares input stdin $command -o input app <input
	spares example.model --model $command -o example.model --model ./example.model app
	spares new arguments $command -o new app ./new
	spares new arguments $command -o dangling app ./new
done
for argument in input "$PWD/input" --from=input if=input -finput @input a,input 'sort <input|uniq'; do
	spares input arguments -o input app "$argument"
done
for argument in 'my é,1.txt' '--from=my é,1.txt' 'cat "my é,1.txt"'; do
	spares 'my é,1.txt' arguments -o 'my é,1.txt' app "$argument"
done
cp input "input.$(uname -n)"
spares "input.$(uname -n)" arguments record -o input.%h app "input.$(uname -n)"

mkfifo until
(cd bin && exec ./own-shell -c 'read -r line' ../input 3>../log <../until) &
exec 4>until
until [ "/proc/$!/exe" -ef bin/own-shell ]; do sleep 0.01; done
spares bin/own-shell executable -o bin/own-shell -p $! --duration 0.1
spares input arguments record -o input -p $! --duration 0.1
spares log 'has open' -o log -p $! --duration 0.1
exec 4>&-

"$ADVISE" report --model example.model -o known.json sharing.rec
spares known.json --baseline --baseline known.json -o known.json app
spares known.json --baseline report --baseline known.json -o known.json both.rec
spares both.rec both.rec report -o both.rec clean.rec both.rec
spares both.rec - report -o both.rec - <both.rec
spares known.json known.json diff -o known.json known.json both.rec
spares pool.c 'a source file' report -o pool.c both.rec
spares example.model example.model pool --save example.model example.model
spares input --kernels train --kernels input --save input

mkdir -p "$ADVISE_HOME/models/trained"
cp advise.db "$ADVISE_HOME"
cp example.model "$ADVISE_HOME/models/trained"
for words in 'rank -o' 'audit -o' 'models -o' 'export --data -o' 'train --no-collect --save'; do
	spares home/advise.db 'the sweep database' $words home/advise.db
done
spares home/models/trained/example.model 'an installed model' report -o home/models/trained/example.model both.rec

# Only the run shows that a file is the program's source. The advice then goes to stderr.
echo 'int main(void) { for (volatile int i = 0; i < 100000000; i++); }' >busy.c
cc -g busy.c -o busy
spares busy.c 'a source file' -o busy.c ./busy
[ "$(wc -l <err)" -gt 1 ] || fail "the advice was lost"

# An earlier report, a stream and a name that merely resembles an argument are fine.
expect_status 0 "$ADVISE" -o known.json true known.json.old old/known.json
expect_json known.json '.command == ["true"]'
expect_status 0 "$ADVISE" -o /dev/null cat /dev/null </dev/null
expect_status 0 "$ADVISE" -o /dev/stdout true /dev/stdout

holds_secret() { grep -q hunter2 "$1"; }
"$ADVISE" record -o plain.rec ./busy --password=hunter2
"$ADVISE" record --keep-arguments -o kept.rec ./busy --password=hunter2
! holds_secret plain.rec && holds_secret kept.rec || fail "the recordings have the wrong arguments"
cp "$ROOT/tests/fixtures/version-1/example.rec" old.rec
chmod +w old.rec
sqlite3 old.rec "INSERT INTO command SELECT count(*), '--password=hunter2' FROM command"
for format in text json sarif html; do
	"$ADVISE" -v --format $format -o now ./busy --password=hunter2
	"$ADVISE" report -v --format $format -o later old.rec
	"$ADVISE" report -v --format $format -o merged old.rec old.rec
	! grep hunter2 now later merged || fail "$format holds an argument"
done
for words in '--keep-arguments old.rec' kept.rec; do
	expect_status 0 "$ADVISE" report --format json $words
	expect_json out '.command[-1] == "--password=hunter2"'
done
