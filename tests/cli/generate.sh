#!/bin/bash
# workloads/generate: every template parses, and a small file is built, listed, run and rebuilt.
. tests/support/common.sh

expect_status 0 "$ROOT/workloads/generate" --list
expect_text out '^c/division/'
for pathology in $(cut -d/ -f2 out | sort -u); do
	[ "$pathology" = healthy ] || [ -f "$ROOT/kernels/${pathology//-/_}.c" ] ||
		fail "templates of $pathology, which is no pathology"
done

mkdir -p "my templates/c"
file="my templates/c/division.tpl"
sed 's/$/\r/' >"$file" <<'END'
== pair
also: scalar-loop
flavour: gcc-O2
env: SIDE=<<<one:::two>>>
N: 7..7
--
static void setup(void)
{
@slow
	printf("slow");
@fast
	printf("fast");
@end
	printf(" <<<a:::b>>> ${N} %s", getenv("SIDE"));
}
static u64 step(void) { return rnd(); }

== look-alike
flavour: gcc-O3
--
static void setup(void) {}
static u64 step(void) { ${WORK(rnd())} return 0; }
END
generate() { expect_status "$1" "$ROOT/workloads/generate" --templates "my templates" --folder "made here" "${@:2}"; }
group() { sed -n "\\|^\\[c/division/$1/0]|,/^\$/p" "made here/workloads.ini"; }
run() { (cd "made here" && group=$1 && ADVISE_SECONDS=0.001 sh -c "$(sed -n "s/^$2 = //p" "../$group")"); }

generate 0 --check
group pair >pair
group look-alike >look-alike
for line in 'fault = division' 'also = scalar-loop' 'lineage = c/division/pair' 'timing = reported'; do
	expect_text pair "^$line\$"
done
expect_text look-alike '^also = none$'
expect_no_text look-alike '^before'
run pair before >slow
run pair after >fast
expect_text slow '^slow a 7 one$'
expect_text fast '^fast b 7 two$'
expect_text fast '^[0-9.]+ [1-9][0-9]*$'

# Only what changed is built again, a broken template is named, and the others are kept.
touch mark
sed -i 's/return 0;/return nonsense;/' "$file"
generate 1
expect_text err '^c/division/look-alike: does not build'
[ -z "$(find "made here" -name program -newer mark)" ] || fail "an unchanged program was rebuilt"
group pair | cmp - pair
expect_no_text "made here/workloads.ini" look-alike

sed -i 's/return nonsense;/abort();/' "$file"
generate 1 --check c/division/look-alike
expect_text out 'look-alike.*fails'
expect_text "made here/workloads.ini" c/division/pair

generate 1 c/nothing
expect_text err 'no template.*c/nothing'
sed -i '/^@end/d' "$file"
generate 1 --list
expect_text err 'division.tpl: pair: @fast has no @end'
