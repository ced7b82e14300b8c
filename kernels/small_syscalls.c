#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "kernels/support/chore.h"
#include "kernels/support/scratch.h"

static const struct pathology words = {
	.name = "small-syscalls",
	.group = "system",
	.headline = "many system calls each do very little",
	.help = "buffer (`BufWriter` in Rust, `bufio` in Go) and move tens of kilobytes a call; keep "
		"files open, and keep answers that do not change",
	.what = "The program enters the kernel for every byte, record or line: unbuffered `read` "
		"and `write`, a flush after each line, a `stat`, `open` or `lseek` for each item, "
		"or a library function that makes such calls.",
	.why = "Entering and leaving the kernel costs from 50 ns to 1 us before any work is done, "
	       "which is the time to copy thousands of bytes.",
	.leave = "Leave it when another process must see each message at once.",
	.before = "while (read(fd, &c, 1) == 1)\n\tconsume(c);\n",
	.after = "while ((n = read(fd, buffer, 65536)) > 0)\n\tfor (i = 0; i < n; i++)\n"
		 "\t\tconsume(buffer[i]);\n",
};

enum {
	RECORDS = 256, /* in a unit */
	BUFFER_BYTES = 65536,
	FILE_BYTES = 4 * BUFFER_BYTES,
};

struct files {
	struct chore chore;
	unsigned filler;
	size_t record, used; /* bytes of a record, and of the buffer */
	int file, zero, null, sockets[2];
	FILE *stream;
	char *buffer;
};

static void teardown(void *state)
{
	struct files *s = state;

	if (s->stream)
		fclose(s->stream);
	close(s->file);
	close(s->zero);
	close(s->null);
}

static void *setup(const struct kernel_params *params)
{
	struct files *s = params->allocate(params, sizeof(*s));

	s->chore = chore_new(params, 2, 300);
	s->record = (size_t)1 << (int)(params->size * 7);
	s->buffer = params->allocate(params, BUFFER_BYTES);
	s->file = scratch_open_text(FILE_BYTES);
	s->zero = open("/dev/zero", O_RDONLY | O_CLOEXEC);
	s->null = open("/dev/null", O_WRONLY | O_CLOEXEC);
	s->stream = fopen("/dev/null", "we");
	if (s->file >= 0 && s->zero >= 0 && s->null >= 0 && s->stream)
		return s;
	teardown(s);
	return NULL;
}

static void *setup_sockets(const struct kernel_params *params)
{
	struct files *s = setup(params);

	if (s)
		scratch_check(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, s->sockets));
	return s;
}

static void teardown_sockets(void *state)
{
	struct files *s = state;

	close(s->sockets[0]);
	close(s->sockets[1]);
	teardown(s);
}

/* Steps through the buffer by one record. True each time that it starts over. */
PAIR_INLINE bool buffer_turns(struct files *s)
{
	s->used = (s->used + s->record) % BUFFER_BYTES;
	return !s->used;
}

PAIR(files, reader)
{
	uint64_t sum = 0;

	for (size_t i = 0; i < RECORDS; i++) {
		if (slow || buffer_turns(s))
			if (!scratch_check(
				    read(s->file, s->buffer, slow ? s->record : BUFFER_BYTES)))
				scratch_check(lseek(s->file, 0, SEEK_SET));
		sum += chore_do(&s->chore, s->buffer[slow ? 0 : s->used], 1);
	}
	KERNEL_KEEP(sum);
}

PAIR(files, writer)
{
	if (lseek(s->file, 0, SEEK_CUR) > FILE_BYTES)
		scratch_check(lseek(s->file, 0, SEEK_SET));
	for (size_t i = 0; i < RECORDS; i++) {
		s->buffer[slow ? 0 : s->used] = (char)chore_do(&s->chore, i, 2);
		if (slow || buffer_turns(s))
			scratch_check(write(s->file, s->buffer, slow ? s->record : BUFFER_BYTES));
	}
}

PAIR(files, device_copy)
{
	size_t block = slow ? s->record : BUFFER_BYTES;

	for (size_t i = 0; i < RECORDS; i++) {
		if (slow || buffer_turns(s)) {
			ssize_t got = scratch_check(read(s->zero, s->buffer, block));

			scratch_check(write(s->null, s->buffer, got));
		}
		KERNEL_KEEP(chore_mix(i, 1 + s->chore.steps / 8));
	}
}

PAIR(files, flushed_lines)
{
	for (unsigned line = 0; line < RECORDS; line++) {
		KERNEL_KEEP(chore_do(&s->chore, line, 1));
		fputs(line % 8 ? "accepted " : "rejected after a retry ", s->stream);
		if (slow)
			fflush(s->stream);
		fwrite(s->buffer, 1, s->record, s->stream);
		if (slow)
			fflush(s->stream);
	}
}

PAIR(files, index_lookups)
{
	uint64_t random = s->record, sum = 0;

	for (size_t i = 0; i < RECORDS; i++) {
		size_t offset = kernel_random(&random) % (BUFFER_BYTES / 4);

		if (slow && s->record > 4) {
			scratch_check(pread(s->file, s->buffer, s->record, (off_t)offset));
		} else if (slow) {
			scratch_check(lseek(s->file, (off_t)offset, SEEK_SET));
			scratch_check(read(s->file, s->buffer, s->record));
		}
		sum += chore_do(&s->chore, s->buffer[slow ? 0 : offset], 1);
	}
	KERNEL_KEEP(sum);
}

PAIR(files, status_checks)
{
	struct stat status = { 0 };

	for (size_t i = 0; i < RECORDS; i++) {
		if (slow)
			scratch_check(s->record > 8 ? stat("/dev/null", &status)
						    : fstat(s->file, &status));
		KERNEL_KEEP(chore_do(&s->chore, status.st_size + i, 1));
	}
}

PAIR(files, random_bytes)
{
	uint64_t token = 0, random = s->record;

	for (size_t i = 0; i < RECORDS; i++) {
		if (slow)
			scratch_check(getrandom(&token, sizeof(token), 0));
		else
			token = kernel_random(&random);
		KERNEL_KEEP(chore_do(&s->chore, token, 1));
	}
}

PAIR(files, reopened)
{
	for (size_t i = 0; i < RECORDS; i++) {
		int file = slow ? (int)scratch_check(open("/dev/null", O_WRONLY | O_CLOEXEC))
				: s->null;

		KERNEL_KEEP(chore_do(&s->chore, file + i, 2));
		if (slow)
			close(file);
	}
}

/* Calls that do next to nothing in the kernel. */
PAIR(files, small_questions)
{
	uint64_t answer = 0;

	for (size_t i = 0; i < RECORDS; i++) {
		if (slow)
			answer = s->record > 8 ? (uint64_t)getppid() + getuid()
					       : (uint64_t)lseek(s->file, 0, SEEK_CUR);
		KERNEL_KEEP(chore_mix(answer, 1 + s->chore.steps / 8));
	}
}

/* realpath() asks the kernel about each part of the path. */
PAIR(files, resolved_paths)
{
	char path[PATH_MAX];

	for (size_t i = 0; i < RECORDS / 4; i++) {
		if (slow && !realpath("/var/tmp/../../dev/null", path))
			scratch_check(-1);
		KERNEL_KEEP(chore_do(&s->chore, i, 8));
	}
}

/* The user's part of a request in a server or database: some of every kind of work. */
PAIR_INLINE void serve(struct files *s, size_t request, size_t steps)
{
	const uint32_t *table = s->chore.words;
	uint64_t key = chore_checksum(table, request, steps);

	memcpy(s->buffer + BUFFER_BYTES / 2, table + key % 512, 64 + s->record);
	key = chore_lookup(table, key, steps);
	KERNEL_KEEP(memchr(s->buffer + BUFFER_BYTES / 2, '\n', 64 + s->record));
	KERNEL_KEEP(chore_mix(key, steps));
}

/* An event loop that takes one request at a time, against a pipeline of many. */
PAIR(files, requests)
{
	size_t bytes = slow ? s->record : s->record * RECORDS;

	for (size_t i = 0; i < RECORDS; i++) {
		if (slow || !i) {
			scratch_check(send(s->sockets[0], s->buffer, bytes, 0));
			scratch_check(poll(&(struct pollfd){ s->sockets[1], POLLIN, 0 }, 1, 0));
			scratch_check(recv(s->sockets[1], s->buffer, bytes, MSG_WAITALL));
		}
		serve(s, i, 100 + s->chore.steps);
	}
}

/* Each statement locks the file and checks that it has not changed, against one transaction. */
PAIR(files, transactions)
{
	struct stat status;

	for (size_t i = 0; i < RECORDS; i++) {
		if (slow || !i) {
			scratch_check(
				fcntl(s->file, F_SETLK, &(struct flock){ .l_type = F_RDLCK }));
			scratch_check(fstat(s->file, &status));
		}
		serve(s, i, 80 + s->chore.steps / 2);
		if (slow || i + 1 == RECORDS)
			scratch_check(
				fcntl(s->file, F_SETLK, &(struct flock){ .l_type = F_UNLCK }));
	}
}

ALIKE(files, big_reads)
{
	for (off_t at = 0; at < FILE_BYTES; at += BUFFER_BYTES) {
		scratch_check(pread(s->file, s->buffer, BUFFER_BYTES, at));
		KERNEL_KEEP(chore_do(&s->chore, s->buffer[0], 32));
	}
}

ALIKE(files, progress_line)
{
	char line[32];
	int length = snprintf(line, sizeof(line), "%" PRIu64 "\n",
			      chore_do(&s->chore, 1, 1 + 20000 / s->chore.steps));

	scratch_check(write(s->null, line, length));
}

static const struct kernel_operation four_reads[] = { { "syscalls", 4 }, { NULL, 0 } };

static const struct kernel_family families[] = {
	{ "reader", setup, PAIR_OF(reader), teardown },
	{ "writer", setup, PAIR_OF(writer), teardown },
	{ "device-copy", setup, PAIR_OF(device_copy), teardown },
	{ "flushed-lines", setup, PAIR_OF(flushed_lines), teardown, .also = "stream-overhead" },
	{ "index-lookups", setup, PAIR_OF(index_lookups), teardown },
	{ "status-checks", setup, PAIR_OF(status_checks), teardown },
	{ "random-bytes", setup, PAIR_OF(random_bytes), teardown },
	{ "reopened", setup, PAIR_OF(reopened), teardown },
	{ "small-questions", setup, PAIR_OF(small_questions), teardown },
	{ "resolved-paths", setup, PAIR_OF(resolved_paths), teardown, .also = "repeated-work" },
	{ "requests", setup_sockets, PAIR_OF(requests), teardown_sockets },
	{ "transactions", setup, PAIR_OF(transactions), teardown },
	{ "big-reads", setup, .fast = big_reads_fast, teardown, .known = four_reads },
	{ "progress-line", setup, .fast = progress_line_fast, teardown },
};

KERNEL_REGISTER(words, families);
