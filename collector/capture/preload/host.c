#include "collector/capture/preload/host.h"

#include <errno.h>
#include <link.h>
#include <linux/capability.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/array.h"
#include "base/embed.h"
#include "collector/capture/pace.h"

#define FILE_SIZE (CHANNEL_OFFSET + sizeof(struct channel))
/* An exec that was killed on its way is never counted off. */
#define MOST_LINGERING_MILLISECONDS 5000

EMBED_FILE(Elf64_Ehdr, sampler_image, "sampler.so");

static void keep(int socket, void *data)
{
	struct __user_cap_header_struct header = { .version = _LINUX_CAPABILITY_VERSION_3 };
	struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = { 0 };
	struct channel *channel = data;
	char byte;

	/* Only a process with all our capabilities could follow our links in /proc. */
	syscall(SYS_capset, &header, none);
	while (read(socket, &byte, 1) > 0)
		continue;
	channel->closed = true;
	for (int i = 0; i < MOST_LINGERING_MILLISECONDS && channel->execs_under_way > 0; i++)
		usleep(1000);
}

static int find_loader(struct dl_phdr_info *program, size_t size, void *file)
{
	(void)size;
	for (size_t i = 0; i < program->dlpi_phnum; i++)
		if (program->dlpi_phdr[i].p_type == PT_INTERP)
			stat((const char *)(program->dlpi_addr + program->dlpi_phdr[i].p_vaddr),
			     file);
	return 1;
}

static void describe_surroundings(struct channel *channel)
{
	struct stat loader = { 0 }, namespace = { 0 };

	dl_iterate_phdr(find_loader, &loader);
	stat("/proc/self/ns/pid", &namespace);
	channel->loader_device = loader.st_dev;
	channel->loader_inode = loader.st_ino;
	channel->pid_namespace = namespace.st_ino;
	channel->tick_nanoseconds = (uint32_t)(pace_tick_seconds() * 1e9 + 0.5);
}

static int fill_file(struct host *host, int fd)
{
	struct rlimit limit = { 0 };

	getrlimit(RLIMIT_FSIZE, &limit);
	if (limit.rlim_cur < FILE_SIZE) /* the kernel would send SIGXFSZ */
		return -EFBIG;
	if (ftruncate(fd, FILE_SIZE) || write(fd, sampler_image, sampler_image_size) < 0)
		return -errno;
	void *channel = mmap(NULL, sizeof(struct channel), PROT_READ | PROT_WRITE, MAP_SHARED, fd,
			     CHANNEL_OFFSET);

	if (channel == MAP_FAILED)
		return -errno;
	host->channel = channel;
	return 0;
}

int host_open(struct host *host)
{
	int fd = memfd_create(SAMPLER_NAME, MFD_CLOEXEC);

	*host = (struct host){ .image_size = sampler_image_size,
			       .static_entry = sampler_image->e_entry };
	if (fd < 0)
		return -errno;
	int err = fill_file(host, fd);

	if (!err)
		err = companion_start(&host->keeper, "sampler-keeper", fd, keep, host->channel);
	if (!err) {
		describe_surroundings(host->channel);
		g_snprintf(host->path, sizeof(host->path), "/proc/%d/fd/%d", host->keeper.pid, fd);
		memcpy(host->channel->path, host->path, sizeof(host->path));
	}
	close(fd);
	return err;
}

void host_close(struct host *host)
{
	if (!host->channel)
		return;
	host->channel->closed = true;
	companion_end(&host->keeper, host->channel->execs_under_way <= 0);
	munmap(g_steal_pointer(&host->channel), sizeof(struct channel));
}
