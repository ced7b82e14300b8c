/* The data that all healthy kernels work on. They have no slow twin: they teach what is no fault.
 */
#pragma once

#include <string.h>

#include "kernels/kernel.h"

enum {
	CHUNK = 4096, /* elements in one unit of work */
};

struct corpus {
	size_t n, at; /* elements in each array, and where the next unit starts */
	uint64_t random;
	unsigned rate; /* 1 to 16 */
	unsigned char *bytes;
	char *text; /* lines of words and numbers */
	uint32_t *words;
	float *floats;
	double *doubles, *results;
	unsigned char *out; /* eight bytes per element */
	uint32_t table[256];
};

static inline void corpus_write_text(struct corpus *corpus)
{
	static const char *const words[] = {
		"the ",	 "counter ", "of ",    "request ", "a ",   "1042,", "timeout ", "in ",
		"3.25,", "GET ",     "cache ", "error: ",  "and ", "77,",   "server ",	"done\n"
	};

	for (size_t at = 0; at < corpus->n;)
		for (const char *word = words[kernel_random(&corpus->random) % 16];
		     *word && at < corpus->n; word++)
			corpus->text[at++] = *word;
}

/* From one chunk, which fits L1, to 64, which overflow L2. */
static inline void *corpus_new(const struct kernel_params *params)
{
	struct corpus *corpus = params->allocate(params, sizeof(*corpus));
	size_t n = CHUNK * kernel_between(1, 64, params->size), spare = n + CHUNK;

	*corpus = (struct corpus){
		.n = n,
		.random = params->seed | 1,
		.rate = (unsigned)kernel_between(1, 16, params->rate),
		.bytes = params->allocate(params, spare),
		.text = params->allocate(params, spare),
		.words = params->allocate(params, spare * sizeof(uint32_t)),
		.floats = params->allocate(params, spare * sizeof(float)),
		.doubles = params->allocate(params, spare * sizeof(double)),
		.results =
			(double *)params->allocate(params, (spare + CHUNK) * sizeof(double)) + 168,
		.out = (unsigned char *)params->allocate(params, spare * 8 + CHUNK) + 2112,
	};
	for (size_t i = 0; i < spare; i++) {
		uint64_t bits = kernel_random(&corpus->random);

		corpus->bytes[i] = (unsigned char)bits;
		corpus->words[i] = corpus->table[i % 256] = (uint32_t)(bits >> 32);
		corpus->doubles[i] = corpus->floats[i] = 0.5F + (float)(bits >> 48) / 65536;
	}
	corpus_write_text(corpus);
	return corpus;
}

/* Defines a kernel by its work on the chunk that starts at element `at`. */
#define HEALTHY_KERNEL(name)                                                                       \
	KERNEL_FUNCTION void name##_chunk(struct corpus *corpus, size_t at);                       \
	KERNEL_FUNCTION void name(void *state, uint64_t n)                                         \
	{                                                                                          \
		struct corpus *corpus = state;                                                     \
		for (; n; n--, corpus->at = (corpus->at + CHUNK) % corpus->n)                      \
			name##_chunk(corpus, corpus->at);                                          \
	}                                                                                          \
	KERNEL_FUNCTION void name##_chunk(struct corpus *corpus, size_t at)

/* `doubts` are pathologies that one could argue it has: it teaches nothing about those. */
#define HEALTHY_FAMILY(kernel, doubts)                                                             \
	{                                                                                          \
		.name = #kernel, .setup = corpus_new, .fast = (kernel), .also = (doubts)           \
	}

#define HEALTHY_REGISTER(list)                                                                     \
	static const struct pathology healthy = { 0 };                                             \
	KERNEL_REGISTER(healthy, list)
