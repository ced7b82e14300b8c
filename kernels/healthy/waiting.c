/* Programs that rightly wait, or that ask the kernel for much at a time. */
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#include "kernels/healthy/corpus.h"

KERNEL_FUNCTION void digest(const uint32_t *words, size_t n, unsigned rounds)
{
	for (size_t i = 0; i < n; i++)
		kernel_filler(words[i], rounds);
}

static void pause_for(long microseconds)
{
	nanosleep(&(struct timespec){ .tv_nsec = microseconds * 1000 }, NULL);
}

HEALTHY_KERNEL(paced_work)
{
	digest(corpus->words + at, CHUNK, corpus->rate * 8);
	pause_for(2000);
}

HEALTHY_KERNEL(idle_event_loop)
{
	poll(NULL, 0, 3);
	digest(corpus->words + at, CHUNK, corpus->rate * 4);
}

HEALTHY_KERNEL(timed_wait)
{
	struct timespec until;
	sem_t never;

	digest(corpus->words + at, CHUNK, corpus->rate);
	sem_init(&never, 0, 0);
	clock_gettime(CLOCK_REALTIME, &until);
	until.tv_sec += (until.tv_nsec + 4000000) / 1000000000;
	until.tv_nsec = (until.tv_nsec + 4000000) % 1000000000;
	sem_timedwait(&never, &until);
	sem_destroy(&never);
}

static void *feed_slowly(void *pipe_end)
{
	pause_for(5000);
	KERNEL_KEEP(write(*(int *)pipe_end, "line\n", 5));
	return NULL;
}

HEALTHY_KERNEL(wait_for_input)
{
	pthread_t feeder;
	int ends[2];

	if (pipe(ends))
		return;
	if (!pthread_create(&feeder, NULL, feed_slowly, &ends[1])) {
		KERNEL_KEEP(read(ends[0], corpus->out, 5));
		digest(corpus->words + at, CHUNK, corpus->rate * 16);
		pthread_join(feeder, NULL);
	}
	close(ends[0]);
	close(ends[1]);
}

static void read_and_digest(struct corpus *corpus, const char *path, size_t bytes, int reads,
			    unsigned rounds)
{
	int file = open(path, O_RDONLY | O_CLOEXEC);

	if (file < 0)
		return;
	while (reads-- && read(file, corpus->out, bytes) > 0)
		digest((const uint32_t *)corpus->out, rounds ? bytes / sizeof(uint32_t) : 0,
		       rounds);
	close(file);
}

HEALTHY_KERNEL(read_then_work)
{
	(void)at;
	read_and_digest(corpus, "/proc/self/exe", 8 * CHUNK, 16, corpus->rate / 2 + 1);
}

HEALTHY_KERNEL(bulk_zeros)
{
	(void)at;
	read_and_digest(corpus, "/dev/zero", 8 * corpus->n, 16, 0);
}

HEALTHY_KERNEL(buffered_reads)
{
	FILE *stream = fopen("/proc/self/exe", "re");
	size_t block = 4 * CHUNK << (corpus->rate & 1);

	(void)at;
	if (!stream)
		return;
	for (int i = 0; i < 128 && fread(corpus->out, 1, block, stream); i++)
		KERNEL_KEEP(corpus->out);
	fclose(stream);
}

HEALTHY_KERNEL(bulk_pipe)
{
	int ends[2];

	if (pipe2(ends, O_NONBLOCK))
		return;
	for (int i = 0; i < 64; i++) {
		KERNEL_KEEP(write(ends[1], corpus->doubles + at, 8 * CHUNK));
		KERNEL_KEEP(read(ends[0], corpus->out, 8 * CHUNK));
	}
	close(ends[0]);
	close(ends[1]);
}

HEALTHY_KERNEL(bulk_entropy)
{
	(void)at;
	read_and_digest(corpus, "/dev/urandom", 2 * corpus->n + 8 * CHUNK, 1, 0);
}

HEALTHY_KERNEL(bulk_file_copy)
{
	int file = memfd_create("kernel", MFD_CLOEXEC);

	if (file < 0)
		return;
	for (int pass = 0; pass < 8; pass++) {
		KERNEL_KEEP(pwrite(file, corpus->doubles, 8 * corpus->n, 0));
		KERNEL_KEEP(pread(file, corpus->out, 8 * corpus->n, 0));
		digest(corpus->words + at, CHUNK, corpus->rate / 4);
	}
	close(file);
}

static const struct kernel_family families[] = {
	HEALTHY_FAMILY(paced_work, NULL),     HEALTHY_FAMILY(idle_event_loop, NULL),
	HEALTHY_FAMILY(timed_wait, NULL),     HEALTHY_FAMILY(wait_for_input, NULL),
	HEALTHY_FAMILY(read_then_work, NULL), HEALTHY_FAMILY(bulk_zeros, NULL),
	HEALTHY_FAMILY(bulk_entropy, NULL),   HEALTHY_FAMILY(buffered_reads, NULL),
	HEALTHY_FAMILY(bulk_pipe, NULL),      HEALTHY_FAMILY(bulk_file_copy, NULL),
};
HEALTHY_REGISTER(families);
