#include "collector/workload/warm_memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include "base/clock.h"

double warm_memory(size_t bytes)
{
	double started = clock_seconds();
	size_t page = (size_t)getpagesize();
	char *memory =
		mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (memory == MAP_FAILED)
		return 0;
	madvise(memory, bytes, MADV_HUGEPAGE);
	for (size_t at = 0; at < bytes; at += page)
		((volatile char *)memory)[at] = 1;
	munmap(memory, bytes);
	return clock_seconds() - started;
}
