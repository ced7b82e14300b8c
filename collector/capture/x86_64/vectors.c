#include <cpuid.h>
#include <string.h>

#include "collector/capture/arch.h"

/* The parts of the XSAVE area. The CPU tells where those after the first two lie. */
enum {
	YMM_HIGH = 2,
	MASKS = 5,
	ZMM_HIGH = 6,
	ZMM_16_UP = 7,
	XMM_OFFSET = 160
};

/* 0 if the CPU lacks the part. Remembered, since cpuid is slow in a virtual machine. */
static size_t part_offset(unsigned part)
{
	static _Atomic unsigned plus_one[ZMM_16_UP + 1];

	if (!plus_one[part]) {
		unsigned size = 0, offset = 0, unused;

		__get_cpuid_count(0xd, part, &size, &offset, &unused, &unused);
		plus_one[part] = (size ? offset : 0) + 1;
	}
	return plus_one[part] - 1;
}

bool arch_read_vectors(struct vector_registers *vectors, const uint8_t *area, size_t size)
{
	size_t ymm = part_offset(YMM_HIGH), zmm = part_offset(ZMM_HIGH);
	size_t upper = part_offset(ZMM_16_UP);
	bool has_ymm = ymm && ymm + 16 * 16 <= size, has_zmm = upper && upper + 16 * 64 <= size;

	if (size < XMM_OFFSET + 16 * 16)
		return false;
	memset(vectors, 0, sizeof(*vectors));
	for (size_t i = 0; i < 16; i++) {
		memcpy(vectors->vectors[i], area + XMM_OFFSET + 16 * i, 16);
		if (has_ymm)
			memcpy(vectors->vectors[i] + 16, area + ymm + 16 * i, 16);
		if (has_zmm) {
			memcpy(vectors->vectors[i] + 32, area + zmm + 32 * i, 32);
			memcpy(vectors->vectors[16 + i], area + upper + 64 * i, 64);
		}
	}
	if (has_zmm)
		memcpy(vectors->masks, area + part_offset(MASKS), sizeof(vectors->masks));
	return true;
}
