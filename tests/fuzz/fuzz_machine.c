/* libFuzzer entry: any bytes, run as code by the look-ahead interpreter. */
#include "tests/support/flat_code.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	flat_run_checked(bytes, size);
	return 0;
}
