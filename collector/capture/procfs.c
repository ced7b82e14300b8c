#include "collector/capture/procfs.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/clock.h"

#define PF_FORKNOEXEC 0x40 /* among the flags in `stat` */

ssize_t procfs_read(pid_t pid, pid_t tid, const char *name, char *text, size_t size)
{
	char path[80];

	text[0] = '\0';
	snprintf(path, sizeof(path), "/proc/%d/task/%d/%s", pid, tid, name);

	int fd = open(path, O_RDONLY | O_CLOEXEC);

	if (fd < 0)
		return -errno;

	ssize_t length = read(fd, text, size - 1);

	if (length < 0)
		length = -errno;
	else
		text[length] = '\0';
	close(fd);
	return length;
}

uint64_t procfs_field(const char *text, const char *key, int base)
{
	size_t length = strlen(key);

	for (const char *at = strstr(text, key); at; at = strstr(at + 1, key)) {
		if ((at != text && at[-1] != '\n') || at[length] != ':')
			continue;

		char *end;
		uint64_t value = strtoull(at + length + 1, &end, base);

		while (*end == '\t')
			value = strtoull(end, &end, base);
		return value;
	}
	return 0;
}

static void parse_numbers(const char *text, int base, uint64_t *numbers, size_t n)
{
	for (size_t i = 0; i < n; i++) {
		char *end;

		numbers[i] = strtoull(text, &end, base);
		text = end;
	}
}

static bool read_stat(pid_t pid, pid_t tid, const char *name, struct thread_stat *stat)
{
	char text[512];
	uint64_t fields[18]; /* numbered as in proc(5) */

	procfs_read(pid, tid, name, text, sizeof(text));

	const char *name_end = strrchr(text, ')');
	double tick = 1.0 / (double)sysconf(_SC_CLK_TCK);

	if (!name_end || strlen(name_end) < 4)
		return false;
	parse_numbers(name_end + 3, 10, fields + 4, 14);
	*stat = (struct thread_stat){ .state = name_end[2],
				      .executed = !(fields[9] & PF_FORKNOEXEC),
				      .minor_faults = fields[10],
				      .major_faults = fields[12],
				      .user_seconds = (double)fields[14] * tick,
				      .kernel_seconds = (double)fields[15] * tick,
				      .children_user_seconds = (double)fields[16] * tick,
				      .children_kernel_seconds = (double)fields[17] * tick };
	return true;
}

bool procfs_stat(pid_t pid, pid_t tid, struct thread_stat *stat)
{
	return read_stat(pid, tid, "stat", stat);
}

bool procfs_cpu_use(pid_t pid, struct cpu_use *use)
{
	struct thread_stat stat;
	clockid_t clock;

	if (!read_stat(pid, pid, "../../stat", &stat))
		return false;
	/* The process's clock is exact; the coarse figures divide it. */
	double coarse = stat.user_seconds + stat.kernel_seconds;
	double exact = fmax(clock_getcpuclockid(pid, &clock) ? 0 : clock_read(clock), coarse);
	double in_kernel = coarse > 0 ? exact * stat.kernel_seconds / coarse : 0;

	*use = (struct cpu_use){ exact - in_kernel + stat.children_user_seconds,
				 in_kernel + stat.children_kernel_seconds };
	return true;
}

void procfs_name(pid_t pid, char name[PROCFS_NAME_SIZE])
{
	procfs_read(pid, pid, "comm", name, PROCFS_NAME_SIZE);
	g_strchomp(name);
}

bool procfs_schedule(pid_t pid, pid_t tid, struct thread_schedule *schedule)
{
	char text[96];
	uint64_t fields[3];

	if (procfs_read(pid, tid, "schedstat", text, sizeof(text)) <= 0)
		return false;
	parse_numbers(text, 10, fields, 3);
	*schedule = (struct thread_schedule){ (double)fields[0] * 1e-9, (double)fields[1] * 1e-9,
					      fields[2] };
	return true;
}

int procfs_wait(pid_t pid, pid_t tid, struct thread_wait *wait)
{
	char text[256], *rest;
	uint64_t place[8];
	ssize_t length = procfs_read(pid, tid, "syscall", text, sizeof(text));

	if (length <= 0 || text[0] == 'r')
		return (int)MIN(length, 0);
	*wait = (struct thread_wait){ .syscall = strtol(text, &rest, 10) };

	size_t n_arguments = wait->syscall < 0 ? 0 : 6;

	parse_numbers(rest, 16, place, n_arguments + 2);
	memcpy(wait->arguments, place, n_arguments * sizeof(*place));
	wait->sp = place[n_arguments];
	wait->pc = place[n_arguments + 1];
	return wait->pc ? 1 : -ESRCH;
}

struct id_list procfs_threads(pid_t pid)
{
	struct id_list threads = { 0 };
	char path[32];

	snprintf(path, sizeof(path), "/proc/%d/task", pid);

	GDir *folder = g_dir_open(path, 0, NULL);

	if (!folder)
		return threads;
	for (const char *name; (name = g_dir_read_name(folder));)
		*ARRAY_ADD(threads) = (pid_t)strtol(name, NULL, 10);
	g_dir_close(folder);
	return threads;
}

void procfs_children(pid_t pid, pid_t tid, struct id_list *children)
{
	char text[4096], *end;

	procfs_read(pid, tid, "children", text, sizeof(text));
	for (const char *at = text;; at = end) {
		pid_t child = (pid_t)strtol(at, &end, 10);

		if (*end != ' ' || end == at)
			return;
		*ARRAY_ADD(*children) = child;
	}
}

uint64_t procfs_vdso(pid_t tid)
{
	Elf64_auxv_t entries[64] = { 0 };

	procfs_read(tid, tid, "auxv", (char *)entries, sizeof(entries) - sizeof(*entries));
	for (const Elf64_auxv_t *entry = entries; entry->a_type != AT_NULL; entry++)
		if (entry->a_type == AT_SYSINFO_EHDR)
			return entry->a_un.a_val;
	return 0;
}

size_t procfs_memory(pid_t tid, uint64_t address, void *bytes, size_t size)
{
	struct iovec here = { bytes, size }, there = { (void *)address, size };
	ssize_t copied = process_vm_readv(tid, &here, 1, &there, 1, 0);

	return copied < 0 ? 0 : (size_t)copied;
}
