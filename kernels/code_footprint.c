#include "kernels/support/data.h"
#include "kernels/support/sprawl.h"

static const struct pathology words = {
	.name = "code-footprint",
	.group = "control",
	.headline = "the hot code is too large for the instruction caches",
	.help = "run each stage over a batch of items, unroll and inline less, or lay the code out by profile (-fprofile-use, BOLT)",
	.what = "Each item passes through hundreds of kilobytes of instructions, so none of them is still cached when the next item arrives.",
	.why = "The CPU waits to fetch and decode instructions, and its branch predictor forgets the branches between visits.",
	.leave =
		"Leave it if items must be handled one at a time and the program is already built with a profile.",
	.before =
		"for (i = 0; i < n; i++)\n\tfor (r = 0; r < n_rules; r++)\n\t\trules[r](&items[i]);",
	.after =
		"for (r = 0; r < n_rules; r++)\n\tfor (i = 0; i < n; i++)\n\t\trules[r](&items[i]);",
};

/* One item takes `width` blocks; the counter-case runs `height` at a time over a batch. */
static struct data *blocks(const struct kernel_params *p, size_t low, size_t high)
{
	struct data *d = data_new(p, 1, 1);

	d->height = kernel_between(16, 64, p->rate);
	d->width = data_size(p, low, high) / d->height * d->height;
	d->table = data_doubles(p, d, 16);
	return d;
}

static void *many_blocks(const struct kernel_params *p)
{
	return blocks(p, SPRAWL_BLOCKS / 3, SPRAWL_BLOCKS);
}

static void *few_blocks(const struct kernel_params *p)
{
	return blocks(p, 64, 160);
}

DATA_INLINE uint64_t run_blocks(struct data d, sprawl_routine *routine)
{
	size_t at_once = d.fixed ? d.height : d.width;

	for (size_t done = 0; done < d.width; done += at_once)
		routine(at_once, d.table);
	return 0;
}

DATA_KERNEL(run_integer)
{
	return run_blocks(d, sprawl_integer);
}

DATA_KERNEL(run_float)
{
	return run_blocks(d, sprawl_float);
}

DATA_KERNEL(run_checks)
{
	return run_blocks(d, sprawl_checks);
}

DATA_KERNEL(run_rules)
{
	return run_blocks(d, sprawl_rules);
}

DATA_KERNEL(run_stages)
{
	return run_blocks(d, sprawl_stages);
}

static const struct kernel_family families[] = {
	{ DATA_FAMILY("unrolled-integer", many_blocks, run_integer) },
	{ DATA_FAMILY("generated-formulas", many_blocks, run_float) },
	{ DATA_FAMILY("inlined-cold-paths", many_blocks, run_checks) },
	{ DATA_FAMILY("scattered-rules", many_blocks, run_rules) },
	{ DATA_FAMILY("many-stages", many_blocks, run_stages), .also = "call-overhead" },
	{ DATA_LOOKALIKE("modest-unrolling", few_blocks, run_integer) },
	{ DATA_LOOKALIKE("few-rules", few_blocks, run_rules) },
};

KERNEL_REGISTER(words, families);
