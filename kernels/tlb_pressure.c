#include "kernels/support/data.h"

static const struct pathology words = {
	.name = "tlb-pressure",
	.group = "memory",
	.headline = "the hot data is spread thinly over too many pages",
	.help = "pack the hot items together, or put the area on huge pages (`madvise(MADV_HUGEPAGE)`)",
	.what = "A loop touches a line or two on each of thousands of pages. The lines would fit in the cache, but the pages' addresses do not fit in the TLB.",
	.why = "Each access first walks the page tables, which takes tens of cycles, and more in a virtual machine.",
	.leave =
		"Leave it if memory is tight and the area is mostly untouched: huge pages would make all of it resident.",
	.before = "struct session { long hits; char buffer[8192]; } *all;\nall[id].hits++;",
	.after = "long *hits; /* apart from the buffers */\nhits[id]++;",
};

enum {
	STEP = 2048,
	PITCH = DATA_PAGE + DATA_LINE, /* spreads the hot lines over all cache sets */
};

struct header {
	uint32_t hits, next;
	float load;
	uint32_t limit;
};

/* `width` objects of a page each in `in`, and their headers side by side in `tuned`. */
static struct data *objects(const struct kernel_params *p, size_t n)
{
	struct data *d = data_new(p, 1 << 16, STEP);
	uint16_t *ids = p->allocate(p, d->count * sizeof(*ids));

	d->width = n;
	d->in = p->allocate(p, n * PITCH);
	d->tuned = p->allocate(p, n * sizeof(struct header));
	for (size_t i = 0; i < d->count; i++)
		ids[i] = data_below(d, n);
	d->table = ids;
	d->out = data_output(p, STEP * sizeof(float));
	return d;
}

static void *many_objects(const struct kernel_params *p)
{
	return objects(p, data_size(p, 4000, 14000));
}

static void *few_objects(const struct kernel_params *p)
{
	return objects(p, data_size(p, 16, 48));
}

DATA_INLINE struct header *header(struct data d, size_t id)
{
	return (void *)((char *)d.in + id * (d.fixed ? sizeof(struct header) : PITCH));
}

DATA_KERNEL(count_requests)
{
	const uint16_t *ids = d.table;

	for (size_t i = d.at; i < d.end; i++) {
		header(d, ids[i])->hits++;
		kernel_filler(i, d.filler);
	}
	return 0;
}

DATA_KERNEL(read_page_headers)
{
	uint64_t sum = 0;

	for (size_t key = d.at; key < d.end; key++) {
		const struct header *page = header(d, data_reduce(data_hash(key), d.width));

		sum += page->hits < page->limit ? page->next : page->hits;
		kernel_filler(key, d.filler);
	}
	return sum;
}

KERNEL_FUNCTION void decay_loads(struct header *const *tasks, size_t n, unsigned filler)
{
	for (size_t i = 0; i < n; i++) {
		tasks[i]->load = tasks[i]->load * 0.5F + 1;
		kernel_filler(i, filler);
	}
}

static struct header **pointers_to(const struct kernel_params *p, struct data d, bool fixed)
{
	struct header **pointers = p->allocate(p, d.count * sizeof(void *));
	const uint16_t *ids = d.table;

	d.fixed = fixed;
	d.in = fixed ? d.tuned : d.in;
	for (size_t i = 0; i < d.count; i++)
		pointers[i] = header(d, ids[i]);
	return pointers;
}

static void *task_stacks(const struct kernel_params *p)
{
	struct data *d = many_objects(p);

	d->in = pointers_to(p, *d, false);
	d->tuned = pointers_to(p, *d, true);
	return d;
}

DATA_KERNEL(schedule_tasks)
{
	decay_loads((struct header **)d.in + d.at, d.step, d.filler);
	return 0;
}

DATA_KERNEL(look_up_sparse_table)
{
	const uint16_t *ids = d.table;
	const float *table = d.in;
	float *out = d.out;

	for (size_t i = d.at; i < d.end; i++) {
		*out++ = table[ids[i] * (d.fixed ? 1 : PITCH / sizeof(*table))] * 2;
		kernel_filler(i, d.filler);
	}
	return 0;
}

/* Partitioning with a very wide fan-out: each key goes to the open line of its own buffer. */
DATA_KERNEL(fan_out)
{
	for (size_t i = d.at; i < d.end; i++) {
		uint32_t key = data_hash(i);
		uint8_t *buffer = (uint8_t *)header(d, data_reduce(key, d.width));

		buffer[1 + buffer[0]++ % 8] = key;
		kernel_filler(i, d.filler);
	}
	return 0;
}

static const struct kernel_family families[] = {
	{ DATA_FAMILY("session-counters", many_objects, count_requests) },
	{ DATA_FAMILY("page-headers", many_objects, read_page_headers) },
	{ DATA_FAMILY("task-stacks", task_stacks, schedule_tasks) },
	{ DATA_FAMILY("sparse-table", many_objects, look_up_sparse_table) },
	{ DATA_FAMILY("wide-fan-out", many_objects, fan_out) },
	{ DATA_LOOKALIKE("few-sessions", few_objects, count_requests) },
	{ DATA_LOOKALIKE("few-pages", few_objects, read_page_headers) },
};

KERNEL_REGISTER(words, families);
