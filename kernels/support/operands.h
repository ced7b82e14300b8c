/* Arrays of random numbers for the compute kernels, small enough that memory is never the limit. */
#pragma once

#include "kernels/kernel.h"

enum {
	OPERANDS_BLOCK = 256 /* `count` is a multiple of this, and as many more may be read */
};

struct operands {
	size_t count;
	unsigned filler;
	double rate;
	uint32_t divisor; /* odd, from 11 to about 1,000 */
	uint8_t *text;	  /* letters and spaces */
	uint32_t *words;
	uint64_t *longs;
	float *fx, *fy;	 /* from 0.5 to 1.5 */
	double *dx, *dy; /* likewise */
	void *out;	 /* 16 bytes for each of `count` */
};

/* A kernel_family's setup. */
void *operands_setup(const struct kernel_params *params);
