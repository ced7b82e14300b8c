/* An address space's mappings, kept fresh at a bounded cost. */
#pragma once

#include "collector/symbols/registry.h"

struct address_space {
	struct symbols *symbols;
	uint64_t id;
	pid_t pid;
	pid_t task; /* through which we look: another thread once the first has ended */
	const char *executable;
	bool packaged; /* an installed program other than an interpreter: its libraries are its own
			*/
	uint32_t jit, interpreter;
	double samples_before_jit;
	struct maps maps;
	bool remapped;
	double read_at;
	double credit; /* seconds that may be spent on reading the maps */
	double cost;   /* of the last reading */
};

void space_free(struct address_space *space);

/* Reads the maps again if they are known to have changed, or are old. Call it once per sample. */
void space_refresh(struct address_space *space);
/* The readable mapping around `address`, or NULL. It is valid until the next lookup. */
struct mapping *space_data_mapping(struct address_space *space, uint64_t address);
/* Finds the module and bias of one of the space's mappings. */
void space_resolve(struct address_space *space, struct mapping *mapping);
/* Like space_locate_code(), for an address that may be garbage: a miss costs nothing. */
struct code_address space_known_code(struct address_space *space, uint64_t address);
