/* What makes two CPUs alike. It holds nothing that identifies a host. */
#pragma once

#include <stdint.h>

struct cpu {
	/* Architecture, vendor, family and model, as "x86_64-AuthenticAMD-26-2"; on a hybrid CPU,
	 * then "-" and the core type's PMU. Equal ids give raw events the same meaning. */
	char id[96];
	char name[96]; /* for people */
	uint64_t l1_bytes, l2_bytes, l3_bytes;
};
