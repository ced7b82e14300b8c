#include "kernels/support/data.h"

static const struct pathology words = {
	.name = "sparse-line-use",
	.group = "memory",
	.headline = "a loop uses only a few bytes of each cache line that it loads",
	.help = "move the hot fields into arrays of their own, or the cold fields out of the struct",
	.what = "A loop runs through an array of large records and touches one or two fields of each.",
	.why = "Memory moves in lines of 64 bytes. The unused fields take most of the bandwidth and of the cache.",
	.leave =
		"Leave it if other hot loops use the whole record, or if the array fits in the cache anyway.",
	.before =
		"struct particle { float x, speed; char name[120]; } all[N];\nfor (i = 0; i < N; i++)\n\tall[i].x += all[i].speed;",
	.after = "float x[N], speed[N];\nfor (i = 0; i < N; i++)\n\tx[i] += speed[i];",
};

enum {
	STEP = 2048
};

struct particle {
	float x, speed;
	float colour[4], history[18];
};

struct order {
	uint64_t id;
	char customer[48];
	uint32_t cents;
	char address[68];
};

struct entity {
	bool alive;
	char state[63];
};

struct cell {
	double pressure, other_fields[19], temperature, more_fields[3];
};

struct job {
	uint16_t priority, age;
	char command[76];
};

/* Records in `in`, and the same number of packed hot fields in `table` and `out`. */
static struct data *records(const struct kernel_params *p, size_t bytes, size_t record_bytes)
{
	struct data *d = data_new(p, bytes / record_bytes, STEP);

	d->in = p->allocate(p, bytes);
	d->table = p->allocate(p, d->count * sizeof(double));
	d->out = data_output(p, d->count * sizeof(double));
	return d;
}

#define RECORD_SETUP(name, type, low, high)                                                        \
	static void *name(const struct kernel_params *p)                                           \
	{                                                                                          \
		return records(p, data_size(p, low, high), sizeof(type));                          \
	}
RECORD_SETUP(particles, struct particle, 8 * p->l2_bytes, 3 * p->l3_bytes)
RECORD_SETUP(orders, struct order, 4 * p->l2_bytes, 3 * p->l3_bytes)
RECORD_SETUP(entities, struct entity, 4 * p->l2_bytes, 3 * p->l3_bytes)
RECORD_SETUP(cells, struct cell, 8 * p->l2_bytes, 3 * p->l3_bytes)
RECORD_SETUP(jobs, struct job, 8 * p->l2_bytes, 3 * p->l3_bytes)
RECORD_SETUP(few_particles, struct particle, p->l1_bytes / 4, p->l1_bytes / 2)
RECORD_SETUP(few_orders, struct order, p->l1_bytes / 4, p->l1_bytes / 2)
RECORD_SETUP(cached_entities, struct entity, p->l1_bytes, p->l2_bytes)

DATA_KERNEL(advance_particles)
{
	struct particle *all = d.in;
	float *restrict x = d.out;
	const float *restrict speed = d.table;

	for (size_t i = d.at; i < d.end; i++) {
		if (d.fixed)
			x[i] += speed[i] * 0.01F;
		else
			all[i].x += all[i].speed * 0.01F;
		kernel_filler(i, d.filler);
	}
	return 0;
}

DATA_KERNEL(total_orders)
{
	const struct order *all = d.in;
	const uint32_t *cents = d.table;
	uint64_t total = 0;

	for (size_t i = d.at; i < d.end; i++) {
		total += d.fixed ? cents[i] : all[i].cents;
		kernel_filler(i, d.filler);
	}
	return total;
}

DATA_KERNEL(find_living)
{
	const struct entity *all = d.in;
	const bool *alive = d.table;
	size_t i = d.at;

	while (i < d.end && !(d.fixed ? alive[i] : all[i].alive))
		kernel_filler(i++, d.filler);
	return i;
}

DATA_KERNEL(update_pressure)
{
	struct cell *mesh = d.in;
	double *restrict pressure = d.out;
	const double *restrict temperature = d.table;

	for (size_t i = d.at; i < d.end; i++) {
		*(d.fixed ? &pressure[i] : &mesh[i].pressure) =
			8.314 * ((d.fixed ? temperature[i] : mesh[i].temperature) + 273.15);
		kernel_filler(i, d.filler);
	}
	return 0;
}

DATA_KERNEL(age_jobs)
{
	struct job *queue = d.in;
	uint16_t *ages = d.table;
	unsigned oldest = 0;

	for (size_t i = d.at; i < d.end; i++) {
		unsigned age = d.fixed ? ++ages[i] : ++queue[i].age;

		oldest |= age;
		kernel_filler(i, d.filler);
	}
	return oldest;
}

/* The same records, but every byte of them is used. */
DATA_KERNEL(checksum_entities)
{
	const struct entity *all = d.in;
	uint32_t sum = 0;

	for (size_t i = d.at; i < d.end; i++)
		for (size_t word = 0; word < sizeof(*all); word += sizeof(sum)) {
			uint32_t value;

			memcpy(&value, (const char *)&all[i] + word, sizeof(value));
			sum += value;
		}
	return sum;
}

static const struct kernel_family families[] = {
	{ DATA_FAMILY("particles", particles, advance_particles), .also = "scalar-loop" },
	{ DATA_FAMILY("order-totals", orders, total_orders), .also = "scalar-loop" },
	{ DATA_FAMILY("flag-scan", entities, find_living), .also = "scalar-loop,linear-search" },
	{ DATA_FAMILY("mesh-cells", cells, update_pressure), .also = "scalar-loop" },
	{ DATA_FAMILY("job-ages", jobs, age_jobs), .also = "scalar-loop" },
	{ DATA_LOOKALIKE("few-particles", few_particles, advance_particles) },
	{ DATA_LOOKALIKE("few-orders", few_orders, total_orders) },
	{ DATA_LOOKALIKE("whole-records", cached_entities, checksum_entities),
	  .also = "scalar-loop" },
};

KERNEL_REGISTER(words, families);
