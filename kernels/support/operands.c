#include "kernels/support/operands.h"

void *operands_setup(const struct kernel_params *params)
{
	struct operands *s = params->allocate(params, sizeof(*s));
	size_t count = OPERANDS_BLOCK * kernel_between(4, 33, params->size);
	size_t room = count + OPERANDS_BLOCK;
	uint64_t random = params->seed;

	*s = (struct operands){
		.count = count,
		.filler = params->filler,
		.rate = params->rate,
		.divisor = (11 + kernel_random(&random) % 1000) | 1,
		.text = params->allocate(params, room),
		.words = params->allocate(params, room * sizeof(*s->words)),
		.longs = params->allocate(params, room * sizeof(*s->longs)),
		.fx = params->allocate(params, room * sizeof(*s->fx)),
		.fy = params->allocate(params, room * sizeof(*s->fy)),
		.dx = params->allocate(params, room * sizeof(*s->dx)),
		.dy = params->allocate(params, room * sizeof(*s->dy)),
		/* Half a page from the inputs, so that no store aliases the next loads. */
		.out = (char *)params->allocate(params, room * 16 + 2048) + 2048,
	};
	for (size_t i = 0; i < room; i++) {
		uint64_t bits = kernel_random(&random);

		s->text[i] = bits % 7 ? (bits & 0x700 ? 'a' : 'A') + (bits >> 16) % 26 : ' ';
		s->words[i] = bits >> 32;
		s->longs[i] = kernel_random(&random);
		s->dx[i] = 0.5 + kernel_uniform(&random);
		s->dy[i] = 0.5 + kernel_uniform(&random);
		s->fx[i] = (float)s->dy[i];
		s->fy[i] = (float)s->dx[i];
	}
	return s;
}
