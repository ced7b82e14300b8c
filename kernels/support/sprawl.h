/* Very long routines, for the code-footprint kernels. They are assembled once, for all flavours. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define SPRAWL_BLOCKS 8192

/* Each runs its first `blocks` blocks, from 1 to SPRAWL_BLOCKS, on 16 words of `scratch`. */
typedef void sprawl_routine(size_t blocks, uint64_t *scratch);

sprawl_routine sprawl_integer; /* straight-line integer arithmetic */
sprawl_routine sprawl_float;   /* straight-line floating point */
sprawl_routine sprawl_checks;  /* short hot paths that jump over cold ones */
sprawl_routine sprawl_rules;   /* blocks that run in another order than they are laid out */
sprawl_routine sprawl_stages;  /* a chain of calls to different functions */
