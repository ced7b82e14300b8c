#include "kernels/support/data.h"

static const struct pathology words = {
	.name = "branch-mispredict",
	.group = "control",
	.headline = "a branch depends on data that the CPU cannot predict",
	.help = "compute the result without a branch (a mask, min/max or a table), or sort or partition the data first",
	.what = "A condition in a hot loop goes one way or the other with no pattern that the CPU can learn.",
	.why = "The CPU guesses each branch and runs ahead. A wrong guess throws that work away and costs 15 to 20 cycles, often more than the loop's body.",
	.leave =
		"Keep the branch if it skips costly work or a likely cache miss, or if real inputs are more regular than this one.",
	.before = "for (i = 0; i < n; i++)\n\tif (in[i] > limit)\n\t\tout[kept++] = in[i];",
	.after = "for (i = 0; i < n; i++) {\n\tout[kept] = in[i];\n\tkept += in[i] > limit;\n}",
};

enum {
	STEP = 2048,
	KEYS = 1024
};

/* Random items, of which `width` in 256 take the branch. */
static struct data *items(const struct kernel_params *p, size_t count, size_t item_bytes)
{
	struct data *d = data_new(p, count, STEP);

	d->in = data_noise(p, d, count * item_bytes);
	d->out = data_output(p, STEP * sizeof(double));
	d->width = kernel_between(32, 128, p->rate);
	return d;
}

static size_t too_many_to_learn(const struct kernel_params *p)
{
	return data_size(p, 1 << 17, 1 << 21);
}

static void *random_words(const struct kernel_params *p)
{
	return items(p, too_many_to_learn(p), sizeof(uint32_t));
}

static void *few_words(const struct kernel_params *p)
{
	struct data *d = items(p, data_size(p, 1024, 4096), sizeof(uint32_t));

	d->width = 128; /* long runs of one outcome look alike to the predictor */
	d->filler = 0;	/* its branches would crowd the pattern out of the predictor's history */
	return d;
}

static void *sortable_bytes(const struct kernel_params *p)
{
	struct data *d = items(p, too_many_to_learn(p), 1);

	d->tuned = data_sorted(p, d->in, d->count);
	return d;
}

static void *rare_outliers(const struct kernel_params *p)
{
	struct data *d = items(p, too_many_to_learn(p), sizeof(uint32_t));
	uint32_t *values = d->in;

	for (size_t i = 0; i < d->count; i++)
		values[i] |= data_below(d, 1000) ? 1U << 31 : 0;
	return d;
}

DATA_KERNEL(sum_dark_pixels)
{
	const uint8_t *pixels = d.in;
	uint64_t sum = 0;

	for (size_t i = d.at; i < d.end; i++) {
		if (pixels[i] < d.width) {
			DATA_BRANCH();
			sum += pixels[i];
		}
		kernel_filler(i, d.filler);
	}
	return sum;
}

DATA_KERNEL(select_rows)
{
	const uint32_t *prices = d.in, limit = (uint32_t)d.width << 24;
	uint32_t *selected = d.out;
	size_t kept = 0;

	for (size_t i = d.at; i < d.end; i++) {
		if (d.fixed) {
			selected[kept] = (uint32_t)i;
			kept += prices[i] < limit;
		} else if (prices[i] < limit) {
			selected[kept++] = (uint32_t)i;
		}
		kernel_filler(i, d.filler);
	}
	return kept;
}

DATA_KERNEL(follow_bits)
{
	const uint8_t *bits = d.in;
	uint64_t ones = 0, zeros = 0;

	for (size_t i = d.at; i < d.end; i++) {
		uint64_t bit = bits[i] & 1;

		if (d.fixed) {
			ones += i & -bit;
			zeros ^= i & (bit - 1);
		} else if (bit) {
			DATA_BRANCH();
			ones += i;
		} else {
			zeros ^= i;
		}
		kernel_filler(i, d.filler);
	}
	return ones + zeros;
}

DATA_INLINE uint8_t token_class(uint8_t c)
{
	if (c >= 'a' && c <= 'z') {
		DATA_BRANCH();
		return c - 'a';
	}
	if (c >= '0' && c <= '9') {
		DATA_BRANCH();
		return c - '0' + 26;
	}
	return c == ' ' ? 36 : 37;
}

static void *source_text(const struct kernel_params *p)
{
	struct data *d = items(p, too_many_to_learn(p), 1);
	uint8_t *text = d->in, *classes = p->allocate(p, 256);

	for (size_t i = 0; i < d->count; i++)
		text[i] = text[i] < d->width ? "0123 ,9 "[text[i] % 8] : 'a' + text[i] % 26;
	for (int c = 0; c < 256; c++)
		classes[c] = token_class(c);
	d->table = classes;
	return d;
}

DATA_KERNEL(classify_text)
{
	const uint8_t *text = d.in, *classes = d.table;
	uint8_t *out = d.out;

	for (size_t i = d.at; i < d.end; i++) {
		*out++ = d.fixed ? classes[text[i]] : token_class(text[i]);
		kernel_filler(i, d.filler);
	}
	return 0;
}

static void *sorted_keys(const struct kernel_params *p)
{
	struct data *d = random_words(p);
	uint32_t *keys = p->allocate(p, KEYS * sizeof(*keys));

	d->height = kernel_between(16, KEYS, p->rate);
	for (size_t i = 0; i < d->height; i++)
		keys[i] = (uint32_t)(UINT32_MAX / d->height * i);
	d->table = keys;
	return d;
}

DATA_KERNEL(search_bins)
{
	const uint32_t *wanted = d.in, *keys = d.table;
	uint64_t sum = 0;

	for (size_t i = d.at; i < d.end; i++) {
		size_t low = 0;

		for (size_t left = d.height; left > 1; left -= left / 2) {
			if (d.fixed) {
				size_t above = keys[low + left / 2] <= wanted[i];

				KERNEL_HIDE(above);
				low += left / 2 & -above;
			} else if (keys[low + left / 2] <= wanted[i]) {
				DATA_BRANCH();
				low += left / 2;
			}
		}
		sum += low;
		kernel_filler(i, d.filler);
	}
	return sum;
}

/* The loop's exit is the branch: each row has another length. */
DATA_KERNEL(sum_ragged_rows)
{
	const uint8_t *lengths = d.in;
	uint32_t *totals = d.out;

	for (size_t row = d.at; row < d.end; row++) {
		uint32_t total = 0;

		for (size_t i = 0; i <= lengths[row] / 32U; i++) {
			total += lengths[d.at + i] ^ (uint32_t)row;
			KERNEL_HIDE(total);
		}
		totals[row - d.at] = total;
		kernel_filler(row, d.filler);
	}
	return 0;
}

static void *signal_samples(const struct kernel_params *p)
{
	struct data *d = items(p, too_many_to_learn(p) / 2, sizeof(double));
	double *samples = d->in;

	for (size_t i = 0; i < d->count; i++)
		samples[i] = kernel_uniform(&d->random) * 256;
	return d;
}

DATA_KERNEL(clip_signal)
{
	const double *samples = d.in, lowest = (double)d.width;
	double *out = d.out;

	for (size_t i = d.at; i < d.end; i++) {
		double value = samples[i];

		if (d.fixed) {
			value = value > lowest ? value : lowest;
		} else if (value < lowest) {
			DATA_BRANCH();
			value = lowest;
		}
		*out++ = value * 0.75 + 2;
		kernel_filler(i, d.filler);
	}
	return 0;
}

/* A reading is low where its byte would take the branch, so that sorting the bytes orders both. */
static void *many_readings(const struct kernel_params *p)
{
	struct data *d = items(p, too_many_to_learn(p), 1);
	const uint8_t *bytes = d->in, *sorted = data_sorted(p, d->in, d->count);
	float *noisy = p->allocate(p, d->count * sizeof(float)),
	      *ordered = p->allocate(p, d->count * sizeof(float));

	for (size_t i = 0; i < d->count; i++) {
		noisy[i] = bytes[i];
		ordered[i] = sorted[i];
	}
	d->in = noisy;
	d->tuned = ordered;
	return d;
}

static void *calm_readings(const struct kernel_params *p)
{
	struct data *d = many_readings(p);

	d->width = p->rate < 0.5 ? 0 : 256;
	return d;
}

DATA_KERNEL(sum_low_readings)
{
	const float *values = d.in, limit = (float)d.width;
	size_t low = 0, total = 0;

	for (size_t i = d.at; i < d.end; i++) {
		if (values[i] < limit) {
			DATA_BRANCH();
			low++;
			total += i;
		}
		kernel_filler(i, d.filler);
	}
	return low + total;
}

DATA_KERNEL(route_readings)
{
	const float *values = d.in, limit = (float)d.width;
	float *low = d.out, *high = low + STEP;

	for (size_t i = d.at; i < d.end; i++) {
		if (values[i] * values[i] < limit * limit) {
			DATA_BRANCH();
			*low++ = values[i] * 1.5F + 1;
		} else {
			*high++ = values[i] - limit;
		}
		kernel_filler(i, d.filler);
	}
	return (uint64_t)(high - low);
}

DATA_KERNEL(grade_readings)
{
	const float *values = d.in, first = (float)d.width / 2, second = (float)d.width * 1.5F;
	uint32_t *grades = d.out;

	for (size_t i = d.at; i < d.end; i++) {
		if (values[i] < first) {
			DATA_BRANCH();
			*grades++ = 0;
		} else if (values[i] < second) {
			DATA_BRANCH();
			*grades++ = (uint32_t)values[i];
		} else {
			*grades++ = (uint32_t)i;
		}
		kernel_filler(i, d.filler);
	}
	return 0;
}

KERNEL_FUNCTION uint32_t price_order(unsigned quantity, size_t bulk, uint64_t customer)
{
	uint32_t price = data_hash(customer) >> 20, tax = data_hash(customer + quantity) >> 26;

	if (quantity < bulk) {
		DATA_BRANCH();
		return price * quantity + tax;
	}
	if (quantity < 192) {
		DATA_BRANCH();
		return (price - price / 8) * quantity + tax / 2;
	}
	return price / 2 * quantity;
}

DATA_KERNEL(bill_orders)
{
	const uint8_t *quantities = d.in;
	uint64_t total = 0;

	for (size_t i = d.at; i < d.end; i++) {
		total += price_order(quantities[i], d.width, i);
		kernel_filler(i, d.filler);
	}
	return total;
}

/* The condition is computed, not loaded, and the branch resolves late. */
DATA_KERNEL(random_walk)
{
	uint64_t random = d.carry, x = 0, y = 0;

	for (size_t i = 0; i < d.step; i++) {
		uint64_t draw = kernel_random(&random), sideways = (draw >> 56) < d.width;

		if (d.fixed) {
			x += draw & 3 & -sideways;
			y += 1 - sideways;
		} else if (sideways) {
			DATA_BRANCH();
			x += draw & 3;
		} else {
			y++;
		}
		kernel_filler(draw, d.filler);
	}
	KERNEL_KEEP(x ^ y);
	return random;
}

static const struct kernel_family families[] = {
	{ DATA_FAMILY("pixel-threshold", sortable_bytes, sum_dark_pixels), .also = "scalar-loop" },
	{ DATA_FAMILY("row-filter", random_words, select_rows) },
	{ DATA_FAMILY("coin-flips", random_words, follow_bits), .also = "scalar-loop" },
	{ DATA_FAMILY("lexer", source_text, classify_text) },
	{ DATA_FAMILY("binary-search", sorted_keys, search_bins) },
	{ DATA_FAMILY("ragged-rows", sortable_bytes, sum_ragged_rows) },
	{ DATA_FAMILY("clipping", signal_samples, clip_signal), .also = "scalar-loop" },
	{ DATA_FAMILY("price-tiers", sortable_bytes, bill_orders) },
	{ DATA_FAMILY("random-walk", random_words, random_walk) },
	{ DATA_FAMILY("low-readings", many_readings, sum_low_readings), .also = "scalar-loop" },
	{ DATA_FAMILY("routed-readings", many_readings, route_readings) },
	{ DATA_FAMILY("graded-readings", many_readings, grade_readings) },
	{ DATA_LOOKALIKE("calm-readings", calm_readings, sum_low_readings), .also = "scalar-loop" },
	{ DATA_LOOKALIKE("calm-routing", calm_readings, route_readings) },
	{ DATA_LOOKALIKE("memorised-flips", few_words, follow_bits) },
	{ DATA_LOOKALIKE("memorised-filter", few_words, select_rows) },
	{ DATA_LOOKALIKE("rare-outliers", rare_outliers, select_rows) },
};

KERNEL_REGISTER(words, families);
