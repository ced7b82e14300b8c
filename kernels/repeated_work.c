/* Every kernel goes over its data again and again, as benchmarks do. So these families are those in
 * which the repetition has a shape of its own: a long scan or a compilation for a small result. */
#include <glib.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>

#include "kernels/support/scratch.h"
#include "kernels/support/text.h"

static const struct pathology words = {
	.name = "repeated-work",
	.group = "work",
	.headline = "the same data is worked through again and again",
	.help = "work it out once and keep the result: take `strlen` out of the loop, keep the end of a growing string, use `strtol` or `std::from_chars` in place of `sscanf` on a long text, and compile a pattern once (a `static std::regex`, Rust's `LazyLock`, a package-level `regexp.MustCompile` in Go)",
	.what = "A length, a position, a total, an order or a compiled pattern is computed anew for each use, from data that has not changed.",
	.why = "One innocent-looking call hides a pass over all the data. Made for each item, it turns linear time into quadratic time.",
	.leave =
		"Leave it if the data does change between uses, or is so short that keeping the result would cost as much.",
	.before = "for (size_t i = 0; i < strlen(text); i++)\n\tout[i] = toupper(text[i]);",
	.after = "for (size_t i = 0, n = strlen(text); i < n; i++)\n\tout[i] = toupper(text[i]);",
};

enum {
	LINE = 64,
	PIECE = 16, /* bytes that are appended at a time */
};

/* A string of `width` bytes, of which a unit handles `step` pieces of `piece` bytes. */
static struct data *string(const struct kernel_params *p, size_t low, size_t high, size_t piece,
			   size_t step)
{
	size_t bytes = data_size(p, low, high) / LINE * LINE;
	struct data *d = data_new(p, bytes / piece, step);

	d->width = bytes;
	d->in = text_lines(p, d, bytes, LINE);
	d->out = memcpy(data_output(p, bytes + LINE), d->in, bytes);
	return d;
}

static void *letters(const struct kernel_params *p)
{
	return string(p, 2000, 200000, 1, 128);
}

static void *pieces(const struct kernel_params *p)
{
	return string(p, 16000, 500000, PIECE, 32);
}

static void *lines(const struct kernel_params *p)
{
	return string(p, 32000, 500000, LINE, 4);
}

static void *numbers(const struct kernel_params *p)
{
	struct data *d = data_new(p, kernel_between(16000, 300000, p->size), 8);

	d->in = text_numbers(p, d, d->count);
	return d;
}

DATA_KERNEL(length_in_condition)
{
	const char *text = d.in;
	char *out = d.out;

	for (size_t i = d.at; i < d.end && i < (d.fixed ? d.width : strlen(text)); i++) {
		out[i] = (char)(text[i] ^ (data_hash(i) & 7));
		kernel_filler(i, d.filler);
		KERNEL_KEEP(out);
	}
	return 0;
}

/* A unit takes its pieces from all over the text, so that every unit costs the same. */
DATA_INLINE size_t scattered(struct data d, size_t i)
{
	return data_reduce(data_hash(i), d.count);
}

DATA_KERNEL(measure_rest)
{
	uint64_t sum = 0;

	for (size_t i = d.at; i < d.end; i++) {
		size_t at = scattered(d, i) * PIECE;
		const char *rest = (const char *)d.in + at;
		size_t left = d.fixed ? d.width - at : strlen(rest);

		sum += text_hash(rest, MIN(left, PIECE));
		kernel_filler(i, d.filler * 4);
	}
	return sum;
}

DATA_KERNEL(scan_numbers)
{
	uint64_t sum = 0;

	for (size_t i = d.at; i < d.end; i++) {
		const char *rest = (const char *)d.in + scattered(d, i) * TEXT_NUMBER;
		unsigned value = 0;

		if (d.fixed)
			value = text_take_number(&rest);
		else if (sscanf(rest, "%u", &value) != 1)
			break;
		sum += value;
		kernel_filler(value, d.filler * 16);
	}
	return sum;
}

DATA_KERNEL(append_pieces)
{
	char *out = d.out;
	uint64_t sum = 0;

	for (size_t i = d.at; i < d.end; i++) {
		size_t length = scattered(d, i) * PIECE;
		const char *piece = (const char *)d.in + i * PIECE;

		out[length] = 0;
		if (d.fixed)
			memcpy(out + length, piece, PIECE);
		else
			strncat(out, piece, PIECE);
		out[length + PIECE] = ' ';
		sum += text_hash(piece, PIECE);
		kernel_filler(i, d.filler * 4);
	}
	return sum;
}

DATA_KERNEL(number_lines)
{
	const char *text = d.in;
	uint64_t sum = 0;

	for (size_t i = d.at; i < d.end; i++) {
		size_t line = scattered(d, i);
		const char *start = d.fixed ? text + line * LINE : text;

		for (size_t passed = 0; !d.fixed && start && passed < line; passed++) {
			start = strchr(start, '\n');
			start = start ? start + 1 : NULL;
		}
		sum += start ? text_hash(start, LINE) : 0;
		kernel_filler(i, d.filler * 32);
	}
	return sum;
}

/* Asks of each line whether the whole text has a setting. */
DATA_KERNEL(find_setting)
{
	const char *text = d.in;
	uint64_t sum = 0;

	for (size_t i = d.at; i < d.end; i++) {
		KERNEL_HIDE(text);
		if (d.fixed ||
		    !(d.width / LINE % 2 ? strstr(text, "Verbose=") : memchr(text, '#', d.width)))
			sum += text_hash(text + i * LINE, LINE);
		kernel_filler(i, d.filler * 16);
	}
	return sum;
}

struct pattern {
	const char *source;
	regex_t posix;
	GRegex *perl;
};

/* `in` holds lines of `width` bytes, each a string. */
static void *pattern_new(const struct kernel_params *p)
{
	static const char *const sources[] = {
		"^[a-z]+ [a-z]+ (get|put|post) ",
		"^([a-z0-9._]+)@([a-z0-9]+)\\.(com|org|net)$",
		"^(error|warning|note): [a-z ]+[0-9]{1,4}",
		"^[a-z ]{2,12}=[0-9]+(\\.[0-9]+)?",
	};
	struct data *d = data_new(p, 512, 4);
	struct pattern *pattern = d->table = p->allocate(p, sizeof(*pattern));

	d->width = kernel_between(48, 256, p->size);

	char *text = d->in = text_lines(p, d, d->count * d->width, d->width);

	for (size_t i = 1; i <= d->count; i++)
		text[i * d->width - 1] = 0;
	pattern->source = sources[data_below(d, G_N_ELEMENTS(sources))];
	if (regcomp(&pattern->posix, pattern->source, REG_EXTENDED | REG_NOSUB))
		return NULL;
	pattern->perl = scratch_block(g_regex_new(pattern->source, G_REGEX_RAW, 0, NULL));
	return d;
}

static void pattern_free(void *state)
{
	struct pattern *pattern = ((struct data *)state)->table;

	regfree(&pattern->posix);
	g_regex_unref(pattern->perl);
}

/* Heads the body of a test of one line; the unit does other work on the line too. */
#define MATCH(name)                                                                                \
	DATA_INLINE bool name##_line(const struct pattern *pattern, const char *line, bool fixed); \
	DATA_KERNEL(name)                                                                          \
	{                                                                                          \
		uint64_t sum = 0;                                                                  \
		for (size_t i = d.at; i < d.end; i++) {                                            \
			const char *line = (const char *)d.in + i * d.width;                       \
			sum += name##_line(d.table, line, d.fixed) + text_hash(line, d.width);     \
			kernel_filler(i, 64 + d.filler * 32);                                      \
		}                                                                                  \
		return sum;                                                                        \
	}                                                                                          \
	DATA_INLINE bool name##_line(const struct pattern *pattern, const char *line, bool fixed)

DATA_INLINE bool compile_and_match(const char *source, int flags, const char *line)
{
	regex_t compiled;

	scratch_check(regcomp(&compiled, source, flags) ? -1 : 0);

	bool matches = !regexec(&compiled, line, 0, NULL, 0);

	regfree(&compiled);
	return matches;
}

MATCH(match_posix)
{
	return fixed ? !regexec(&pattern->posix, line, 0, NULL, 0)
		     : compile_and_match(pattern->source, REG_EXTENDED | REG_NOSUB, line);
}

/* The counter-case needs no pattern at all. */
MATCH(match_word)
{
	(void)pattern;
	return fixed ? !memcmp(line, "get ", 4) || !memcmp(line, "put ", 4)
		     : compile_and_match("^(get|put) ", REG_EXTENDED, line);
}

MATCH(match_perl)
{
	return fixed ? g_regex_match(pattern->perl, line, 0, NULL)
		     : g_regex_match_simple(pattern->source, line, G_REGEX_RAW, 0);
}

/* `width` ascending values in `table`, and one value to place among them for each item. */
static void *scores(const struct kernel_params *p)
{
	struct data *d = data_new(p, 1024, 4);

	d->width = kernel_between(200, 2000, p->size);
	d->in = data_noise(p, d, d->count * sizeof(uint32_t));
	d->table = data_order(p, d, d->width, 0);
	return d;
}

static int compare_scores(const void *a, const void *b)
{
	uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;

	return (left > right) - (left < right);
}

DATA_KERNEL(sort_for_percentile)
{
	uint32_t *sorted = d.table;
	uint64_t sum = 0;

	for (size_t i = d.at; i < d.end; i++) {
		if (!d.fixed)
			qsort(sorted, d.width, sizeof(*sorted), compare_scores);
		sum += sorted[data_reduce(((const uint32_t *)d.in)[i], d.width)];
		kernel_filler(sum, 16 + d.filler * 32);
	}
	return sum;
}

DATA_KERNEL(total_for_share)
{
	const uint32_t *values = d.table;
	uint64_t sum = 0;

	for (size_t i = d.at; i < d.end; i++) {
		uint64_t total = d.fixed ? d.carry : 0;

		for (size_t k = 0; !d.fixed && k < d.width; k++)
			total += data_hash(values[k]);
		KERNEL_KEEP(total);
		sum += total ^ ((const uint32_t *)d.in)[i];
		kernel_filler(sum, 8 + d.filler * 4);
	}
	return sum;
}

/* Far more text than the caches near the core hold, in lines of `width` bytes. */
static void *fresh_lines(const struct kernel_params *p)
{
	size_t line = kernel_between(24, 400, p->rate);
	struct data *d = data_new(p, data_size(p, 4 << 20, 16 << 20) / line, 128);

	d->width = line;
	d->in = text_lines(p, d, d->count * line, line);
	return d;
}

static void *fresh_strings(const struct kernel_params *p)
{
	struct data *d = fresh_lines(p);

	for (size_t i = 1; i <= d->count; i++)
		((char *)d->in)[i * d->width - 1] = 0;
	return d;
}

DATA_KERNEL(split_lines)
{
	const char *line = (const char *)d.in + d.at * d.width, *end = line + d.step * d.width;
	uint64_t sum = 0;

	for (const char *stop; (stop = memchr(line, '\n', (size_t)(end - line))); line = stop + 1) {
		sum += text_hash(line, 8);
		kernel_filler(sum, d.filler);
	}
	return sum;
}

DATA_KERNEL(measure_once)
{
	uint64_t sum = 0;

	for (size_t i = d.at; i < d.end; i++) {
		const char *text = (const char *)d.in + i * d.width;

		sum += text_hash(text, strlen(text) / 4);
		kernel_filler(i, d.filler);
	}
	return sum;
}

static void *fresh_scores(const struct kernel_params *p)
{
	struct data *d = data_new(p, 1 << 19, kernel_between(32, 2000, p->size));

	d->in = data_noise(p, d, d->count * sizeof(uint32_t));
	d->out = data_output(p, d->step * sizeof(uint32_t));
	return d;
}

DATA_KERNEL(sort_each_batch)
{
	uint32_t *batch = memcpy(d.out, (const uint32_t *)d.in + d.at, d.step * sizeof(*batch));

	qsort(batch, d.step, sizeof(*batch), compare_scores);
	return batch[d.step / 2];
}

static const struct kernel_family families[] = {
	{ DATA_FAMILY("length-in-condition", letters, length_in_condition) },
	{ DATA_FAMILY("length-of-rest", pieces, measure_rest) },
	{ DATA_FAMILY("sscanf-on-long-text", numbers, scan_numbers) },
	{ DATA_FAMILY("growing-string", pieces, append_pieces) },
	{ DATA_FAMILY("lines-from-start", lines, number_lines), .also = "linear-search" },
	{ DATA_FAMILY("unchanged-setting", lines, find_setting) },
	{ DATA_FAMILY("posix-pattern", pattern_new, match_posix), .teardown = pattern_free },
	{ DATA_FAMILY("trivial-pattern", pattern_new, match_word), .teardown = pattern_free },
	{ DATA_FAMILY("perl-pattern", pattern_new, match_perl), .teardown = pattern_free,
	  .also = "malloc-churn,atomic-churn" },
	{ DATA_FAMILY("sorted-again", scores, sort_for_percentile), .also = "call-overhead" },
	{ DATA_FAMILY("total-again", scores, total_for_share), .also = "scalar-loop" },
	{ DATA_LOOKALIKE("split-once", fresh_lines, split_lines) },
	{ DATA_LOOKALIKE("measured-once", fresh_strings, measure_once) },
	{ DATA_LOOKALIKE("sorted-once", fresh_scores, sort_each_batch),
	  .also = "branch-mispredict,call-overhead" },
};

KERNEL_REGISTER(words, families);
