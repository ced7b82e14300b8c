#include "kernels/support/data.h"

static const struct pathology words = {
	.name = "indirect-branch",
	.group = "control",
	.headline = "an indirect call or jump keeps changing its target",
	.help = "group the items by type and handle each group in its own loop, or replace the dispatch with a table of data",
	.what = "A virtual call, function pointer or switch in a hot loop goes to a different place from one item to the next, in no learnable order.",
	.why = "The CPU must guess the target to fetch ahead. Each wrong guess costs 15 to 25 cycles, and the compiler cannot inline or vectorise across the dispatch.",
	.leave =
		"Leave it if the order of the items matters, or if each target runs for hundreds of cycles.",
	.before = "for (i = 0; i < n; i++)\n\tsum += shapes[i]->area(shapes[i]);",
	.after =
		"for (i = 0; i < n_circles; i++)\n\tsum += circle_area(&circles[i]);\nfor (i = 0; i < n_boxes; i++)\n\tsum += box_area(&boxes[i]);",
};

enum {
	STEP = 1024,
	KINDS = 8
};

#define EACH_KIND(make) make(0) make(1) make(2) make(3) make(4) make(5) make(6) make(7)

/* A kind for each item: in random order, and grouped for the counter-case. */
static struct data *kinds_of(const struct kernel_params *p, size_t count, size_t n_kinds)
{
	struct data *d = data_new(p, count, STEP);
	uint8_t *kinds = p->allocate(p, count);

	for (size_t i = 0; i < count; i++)
		kinds[i] = data_below(d, n_kinds);
	d->in = kinds;
	d->tuned = data_sorted(p, kinds, count);
	d->table = data_doubles(p, d, STEP);
	d->out = data_output(p, STEP * sizeof(double));
	return d;
}

static void *mixed_kinds(const struct kernel_params *p)
{
	return kinds_of(p, data_size(p, 1 << 15, 1 << 19), kernel_between(3, KINDS + 1, p->rate));
}

static void *one_kind(const struct kernel_params *p)
{
	return kinds_of(p, data_size(p, 1 << 12, 1 << 18), 1);
}

/* A short sequence over and over, as when an interpreter runs a loop. */
static void *repeating_kinds(const struct kernel_params *p)
{
	struct data *d = kinds_of(p, STEP, KINDS);

	data_repeat(d->in, (size_t)4 << (int)(p->size * 4), d->count);
	return d;
}

#define HANDLER(k)                                                                                 \
	KERNEL_FUNCTION uint64_t handle_##k(uint64_t message)                                      \
	{                                                                                          \
		uint64_t header = data_hash(message + (k)), body = data_hash(message << (k) | 1);  \
		return (header >> (k)) + (body ^ message * (2 * (k) + 3));                         \
	}
EACH_KIND(HANDLER)
#define HANDLER_ENTRY(k) handle_##k,
static uint64_t (*const handlers[])(uint64_t) = { EACH_KIND(HANDLER_ENTRY) };

DATA_KERNEL(dispatch_messages)
{
	const uint8_t *types = d.in;
	uint64_t sum = 0;

	for (size_t i = d.at; i < d.end; i++) {
		sum += handlers[types[i]](i);
		kernel_filler(i, d.filler);
	}
	return sum;
}

struct shape {
	const struct shape_class *class;
	float width, height;
};

struct shape_class {
	float (*area)(const struct shape *shape);
};

DATA_INLINE float area_of(const struct shape *shape, float roundness)
{
	return shape->width * shape->height * (1 - roundness / 32) + shape->width * roundness;
}

#define AREA(k)                                                                                    \
	KERNEL_FUNCTION float area_##k(const struct shape *shape)                                  \
	{                                                                                          \
		return area_of(shape, k);                                                          \
	}
EACH_KIND(AREA)
#define CLASS_ENTRY(k) { area_##k },
static const struct shape_class classes[] = { EACH_KIND(CLASS_ENTRY) };

static struct shape *shapes_of(const struct kernel_params *p, const uint8_t *kinds, size_t n)
{
	struct shape *shapes = p->allocate(p, n * sizeof(*shapes));

	for (size_t i = 0; i < n; i++)
		shapes[i] = (struct shape){ &classes[kinds[i]], (float)(i % 13), 2.5F };
	return shapes;
}

static void *scene(const struct kernel_params *p)
{
	struct data *d =
		kinds_of(p, data_size(p, 1 << 15, 1 << 17), kernel_between(2, KINDS, p->rate));

	d->in = shapes_of(p, d->in, d->count);
	d->tuned = shapes_of(p, d->tuned, d->count);
	return d;
}

DATA_KERNEL(measure_shapes)
{
	const struct shape *shapes = d.in;
	float *areas = d.out, roundness = (float)(shapes[d.at].class - classes);

	for (size_t i = d.at; i < d.end; i++) {
		*areas++ = d.fixed ? area_of(&shapes[i], roundness)
				   : shapes[i].class->area(&shapes[i]);
		kernel_filler(i, d.filler);
	}
	return 0;
}

DATA_KERNEL(interpret_switch)
{
	const uint8_t *code = d.in;
	uint64_t *locals = d.out, a = d.carry, b = 1;

	for (size_t pc = d.at; pc < d.end; pc++) {
		switch (code[pc]) {
		case 0:
			a += b;
			break;
		case 1:
			b ^= pc;
			break;
		case 2:
			locals[pc % 16] = a;
			break;
		case 3:
			b = locals[pc % 8];
			break;
		case 4:
			a -= pc * 3;
			break;
		case 5:
			a >>= 1;
			break;
		case 6:
			b = a < b;
			break;
		default:
			a = ~a;
		}
		kernel_filler(pc, d.filler);
	}
	return a + b;
}

/* Threaded code: each operation ends in a jump of its own. */
KERNEL_FUNCTION uint64_t run_threaded(const uint8_t *pc, const uint8_t *end, unsigned filler)
{
	/* cppcheck-suppress syntaxError ; it cannot parse the addresses of labels */
	static const void *const operations[] = { &&operation_0, &&operation_1, &&operation_2,
						  &&operation_3, &&operation_4, &&operation_5,
						  &&operation_6, &&operation_7 };
	uint64_t registers[KINDS] = { 0 }, steps = 0;

	goto *operations[*pc];
#define OPERATION(k)                                                                               \
	operation_##k : registers[k] += (++steps << (k)) ^ (uintptr_t)pc;                          \
	kernel_filler(steps, filler);                                                              \
	if (++pc == end)                                                                           \
		return registers[steps % KINDS];                                                   \
	goto *operations[*pc];
	EACH_KIND(OPERATION)
}

DATA_KERNEL(interpret_threaded)
{
	const uint8_t *code = d.in;

	return run_threaded(code + d.at, code + d.end, d.filler);
}

DATA_KERNEL(convert_units)
{
	static const double scales[KINDS] = { 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5 };
	const uint8_t *units = (const uint8_t *)d.in + d.at;
	const double *readings = d.table;
	double *out = d.out;

	for (size_t i = 0; i < d.step; i++) {
#define CONVERSION(k)                                                                              \
	case k:                                                                                    \
		out[i] = readings[i] * scales[k] + (k);                                            \
		KERNEL_KEEP(k);                                                                    \
		break;
		if (d.fixed)
			out[i] = readings[i] * scales[units[i]] + units[i];
		else
			switch (units[i]) {
				EACH_KIND(CONVERSION)
			}
		kernel_filler(i, d.filler);
	}
	return 0;
}

struct event {
	uint64_t (*callback)(uint64_t argument);
	uint64_t argument;
};

static struct event *events_of(const struct kernel_params *p, const uint8_t *kinds, size_t n)
{
	struct event *events = p->allocate(p, n * sizeof(*events));

	for (size_t i = 0; i < n; i++)
		events[i] = (struct event){ handlers[kinds[i]], i };
	return events;
}

static void *event_queue(const struct kernel_params *p)
{
	struct data *d = mixed_kinds(p);

	d->in = events_of(p, d->in, d->count);
	d->tuned = events_of(p, d->tuned, d->count);
	return d;
}

DATA_KERNEL(fire_callbacks)
{
	const struct event *queue = d.in;
	uint64_t *replies = d.out;

	for (const struct event *event = queue + d.at; event < queue + d.end; event++) {
		*replies++ = event->callback(event->argument);
		kernel_filler(event->argument, d.filler);
	}
	return 0;
}

/* A record decoder: the switch sits in a function that is called once for each field. */
KERNEL_FUNCTION void decode_field(unsigned tag, uint64_t raw, uint32_t *record)
{
#define FIELD(k)                                                                                   \
	case k:                                                                                    \
		record[k] = data_hash(raw >> (k));                                                 \
		record[KINDS + (k)] = data_hash(raw + (k)) >> (k);                                 \
		KERNEL_KEEP(k);                                                                    \
		break;
	switch (tag) {
		EACH_KIND(FIELD)
	}
}

DATA_KERNEL(decode_records)
{
	const uint8_t *tags = d.in;

	for (size_t i = d.at; i < d.end; i++) {
		decode_field(tags[i], i, d.out);
		kernel_filler(i, d.filler);
	}
	return 0;
}

static const struct kernel_family families[] = {
	{ DATA_FAMILY("handler-table", mixed_kinds, dispatch_messages) },
	{ DATA_FAMILY("virtual-shapes", scene, measure_shapes) },
	{ DATA_FAMILY("switch-interpreter", mixed_kinds, interpret_switch) },
	{ DATA_FAMILY("threaded-interpreter", mixed_kinds, interpret_threaded) },
	{ DATA_FAMILY("unit-switch", mixed_kinds, convert_units) },
	{ DATA_FAMILY("event-callbacks", event_queue, fire_callbacks) },
	{ DATA_FAMILY("tagged-fields", mixed_kinds, decode_records) },
	{ DATA_LOOKALIKE("one-target", one_kind, dispatch_messages) },
	{ DATA_LOOKALIKE("bytecode-loop", repeating_kinds, interpret_switch) },
	{ DATA_LOOKALIKE("threaded-loop", repeating_kinds, interpret_threaded) },
	{ DATA_LOOKALIKE("fixed-schema", repeating_kinds, decode_records) },
};

KERNEL_REGISTER(words, families);
