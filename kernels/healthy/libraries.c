/* Real, well-tuned code from the libraries that we link anyway. */
#include <glib.h>
#include <gsl/gsl_fft_real.h>
#include <libiberty/demangle.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <zlib.h>

#include "kernels/healthy/corpus.h"

HEALTHY_KERNEL(deflate_text)
{
	uLongf size = corpus->n * 8;

	compress2(corpus->out, &size, (const Bytef *)corpus->text + at / 2,
		  MIN(corpus->n / 2, 8 * CHUNK), (int)corpus->rate / 2 + 1);
}

HEALTHY_KERNEL(inflate_text)
{
	uLongf packed = corpus->n * 8, size = corpus->n * 8;

	(void)at;
	if (!corpus->out[0])
		compress(corpus->out, &packed, (const Bytef *)corpus->text, corpus->n);
	uncompress((Bytef *)corpus->results, &size, corpus->out, packed);
}

HEALTHY_KERNEL(library_checksums)
{
	KERNEL_KEEP((corpus->rate & 1 ? crc32 : adler32)(1, corpus->bytes + at, CHUNK));
}

HEALTHY_KERNEL(library_digests)
{
	static const GChecksumType types[] = { G_CHECKSUM_MD5, G_CHECKSUM_SHA1, G_CHECKSUM_SHA256,
					       G_CHECKSUM_SHA512 };

	g_free(g_compute_checksum_for_data(types[corpus->rate % 4], (guchar *)(corpus->words + at),
					   CHUNK * sizeof(uint32_t)));
}

HEALTHY_KERNEL(library_base64)
{
	int state = 0, save = 0;

	g_base64_encode_step(corpus->bytes + at, CHUNK, TRUE, (char *)corpus->out + at, &state,
			     &save);
}

HEALTHY_KERNEL(format_numbers)
{
	for (size_t i = at; i < at + CHUNK / 16; i++)
		if (corpus->rate & 1)
			snprintf((char *)corpus->out + i, 64, "%u,%s,%zu\n", corpus->words[i],
				 "item", i);
		else
			snprintf((char *)corpus->out + i, 64, "%zu %.3f\n", i, corpus->doubles[i]);
}

HEALTHY_KERNEL(parse_numbers)
{
	char *end;

	for (const char *next = corpus->text + at; next < corpus->text + at + CHUNK; next = end + 1)
		corpus->results[at] +=
			corpus->rate & 1 ? strtod(next, &end) : (double)strtol(next, &end, 10);
}

HEALTHY_KERNEL(search_text)
{
	const char *end = corpus->text + at + CHUNK;

	for (const char *line = corpus->text + at, *stop; line < end; line = stop + 1) {
		stop = memchr(line, '\n', (size_t)(end - line));
		stop = stop ? stop : end;
		KERNEL_KEEP(memmem(line, (size_t)(stop - line), "error: GET", 10));
	}
}

HEALTHY_KERNEL(format_dates)
{
	struct tm parts;

	for (size_t i = at; i < at + CHUNK / 32; i++)
		strftime((char *)corpus->out + i, 64, "%a, %d %b %Y %H:%M:%S",
			 gmtime_r(&(time_t){ corpus->words[i] }, &parts));
}

static void count_letters(const char *text, size_t size, void *total)
{
	*(size_t *)total += size + !*text;
}

HEALTHY_KERNEL(recursive_parser)
{
	static const char *const names[] = {
		"_ZNSt6vectorIS_IiSaIiEESaIS1_EE9push_backERKS1_",
		"_ZNKSt8_Rb_treeIiSt4pairIKidESt10_Select1stIS2_ESt4lessIiESaIS2_EE4findERS1_",
		"_ZN4shop5Order8discountEPKcRdb",
		"_ZSt4sortIPdEvT_S1_",
	};
	size_t letters = 0;

	for (size_t i = at; i < at + 32; i++)
		cplus_demangle_v3_callback(names[corpus->bytes[i] % 4], DMGL_PARAMS, count_letters,
					   &letters);
}

HEALTHY_KERNEL(fourier_transform)
{
	memcpy(corpus->results, corpus->doubles + at, 1024 * sizeof(double));
	gsl_fft_real_radix2_transform(corpus->results, 1, 1024);
}

static int compare_words(const void *a, const void *b)
{
	uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;

	return (left > right) - (left < right);
}

HEALTHY_KERNEL(library_sort)
{
	memcpy(corpus->out, corpus->words + at, CHUNK * sizeof(uint32_t));
	qsort(corpus->out, CHUNK, sizeof(uint32_t), compare_words);
}

HEALTHY_KERNEL(buffered_characters)
{
	FILE *stream = fmemopen(corpus->text + at, CHUNK, "r");
	size_t lines = 0;

	if (!stream)
		return;
	for (int character; (character = getc_unlocked(stream)) != EOF;)
		lines += character == '\n';
	KERNEL_KEEP(lines);
	fclose(stream);
}

static const struct kernel_family families[] = {
	HEALTHY_FAMILY(deflate_text, NULL),
	HEALTHY_FAMILY(inflate_text, NULL),
	HEALTHY_FAMILY(library_checksums, NULL),
	HEALTHY_FAMILY(library_digests, NULL),
	HEALTHY_FAMILY(library_base64, NULL),
	HEALTHY_FAMILY(format_numbers, "text-conversion"),
	HEALTHY_FAMILY(parse_numbers, "text-conversion"),
	HEALTHY_FAMILY(search_text, NULL),
	HEALTHY_FAMILY(format_dates, "text-conversion"),
	HEALTHY_FAMILY(recursive_parser, NULL),
	HEALTHY_FAMILY(fourier_transform, "scalar-loop,math-library"),
	HEALTHY_FAMILY(library_sort, "branch-mispredict,call-overhead"),
	HEALTHY_FAMILY(buffered_characters, NULL),
};
HEALTHY_REGISTER(families);
