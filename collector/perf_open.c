#include "collector/perf_open.h"

#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

int perf_open(const struct perf_event_attr *attr, pid_t pid, int cpu, int group_fd)
{
	struct perf_event_attr sized = *attr;

	sized.size = sizeof(sized);

	long fd = syscall(SYS_perf_event_open, &sized, pid, cpu, group_fd, PERF_FLAG_FD_CLOEXEC);

	return fd < 0 ? -errno : (int)fd;
}
