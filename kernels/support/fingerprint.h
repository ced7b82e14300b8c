/* Checksums of the kernels' source, which tell whether stored rows were measured on these kernels.
 * The build makes them with kernels/support/fingerprints. */
#pragma once

#include <stdint.h>

/* Of a built-in pathology, or of the healthy set for ""; 0 for any other. */
uint32_t fingerprint_built_in(const char *pathology);

/* The same as it was in version 0.1.0, whose sweeps carry no fingerprints. */
uint32_t fingerprint_first_release(const char *pathology);
