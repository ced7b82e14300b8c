#!/bin/bash
# report on made-up recordings, whose advice is known exactly.
. tests/support/common.sh
"$TOOLS/write_examples"
report() { "$ADVISE" report --model example.model "$@"; }
# How wide a range of gains is, is the judge's business; its digits are checked once, below.
expect_exactly() {
	diff -u - <(sed -E 's/[0-9.]+x to [0-9.]+x/LOW to HIGH/; s/\([0-9]+% to [0-9]+%\)/(RANGE)/' out) ||
		fail "the output differs"
}

expect_status 0 report sharing.rec
expect_exactly <<'END'
warning[false-sharing]: the trouble is false-sharing
  --> pool.c:3 in worker
   |
 3 |         stats[id].jobs++;
   |         ^ `stats` (global, 128 bytes): offsets 0 and 16
   = cost: about 66% of run time (RANGE); LOW to HIGH faster without it
   = evidence: probe:first 2,120 per second; healthy code has 0 to 3
   = help: fix it

time: 100% user, 0% kernel, 0% waiting; findings explain 66%
  88%  worker  pool.c:3  false-sharing 66%
  13%  scale   pool.c:5
1 finding; 2 pathologies ruled out; 1 not checked (see -v)
END
range() { report --format json sharing.rec | jq ".findings[0].speedup | .low, .high | $1"; }
expect_text out "$(LC_ALL=C printf '\\(%.0f%% to %.0f%%\\); %.1fx to %.1fx faster' $(range '100 - 100 / .') $(range .))"
expect_status 0 report clean.rec
expect_exactly <<'END'
time: 100% user, 0% kernel, 0% waiting; findings explain 0%
  50%  worker  pool.c:3
  50%  scale   pool.c:5
no findings; 3 pathologies ruled out; 1 not checked (see -v)
END
expect_status 0 report short.rec
expect_exactly <<'END'
time: 100% user, 0% kernel, 0% waiting; findings explain 0%
  88%  worker  pool.c:3
  13%  scale   pool.c:5
too few samples: 4 in 1.60 s of CPU time, so nothing was checked; give the program more work
END
expect_status 0 report -v sharing.rec
expect_text out '^ruled out: division, home-made$'
expect_text out '^not checked: sync-io: no disk$'
expect_text out 'healthy code has 0 to 3; weight 100%$'
expect_text out '^ +87.5% +87.5% +worker +app$'
expect_text out '^ +87.5% +3 \| +stats\[id\].jobs\+\+;$'
expect_no_text out 'hardware counters'
expect_status 0 report --sources os,probe both.rec
[ "$(grep -c 'no hardware counters' out)" = 1 ] || fail "not said once: $(cat out)"

# Hostile text stays text.
expect_status 0 report hostile.rec
expect_text out '^  --> pool.c<script>.."?\[a\]\(b\)\{0\}�\[2J�� é:3 in worker'
expect_text out '^note: <script>'
for verbosity in --least-gain=5 -v; do
	expect_status 0 report $verbosity hostile.rec
	expect_no_text out $'\033'
	iconv -f UTF-8 out >/dev/null
done
report hostile.rec -o hostile.json
expect_json hostile.json '.findings[0].function == "worker<script>\u0027\"[a](b){0}\u001b[2J\n\ufffd é"'
report hostile.rec -o hostile.html
expect_no_text hostile.html 'worker<script>'
expect_text hostile.html 'worker&lt;script'
expect_status 1 report -D all hostile.rec -o hostile.sarif
expect_json hostile.sarif '.version == "2.1.0" and (.runs[0] | .tool.driver.rules[0].id == "false-sharing" and
	(.results[0] | .level == "error" and (.message.text | contains("\\[a\\](b){{0}}")) and
	(.locations[0].physicalLocation | .region.startLine == 3 and
	.artifactLocation.uri == "pool.c%3Cscript%3E%27%22%5Ba%5D%28b%29%7B0%7D%1B%5B2J%0A%FF%20%C3%A9")))'
report short.rec -o short.sarif
expect_json short.sarif '.runs[0].invocations[0].executionSuccessful == false'

# What the text says of a stripped program, a service and a crash.
cp sharing.rec odd.rec
sqlite3 odd.rec 'UPDATE frames SET function = NULL, file = NULL, line = 0;
	UPDATE run SET attached = 1, signal = 11, exit_status = 139'
expect_status 0 report odd.rec
expect_text out '^  --> /opt/app\+0x1008$'
expect_text out 'stripped; build it with -g'
expect_text out "$(LC_ALL=C printf 'CPU time; %.0f%% to %.0f%% CPU saved' $(range '100 - 100 / .'))"
expect_text out 'ended by signal 11 \(Segmentation fault\)'

cp sharing.rec idle.rec
sqlite3 idle.rec 'UPDATE run SET seconds = 6.4; UPDATE regions SET blocked = 4.8 WHERE region = 1;
	UPDATE stacks SET blocked = 4.8 WHERE region = 1'
expect_status 0 report --format json idle.rec
expect_json out '.per_cpu_second and .account.blocked == 0.75 and
	(.account.costs[0].expected * 4 - .findings[0].cost.expected | fabs) < 1e-4'

# A terminal gets colour and wrapping.
on_terminal() { script -qec "stty cols 50; '$ADVISE' report --model example.model sharing.rec" /dev/null | tr -d '\r' >out; }
unset COLUMNS NO_COLOR
TERM=xterm on_terminal
expect_text out $'^\033\\[1;33mwarning'
NO_COLOR=1 on_terminal
expect_no_text out $'\033|^.{51}'
expect_text out '^ {7}[0-9.]+x to [0-9.]+x faster'

# Levels and baselines.
expect_status 1 report -D False_Sharing both.rec
expect_text out '^error\[false-sharing\]'
expect_text out '^warning\[division\]'
expect_status 0 report -D all -W division,false-sharing both.rec
expect_status 0 report -D home-made -A division --format json both.rec
expect_json out '[.findings[].pathology] == ["false-sharing"] and .allowed == 1 and .ruled_out == ["home-made"]'
expect_status 0 report --least-gain 50 both.rec
expect_text out '^1 finding; 1 below --least-gain'
report sharing.rec -o known.json
jq '.findings[0] |= (.line = 90 | .file = "/elsewhere/pool.c")' known.json | sed '1s/^/\xef\xbb\xbf/; s/$/\r/' >moved.json
expect_status 0 report --baseline moved.json sharing.rec
expect_status 0 report --baseline hostile.json hostile.rec
expect_status 1 report --baseline sharing.rec --format json both.rec
expect_json out '[.findings[] | [.level, .in_baseline]] == [["warn", true], ["deny", false]]'
expect_status 125 report --baseline pool.c both.rec
expect_text err 'pool.c is neither a recording nor a JSON report'

# Merging: 2.8 of the 5.4 seconds are in worker(), and 1.6 have too few samples to be judged.
report short.rec both.rec sharing.rec clean.rec -o merged.json
expect_json merged.json '.recordings == 4 and (.findings[0].time_share - 2.8 / 5.4 | fabs) < 1e-5 and
	[.findings[].found_in] == [["both.rec", "sharing.rec"], ["both.rec"]] and .ruled_out == [] and
	(.abstained_share - 1.6 / 5.4 | fabs) < 1e-5 and (.notes[0] | startswith("1 of 4"))'
expect_json merged.json '(.hot_spots[0].share - 4.4 / 5.4 | fabs) < 1e-5 and .account.seconds == 5.4 and
	(.findings[0] | .places[0].share == .cost.expected) and
	(.account.costs[0].expected - .findings[0].cost.expected | fabs) < 1e-4'
report both.rec sharing.rec clean.rec -o merged.json
expect_json merged.json '.ruled_out == ["home-made"] and [.not_checked[].pathology] == ["sync-io"]'
report short.rec short.rec -o short.json
expect_json short.json '.too_few_samples and .ruled_out == [] and (.not_checked | length) == 4'
expect_status 0 report --format html both.rec sharing.rec
expect_status 125 report both.rec pool.c
expect_text err 'pool.c is not a recording'
mapfile -t many < <(yes both.rec | head -n 1000)
peak() { /usr/bin/time -f %M "$ADVISE_PLAIN" report --model example.model -o out "$@" 2>&1; }
(($(peak "${many[@]:0:2}") + 2000 > $(peak "${many[@]}"))) || fail "merging holds on to memory"
expect_text out 'found in: 1000 of 1000 recordings: (both.rec, ){7}both.rec and 992 more'

report odd.rec -o odd.json
/usr/bin/jsonschema -i hostile.json -i merged.json -i short.json -i odd.json -i "$ROOT/tests/fixtures/version-1/report.json" "$ROOT/docs/advice.schema.json"
diff <(jq -c '[., .findings[0], .findings[0].evidence[0]] | map(keys)' known.json) \
	<(jq -c '[., .["$defs"].finding, .["$defs"].evidence] | map(.properties | keys)' "$ROOT/docs/advice.schema.json")

# A source that is not quoted gets its own reason, or none.
cp sharing.rec newer.rec
sqlite3 newer.rec 'UPDATE frames SET source_hash = NULL'
expect_status 0 report newer.rec
expect_text out 'was newer than the program'
sqlite3 newer.rec 'UPDATE frames SET system = 1'
expect_status 0 report newer.rec
expect_no_text out 'source file|build it'

echo >>pool.c
expect_status 0 report sharing.rec
expect_text out 'source file has changed'
expect_no_text out 'jobs'
