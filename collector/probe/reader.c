/* process_vm_readv() would fault a page in, and so hide from the program a cost that the probe is
 * there to see. /proc/PID/pagemap tells first whether the page is resident. */
#include "collector/probe/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/clock.h"

#define PAGE_PRESENT (1ULL << 63)
#define GROUP_PAGES 32
#define GROUPS 512
#define MAX_OPEN_PAGEMAPS 16

/* A program can give pages back at any time. So what was seen of a group is believed for a share
 * of the time that it has stayed the same: for about one burst at first, and never for long. */
#define TRUSTED_SHARE 0.125
#define MIN_TRUSTED_SECONDS 200e-6
#define MAX_TRUSTED_SECONDS 0.05

struct group {
	uint64_t number;
	uint32_t resident; /* a bit a page */
	double seen_at, same_since;
};

struct reader {
	pid_t pid;
	struct address_space *space;
	size_t page_size;
	int pagemap;	      /* -1 while it is closed */
	struct group *groups; /* held only while `pagemap` is open */
};

/* The readers that hold a descriptor, the longest first. The lock also covers what they hold. */
static GQueue holders = G_QUEUE_INIT;
static GMutex holders_lock;

struct reader *reader_new(pid_t pid, struct address_space *space)
{
	struct reader *reader = g_new(struct reader, 1);

	*reader = (struct reader){
		.pid = pid, .space = space, .page_size = sysconf(_SC_PAGESIZE), .pagemap = -1
	};
	return reader;
}

static void close_pagemap(struct reader *reader)
{
	if (!g_queue_remove(&holders, reader))
		return;
	close(reader->pagemap);
	reader->pagemap = -1;
	g_free(g_steal_pointer(&reader->groups));
}

void reader_free(struct reader *reader)
{
	g_mutex_lock(&holders_lock);
	close_pagemap(reader);
	g_mutex_unlock(&holders_lock);
	g_free(reader);
}

/* Leaves `groups` NULL if it fails. */
static int open_pagemap(struct reader *reader)
{
	g_autofree char *path = g_strdup_printf("/proc/%d/pagemap", reader->pid);

	if (holders.length == MAX_OPEN_PAGEMAPS)
		close_pagemap(g_queue_peek_head(&holders));
	reader->pagemap = open(path, O_RDONLY | O_CLOEXEC);
	if (reader->pagemap < 0)
		return -errno;
	reader->groups = g_new0(struct group, GROUPS);
	g_queue_push_tail(&holders, reader);
	return 0;
}

static int look_at_group(const struct reader *reader, struct group *group, uint64_t number,
			 double now)
{
	uint64_t entries[GROUP_PAGES];
	ssize_t size = pread(reader->pagemap, entries, sizeof(entries), number * sizeof(entries));
	uint32_t resident = 0;

	if (size <= 0)
		return size ? -errno : -ESRCH;
	for (size_t i = 0; i < size / sizeof(*entries); i++)
		resident |= (uint32_t)((entries[i] & PAGE_PRESENT) != 0) << i;
	if (group->number != number || group->resident != resident)
		*group =
			(struct group){ .number = number, .resident = resident, .same_since = now };
	group->seen_at = now;
	return 0;
}

static int check_resident(struct reader *reader, uint64_t page)
{
	int err = reader->groups ? 0 : open_pagemap(reader);

	if (!reader->groups)
		return err;

	uint64_t number = page / GROUP_PAGES;
	uint32_t bit = 1u << page % GROUP_PAGES;
	struct group *group = &reader->groups[number % GROUPS];
	double trusted = CLAMP((group->seen_at - group->same_since) * TRUSTED_SHARE,
			       MIN_TRUSTED_SECONDS, MAX_TRUSTED_SECONDS);
	double now = clock_seconds();

	if (group->number != number || !(group->resident & bit) || now > group->seen_at + trusted)
		err = look_at_group(reader, group, number, now);
	if (err)
		return err;
	return group->resident & bit ? 0 : -ENODATA;
}

static int read_piece(void *context, uint64_t address, void *bytes, size_t size)
{
	struct reader *reader = context;
	struct iovec local = { bytes, size }, remote = { (void *)address, size };

	if (!space_may_read(reader->space, address))
		return -EFAULT;
	/* Code and constants are mapped in a little early: the program is about to do the same. */
	if (!space_is_constant(reader->space, address)) {
		g_mutex_lock(&holders_lock);

		int err = check_resident(reader, address / reader->page_size);

		g_mutex_unlock(&holders_lock);
		if (err)
			return err;
	}

	ssize_t done = process_vm_readv(reader->pid, &local, 1, &remote, 1, 0);

	if (done < 0)
		return -errno;
	return (size_t)done == size ? 0 : -EFAULT;
}

struct memory_reader reader_interface(struct reader *reader)
{
	return (struct memory_reader){ .context = reader, .read = read_piece };
}
