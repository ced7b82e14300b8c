#!/bin/bash
# A recording holds no argument and no path of the working folder, and still leads to the source.
. tests/support/common.sh
mkdir -p "real folder/src"
ln -s "real folder" link
cd link
cp "$ROOT/tests/fixtures/phases.c" src/
cc -O2 -g -pthread -o app src/phases.c

"$ADVISE" record -o app.rec "$PWD/app" write hunter2.log --password=swordfish >/dev/null
expect_no_text app.rec "hunter2|swordfish|$SCRATCH"
sqlite3 app.rec 'SELECT text FROM command; SELECT object FROM clues;
	SELECT file FROM frames; SELECT module FROM frames' | sort -u >names
for name in ./app app src/phases.c 'a file named by argument 2'; do
	expect_text names "^$name\$"
done

expect_status 0 "$ADVISE" report app.rec
expect_text out 'sink \+= pwrite'
expect_status 0 "$ADVISE" report --format sarif app.rec
expect_json out '.runs[0].results[].locations[0].physicalLocation.artifactLocation ==
	{uri: "src/phases.c", uriBaseId: "SRCROOT"}'

"$ADVISE" record -o unnamed.rec ./app write >/dev/null
sqlite3 unnamed.rec 'SELECT object FROM clues' >names
expect_text names '^journal$'

"$ADVISE" record --keep-arguments -o kept.rec ./app write hunter2.log >/dev/null
sqlite3 kept.rec 'SELECT object FROM clues' >names
expect_text names '^hunter2.log$'
