#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "kernels/support/chore.h"
#include "kernels/support/runtime.h"
#include "kernels/support/scratch.h"
#include "kernels/support/text.h"

static const struct pathology words = {
	.name = "text-conversion",
	.group = "work",
	.headline = "most of the time goes into turning numbers into text and back",
	.help = "keep numbers as numbers, in keys and between stages, and convert once at the edge; where text is the job, use a direct routine: a digit loop in C, `std::to_chars` and `std::from_chars`, Rust's `itoa` and `ryu`, Go's `strconv.AppendInt`",
	.what = "A hot path formats or parses numbers with general routines such as `printf`, `scanf`, `strtod` or a string stream, often only to read them back or to use them as a key.",
	.why = "Such a routine interprets a format, consults the locale and, for a real number, rounds with long arithmetic. That takes tens to hundreds of nanoseconds for a value that a register could have carried.",
	.leave =
		"Leave it if the text is the program's product and must be exactly what the library gives.",
	.before = "snprintf(key, sizeof(key), \"%d,%d\", x, y);\ncell = find_by_text(grid, key);",
	.after = "cell = find_by_number(grid, (uint64_t)x << 32 | y);",
};

enum {
	STEP = 32,
	FIELD = 32, /* bytes of room for one value's text */
	ROOM = 128, /* and for one record's */
	BUCKETS = 1024,
};

/* The same values as numbers and as text. */
struct values {
	struct chore chore;
	uint32_t *integers, *buckets;
	double *reals;
	char *integer_texts, *real_texts, *record_texts;
	FILE *file;
	void *cxx_stream;
	void (*cxx_construct)(void *), (*cxx_destroy)(void *);
	void *(*cxx_put_integer)(void *, unsigned), *(*cxx_put_real)(void *, double);
};

/* Each item comes with `least` to `most` steps of other work, and up to twice that with filler. */
static struct data *values_new(const struct kernel_params *p, size_t least, size_t most)
{
	size_t n = kernel_between(256, 8192, p->size) / STEP * STEP;
	struct data *d = data_new(p, n, STEP);
	struct values *v = d->table = p->allocate(p, sizeof(*v));
	size_t smallest = data_below(d, 2) ? 10000 : 10000000;
	int decimals = 2 + (int)data_below(d, 8);

	v->chore = chore_new(p, least, most);
	v->integers = p->allocate(p, n * sizeof(*v->integers));
	v->buckets = p->allocate(p, BUCKETS * sizeof(*v->buckets));
	v->reals = p->allocate(p, n * sizeof(*v->reals));
	v->integer_texts = p->allocate(p, n * FIELD);
	v->real_texts = p->allocate(p, n * FIELD);
	v->record_texts = p->allocate(p, n * FIELD);
	d->out = data_output(p, ROOM);
	for (size_t i = 0; i < n; i++) {
		v->integers[i] = (uint32_t)smallest + data_below(d, 9 * smallest);
		v->reals[i] = 100 + 900 * kernel_uniform(&d->random);
		text_put_number(v->integer_texts + i * FIELD, v->integers[i]);
		snprintf(v->real_texts + i * FIELD, FIELD, "%.*f", decimals, v->reals[i]);
		snprintf(v->record_texts + i * FIELD, FIELD, "%u,%.2f\n", v->integers[i],
			 v->reals[i]);
	}
	return d;
}

static void *beside_tiny_work(const struct kernel_params *p)
{
	return values_new(p, 1, 5);
}

static void *beside_light_work(const struct kernel_params *p)
{
	return values_new(p, 2, 16);
}

static void *beside_some_work(const struct kernel_params *p)
{
	return values_new(p, 8, 60);
}

static void *beside_much_work(const struct kernel_params *p)
{
	return values_new(p, 1500, 6000);
}

static void *output_file(const struct kernel_params *p)
{
	struct data *d = beside_some_work(p);
	struct values *v = d->table;

	v->file = fopen("/dev/null", "we");
	return v->file ? d : NULL;
}

static void *input_file(const struct kernel_params *p)
{
	struct data *d = beside_some_work(p);
	struct values *v = d->table;
	int fd = scratch_open(0);

	if (fd < 0)
		return NULL;
	v->file = scratch_block(fdopen(fd, "w+"));
	for (size_t i = 0; i < d->count; i++)
		scratch_check(fputs(v->record_texts + i * FIELD, v->file));
	scratch_check(fseek(v->file, 0, SEEK_SET));
	return d;
}

static void close_file(void *state)
{
	const struct values *v = ((struct data *)state)->table;

	fclose(v->file);
}

#define STRING_STREAM "_ZNSt7__cxx1119basic_ostringstreamIcSt11char_traitsIcESaIcEE"

static void *string_stream(const struct kernel_params *p)
{
	struct data *d = beside_some_work(p);
	struct values *v = d->table;
	bool found = RUNTIME_FIND(v->cxx_construct, RUNTIME_CXX, STRING_STREAM "C1Ev") &&
		     RUNTIME_FIND(v->cxx_destroy, RUNTIME_CXX, STRING_STREAM "D1Ev") &&
		     RUNTIME_FIND(v->cxx_put_integer, RUNTIME_CXX, "_ZNSolsEj") &&
		     RUNTIME_FIND(v->cxx_put_real, RUNTIME_CXX, "_ZNSolsEd");

	v->cxx_stream = p->allocate(p, RUNTIME_OBJECT);
	return found ? d : NULL;
}

/* Heads the body that handles item `i`, with ROOM bytes at `out` to write in. */
#define CONVERT(name)                                                                              \
	DATA_INLINE uint64_t name##_item(const struct values *v, size_t i, char *out, bool fixed); \
	DATA_KERNEL(name)                                                                          \
	{                                                                                          \
		const struct values *v = d.table;                                                  \
		uint64_t sum = 0;                                                                  \
		for (size_t i = d.at; i < d.end; i++) {                                            \
			sum += chore_do(&v->chore, name##_item(v, i, d.out, d.fixed), 1);          \
			KERNEL_KEEP(d.out);                                                        \
		}                                                                                  \
		return sum;                                                                        \
	}                                                                                          \
	DATA_INLINE uint64_t name##_item(const struct values *v, size_t i,                         \
					 __attribute__((unused)) char *out, bool fixed)

/* Returns the length. */
DATA_INLINE uint64_t put_hundredths(char *out, double value)
{
	uint32_t hundredths = (uint32_t)(value * 100);
	char *point = text_put_number(out, hundredths / 100);

	point[0] = '.';
	point[1] = (char)('0' + hundredths / 10 % 10);
	point[2] = (char)('0' + hundredths % 10);
	return (uint64_t)(point + 3 - out);
}

CONVERT(print_integers)
{
	return fixed ? text_put_number(out, v->integers[i]) - out
		     : snprintf(out, ROOM, "%u", v->integers[i]);
}

CONVERT(print_reals)
{
	return fixed ? put_hundredths(out, v->reals[i])
		     : (uint64_t)snprintf(out, ROOM, "%.2f", v->reals[i]);
}

CONVERT(round_trip)
{
	if (fixed)
		return data_bits(v->reals[i]);
	snprintf(out, ROOM, "%.17g", v->reals[i]);
	return data_bits(strtod(out, NULL));
}

CONVERT(text_keys)
{
	uint32_t x = v->integers[i], y = (uint32_t)i;
	uint32_t hash = fixed ? data_hash((uint64_t)x << 32 | y)
			      : text_hash(out, (size_t)snprintf(out, ROOM, "cell:%u:%x", x, y));

	return v->buckets[hash % BUCKETS]++;
}

CONVERT(parse_integers)
{
	return fixed ? v->integers[i] : (uint64_t)strtol(v->integer_texts + i * FIELD, NULL, 10);
}

CONVERT(parse_reals)
{
	return data_bits(fixed ? v->reals[i] : strtod(v->real_texts + i * FIELD, NULL));
}

CONVERT(scan_records)
{
	const char *text = v->record_texts + i * FIELD;
	unsigned id;
	double price;

	if (!fixed)
		return sscanf(text, "%u,%lf", &id, &price) == 2 ? id + (uint64_t)price : 0;
	id = text_take_number(&text);
	return id + text_take_number(&text);
}

CONVERT(write_rows)
{
	if (fixed)
		return put_hundredths(text_put_number(out, v->integers[i]) + 1, v->reals[i]);
	return (uint64_t)fprintf(v->file, "%u,%.2f\n", v->integers[i], v->reals[i]);
}

CONVERT(read_rows)
{
	unsigned id;
	double price;

	if (fixed)
		return v->integers[i] + (uint64_t)v->reals[i];
	if (fscanf(v->file, "%u,%lf", &id, &price) == 2)
		return id + (uint64_t)price;
	return (uint64_t)scratch_check(fseek(v->file, 0, SEEK_SET));
}

CONVERT(group_by_day)
{
	const uint32_t day = 24 * 60 * 60;
	struct tm parts;

	if (fixed)
		return v->buckets[data_hash(v->integers[i] / day) % BUCKETS]++;
	gmtime_r(&(time_t){ v->integers[i] }, &parts);
	return v->buckets[text_hash(out, strftime(out, ROOM, "%Y-%m-%d", &parts)) % BUCKETS]++;
}

CONVERT(stream_each)
{
	if (fixed)
		return put_hundredths(text_put_number(out, v->integers[i]), v->reals[i]);
	v->cxx_construct(v->cxx_stream);
	v->cxx_put_real(v->cxx_put_integer(v->cxx_stream, v->integers[i]), v->reals[i]);
	v->cxx_destroy(v->cxx_stream);
	return i;
}

static const struct kernel_family families[] = {
	{ DATA_FAMILY("printed-integers", beside_light_work, print_integers) },
	{ DATA_FAMILY("printed-reals", beside_some_work, print_reals) },
	{ DATA_FAMILY("round-trip", beside_some_work, round_trip) },
	{ DATA_FAMILY("text-keys", beside_light_work, text_keys) },
	{ DATA_FAMILY("parsed-integers", beside_tiny_work, parse_integers) },
	{ DATA_FAMILY("parsed-reals", beside_light_work, parse_reals) },
	{ DATA_FAMILY("scanned-records", beside_some_work, scan_records) },
	{ DATA_FAMILY("written-rows", output_file, write_rows), .teardown = close_file },
	{ DATA_FAMILY("read-rows", input_file, read_rows), .teardown = close_file },
	{ DATA_FAMILY("dates-as-keys", beside_light_work, group_by_day) },
	{ DATA_FAMILY("string-streams", string_stream, stream_each) },
	{ DATA_LOOKALIKE("printed-results", beside_much_work, print_reals) },
	{ DATA_LOOKALIKE("scanned-requests", beside_much_work, scan_records) },
};

KERNEL_REGISTER(words, families);
