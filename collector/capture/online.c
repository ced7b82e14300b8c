#include "collector/capture/online.h"

#include <fcntl.h>
#include <glib.h>
#include <unistd.h>

#include "base/sysfs_files.h"

static bool add_listed(int fd, cpu_set_t *cpus)
{
	char list[4096];
	ssize_t length = pread(fd, list, sizeof(list) - 1, 0);

	if (length <= 0)
		return false;
	list[length] = '\0';
	return sysfs_add_cpus(cpus, list);
}

bool online_open(struct online *online)
{
	g_autofree char *path = sysfs_path("devices/system/cpu/online");

	online->fd = open(path, O_RDONLY | O_CLOEXEC);
	/* A container may be shown a made-up list, but its affinity is real. */
	return !sched_getaffinity(0, sizeof(online->cpus), &online->cpus) &&
	       add_listed(online->fd, &online->cpus);
}

void online_close(struct online *online)
{
	if (online->fd >= 0)
		close(online->fd);
}

bool online_has_grown(const struct online *online)
{
	cpu_set_t now = online->cpus;

	add_listed(online->fd, &now);
	return !CPU_EQUAL(&now, &online->cpus);
}
