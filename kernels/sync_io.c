#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#include "kernels/support/chore.h"
#include "kernels/support/scratch.h"

static const struct pathology words = {
	.name = "sync-io",
	.group = "system",
	.headline = "the program waits for the disk after each small write",
	.help = "commit many records with one `fsync` or one transaction, and open files without "
		"`O_SYNC`",
	.what = "Each record is followed by `fsync`, `fdatasync` or `msync`, or goes to a file opened "
		"with `O_SYNC` or `O_DSYNC`.",
	.why = "Each call sleeps until the device confirms, for 0.05 to 20 ms, however little was "
	       "written. One call can confirm thousands of records in about the same time.",
	.leave = "Leave it when each record must survive a power cut before the next is accepted.",
	.before = "for (i = 0; i < n; i++) {\n\twrite(fd, &record[i], size);\n\tfsync(fd);\n}\n",
	.after = "write(fd, record, n * size);\nfsync(fd);\n",
	.flags = PATHOLOGY_BLOCKS,
};

enum {
	PAGE = 4096,
	BUFFER_BYTES = 65536,
	FILE_BYTES = 4 * BUFFER_BYTES,
};

/* A unit is one record. The counter-cases' one sync would come after the last call. */
struct journal {
	struct chore chore;
	unsigned filler;
	size_t record, at; /* bytes of a record, and its place in the file */
	int file, synchronous;
	FILE *stream;
	char *buffer, *mapped;
};

static void teardown(void *state)
{
	struct journal *s = state;

	if (s->stream)
		fclose(s->stream);
	if (s->mapped != MAP_FAILED)
		munmap(s->mapped, FILE_BYTES);
	close(s->file);
	close(s->synchronous);
}

static void *setup(const struct kernel_params *params)
{
	struct journal *s = params->allocate(params, sizeof(*s));

	s->chore = chore_new(params, 1000, 40000);
	s->record = (size_t)32 << (int)(params->size * 7.99);
	s->buffer = params->allocate(params, BUFFER_BYTES);
	s->file = scratch_open_text(FILE_BYTES);
	s->synchronous = scratch_open(params->seed & 1 ? O_SYNC : O_DSYNC);
	s->mapped = mmap(NULL, FILE_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, s->file, 0);
	s->stream = fdopen(scratch_open(0), "w");
	if (s->synchronous >= 0 && s->mapped != MAP_FAILED && s->stream)
		return s;
	teardown(s);
	return NULL;
}

/* Makes the next record in the buffer, and returns it. */
PAIR_INLINE char *next_record(struct journal *s)
{
	s->at = (s->at + s->record) % FILE_BYTES;
	return memset(s->buffer + s->at % BUFFER_BYTES, (int)chore_do(&s->chore, s->at, 1),
		      s->record);
}

PAIR_INLINE void write_when_full(const struct journal *s)
{
	if (s->at % BUFFER_BYTES == 0)
		scratch_check(pwrite(s->file, s->buffer, BUFFER_BYTES, (off_t)s->at));
}

PAIR(journal, append)
{
	const char *record = next_record(s);

	if (!slow) {
		write_when_full(s);
		return;
	}
	if (lseek(s->file, 0, SEEK_END) > 8 * FILE_BYTES)
		scratch_check(ftruncate(s->file, lseek(s->file, FILE_BYTES, SEEK_SET)));
	scratch_check(write(s->file, record, s->record));
	scratch_check(fsync(s->file));
}

PAIR(journal, update)
{
	const char *record = next_record(s);

	if (slow) {
		scratch_check(pwrite(s->file, record, s->record, (off_t)(s->at * 37 % FILE_BYTES)));
		scratch_check(fdatasync(s->file));
	} else {
		write_when_full(s);
	}
}

PAIR(journal, synchronous_file)
{
	const char *record = next_record(s);

	if (slow)
		scratch_check(pwrite(s->synchronous, record, s->record, (off_t)s->at));
	else
		write_when_full(s);
}

PAIR(journal, log_lines)
{
	const char *record = next_record(s);

	if (!s->at)
		scratch_check(fseek(s->stream, 0, SEEK_SET));
	fprintf(s->stream, "entry %zu: %d\n", s->at, record[0]);
	if (slow) {
		scratch_check(fflush(s->stream));
		scratch_check(fsync(fileno(s->stream)));
	}
}

PAIR(journal, mapped_table)
{
	const char *record = next_record(s);

	memcpy(s->mapped + s->at, record, s->record);
	if (slow)
		scratch_check(msync(s->mapped, FILE_BYTES, MS_SYNC));
}

/* A transaction for each row: the journal first, and then the page. */
PAIR(journal, autocommit)
{
	const char *record = next_record(s);

	if (!slow) {
		write_when_full(s);
		return;
	}
	scratch_check(pwrite(fileno(s->stream), record, s->record, 0));
	scratch_check(fdatasync(fileno(s->stream)));
	scratch_check(pwrite(s->file, s->buffer, PAGE, (off_t)(s->at / PAGE * PAGE)));
	scratch_check(fsync(s->file));
}

ALIKE(journal, cached_writes)
{
	for (off_t at = 0; at < FILE_BYTES; at += BUFFER_BYTES) {
		next_record(s);
		scratch_check(pwrite(s->file, s->buffer, BUFFER_BYTES, at));
	}
}

/* Asleep for most of the time, and rightly so: it waits for its next turn. */
ALIKE(journal, paced)
{
	for (size_t done = 0; done < 100000; done += s->chore.steps) {
		next_record(s);
		write_when_full(s);
	}
	nanosleep(&(struct timespec){ .tv_nsec = 1000000 + (long)s->record * 500 }, NULL);
}

static const struct kernel_family families[] = {
	{ "append", setup, PAIR_OF(append), teardown },
	{ "update", setup, PAIR_OF(update), teardown },
	{ "synchronous-file", setup, PAIR_OF(synchronous_file), teardown },
	{ "log-lines", setup, PAIR_OF(log_lines), teardown, .also = "text-conversion" },
	{ "mapped-table", setup, PAIR_OF(mapped_table), teardown },
	{ "autocommit", setup, PAIR_OF(autocommit), teardown },
	{ "cached-writes", setup, .fast = cached_writes_fast, teardown },
	{ "paced", setup, .fast = paced_fast, teardown },
};

KERNEL_REGISTER(words, families);
