#include <stdio.h>

#include "kernels/support/runtime.h"
#include "kernels/support/scratch.h"
#include "kernels/support/text.h"

static const struct pathology words = {
	.name = "stream-overhead",
	.group = "work",
	.headline = "a stream is read or written with a library call for every few bytes",
	.help = "move blocks and loop over them in memory: `fread` and `fwrite` of many kilobytes or `getc_unlocked` in C, `std::ios::sync_with_stdio(false)` and `cin.tie(nullptr)` in C++, one `lock()` and `fill_buf` in Rust, a `bufio.Scanner` or whole slices in Go",
	.what = "Data goes through a buffered stream one character or one tiny item at a time. C++'s `cin` and `cout` do that by themselves while they are synchronised with C's streams.",
	.why = "The buffer saves the system calls, but each call still checks the stream's state, may lock it, and moves its pointers in memory. That costs many times as much as the byte itself.",
	.leave =
		"Leave it if the input is interactive, or if far more work is done on each item than it takes to fetch it.",
	.before = "while ((c = getc(in)) != EOF)\n\tcounts[c]++;",
	.after =
		"while ((n = fread(block, 1, sizeof(block), in)))\n\tfor (size_t i = 0; i < n; i++)\n\t\tcounts[block[i]]++;",
};

/* A unit reads or writes all `bytes` of `text`, which are numbers. */
struct streams {
	FILE *in, *out;
	size_t bytes;
	size_t item; /* bytes in a tiny record; divides `bytes` */
	const char *text;
	char *block;
	uint32_t counts[256];

	void *cxx_stream;
	int (*cxx_get)(void *);
	void *(*cxx_get_number)(void *, unsigned *), *(*cxx_put)(void *, char);
};

static void *streams_new(const struct kernel_params *p)
{
	struct data *d = data_new(p, 1, 1);
	struct streams *s = d->table = p->allocate(p, sizeof(*s));
	int fd = scratch_open(0);

	if (fd < 0)
		return NULL;
	s->bytes = data_size(p, 16 << 10, 48 << 10) / DATA_PAGE * DATA_PAGE;
	s->item = (size_t)2 << (size_t)(2.99 * (1 - p->rate));
	s->text = text_numbers(p, d, s->bytes / TEXT_NUMBER);
	s->block = data_output(p, s->bytes + 1);
	s->in = scratch_block(fdopen(fd, "w+"));
	s->out = scratch_block(fopen("/dev/null", "we"));
	scratch_check(fputs(s->text, s->in));
	return d;
}

static void streams_free(void *state)
{
	const struct streams *s = ((struct data *)state)->table;

	fclose(s->in);
	fclose(s->out);
}

#define SYNCHRONISED_BUFFER "_ZN9__gnu_cxx18stdio_sync_filebufIcSt11char_traitsIcEEC1EP8_IO_FILE"
#define OVER_BUFFER "C1EPSt15basic_streambufIcSt11char_traitsIcEE"

/* A C++ stream that is built as `cin` or `cout` is. It owns nothing, so it is never destroyed. */
static void *synchronised(const struct kernel_params *p, bool input)
{
	void (*construct_buffer)(void *, FILE *), (*construct)(void *, void *);
	struct data *d = streams_new(p);

	if (!d)
		return NULL;

	struct streams *s = d->table;
	void *buffer = p->allocate(p, RUNTIME_OBJECT);

	if (!RUNTIME_FIND(construct_buffer, RUNTIME_CXX, SYNCHRONISED_BUFFER) ||
	    !RUNTIME_FIND(construct, RUNTIME_CXX,
			  input ? "_ZNSi" OVER_BUFFER : "_ZNSo" OVER_BUFFER) ||
	    !RUNTIME_FIND(s->cxx_get, RUNTIME_CXX, "_ZNSi3getEv") ||
	    !RUNTIME_FIND(s->cxx_get_number, RUNTIME_CXX, "_ZNSirsERj") ||
	    !RUNTIME_FIND(s->cxx_put, RUNTIME_CXX, "_ZNSo3putEc")) {
		streams_free(d);
		return NULL;
	}
	s->cxx_stream = p->allocate(p, RUNTIME_OBJECT);
	construct_buffer(buffer, input ? s->in : s->out);
	construct(s->cxx_stream, buffer);
	return d;
}

static void *synchronised_input(const struct kernel_params *p)
{
	return synchronised(p, true);
}

static void *synchronised_output(const struct kernel_params *p)
{
	return synchronised(p, false);
}

DATA_INLINE void read_bytes(const struct streams *s, void *into, size_t bytes)
{
	if (fread(into, 1, bytes, s->in) != bytes)
		scratch_check(-1);
}

/* Goes back to the input's start; the counter-case then reads it whole. */
DATA_INLINE struct streams *start_reading(struct data d)
{
	struct streams *s = d.table;

	scratch_check(fseek(s->in, 0, SEEK_SET));
	if (d.fixed)
		read_bytes(s, s->block, s->bytes);
	return s;
}

/* The counter-case writes what it has gathered. */
DATA_INLINE uint64_t finish_writing(struct data d)
{
	const struct streams *s = d.table;

	return d.fixed ? fwrite(s->block, 1, s->bytes, s->out) : 0;
}

DATA_KERNEL(get_characters)
{
	const struct streams *s = start_reading(d);
	uint64_t lines = 0, sum = 0;

	for (size_t i = 0, n = s->bytes; i < n; i++) {
		int character = d.fixed ? s->block[i] : getc(s->in);

		lines += character == '\n';
		sum += lines ^ (unsigned)character;
		kernel_filler(i, d.filler / 8);
	}
	return sum;
}

DATA_KERNEL(put_characters)
{
	const struct streams *s = d.table;
	const char *text = s->text;
	char *block = s->block;

	for (size_t i = 0, n = s->bytes; i < n; i++) {
		char character = (char)(text[i] ^ (i & 7));

		if (d.fixed)
			block[i] = character;
		else
			putc(character, s->out);
		kernel_filler(i, d.filler / 8);
	}
	return finish_writing(d);
}

DATA_KERNEL(filter_characters)
{
	const struct streams *s = start_reading(d);
	char *block = s->block;

	for (size_t i = 0, n = s->bytes; i < n; i++) {
		int character = d.fixed ? block[i] : fgetc(s->in);

		character += character >= '0' ? 'a' - '0' : 0;
		if (d.fixed)
			block[i] = (char)character;
		else
			fputc(character, s->out);
		kernel_filler(i, d.filler / 4);
	}
	return finish_writing(d);
}

DATA_INLINE uint32_t peek_and_take_number(FILE *in)
{
	uint32_t value = 0;

	for (int next; (next = ungetc(getc(in), in)) != EOF && getc(in) >= '0';)
		value = value * 10 + (uint32_t)(next - '0');
	return value;
}

DATA_KERNEL(peek_characters)
{
	const struct streams *s = start_reading(d);
	const char *at = s->block;
	uint64_t sum = 0;

	for (size_t i = 0; i < s->bytes; i += TEXT_NUMBER) {
		sum += d.fixed ? text_take_number(&at) : peek_and_take_number(s->in);
		kernel_filler(sum, d.filler * 2);
	}
	return sum;
}

DATA_KERNEL(read_items)
{
	const struct streams *s = start_reading(d);
	char item[sizeof(uint64_t)];
	uint64_t sum = 0;

	for (size_t i = 0; i < s->bytes; i += s->item) {
		if (!d.fixed)
			read_bytes(s, item, s->item);
		sum += data_hash(text_hash(d.fixed ? s->block + i : item, 2));
		kernel_filler(sum, d.filler / 2);
	}
	return sum;
}

DATA_KERNEL(write_items)
{
	const struct streams *s = d.table;

	for (size_t i = 0; i < s->bytes; i += sizeof(uint32_t)) {
		uint32_t value = data_hash(i);

		if (d.fixed)
			memcpy(s->block + i, &value, sizeof(value));
		else
			fwrite(&value, sizeof(value), 1, s->out);
		kernel_filler(value, d.filler / 2);
	}
	return finish_writing(d);
}

DATA_KERNEL(write_pieces)
{
	static const char cells[][5] = { "yes,", "no ,", "n/a,", "end\n" };
	const struct streams *s = d.table;
	const size_t length = sizeof(cells[0]) - 1;

	for (size_t i = 0; i < s->bytes; i += length) {
		const char *cell = cells[s->text[i] & 3];

		if (d.fixed)
			memcpy(s->block + i, cell, length);
		else
			fputs(cell, s->out);
		kernel_filler(i, d.filler / 2);
	}
	return finish_writing(d);
}

/* It stops short of the end, which would put the stream in a failed state. */
DATA_KERNEL(extract_numbers)
{
	const struct streams *s = start_reading(d);
	const char *at = s->block;
	uint64_t sum = 0;

	for (size_t i = TEXT_NUMBER; i < s->bytes; i += TEXT_NUMBER) {
		unsigned value = 0;

		if (d.fixed)
			value = text_take_number(&at);
		else
			s->cxx_get_number(s->cxx_stream, &value);
		sum += value;
		kernel_filler(value, d.filler * 4);
	}
	return sum;
}

DATA_KERNEL(extract_characters)
{
	struct streams *s = start_reading(d);

	for (size_t i = 0, n = s->bytes; i < n; i++) {
		int character = d.fixed ? s->block[i] : s->cxx_get(s->cxx_stream);

		s->counts[(character + i) & 255]++;
		kernel_filler(i, d.filler / 2);
	}
	return 0;
}

DATA_KERNEL(insert_characters)
{
	const struct streams *s = d.table;

	for (size_t i = 0, n = s->bytes; i < n; i++) {
		char pixel = " .:-=+*#"[data_hash(i) & 7];

		if (d.fixed)
			s->block[i] = pixel;
		else
			s->cxx_put(s->cxx_stream, pixel);
		kernel_filler(i, d.filler / 2);
	}
	return finish_writing(d);
}

DATA_KERNEL(read_records)
{
	const struct streams *s = start_reading(d);
	const size_t record = 128 * s->item;
	uint64_t sum = 0;

	for (size_t i = 0; i < s->bytes; i += record) {
		read_bytes(s, s->block, record);
		sum += text_hash(s->block, record);
		kernel_filler(sum, d.filler * 16);
	}
	return sum;
}

DATA_KERNEL(read_lines)
{
	const struct streams *s = start_reading(d);
	uint64_t sum = 0;

	while (fgets(s->block, DATA_PAGE, s->in)) {
		for (const char *at = s->block; *at;) {
			sum += data_hash(text_take_number(&at));
			kernel_filler(sum, 12 + d.filler);
		}
	}
	return sum;
}

#define STREAMS(title, prepare, kernel)                                                            \
	DATA_FAMILY(title, prepare, kernel), .teardown = streams_free

/* A counter-case's loop over bytes may be scalar. */
static const struct kernel_family families[] = {
	{ STREAMS("getc", streams_new, get_characters), .also = "scalar-loop" },
	{ STREAMS("putc", streams_new, put_characters), .also = "scalar-loop" },
	{ STREAMS("filter", streams_new, filter_characters), .also = "scalar-loop" },
	{ STREAMS("peek-and-take", streams_new, peek_characters) },
	{ STREAMS("tiny-reads", streams_new, read_items) },
	{ STREAMS("tiny-writes", streams_new, write_items) },
	{ STREAMS("tiny-strings", streams_new, write_pieces) },
	{ STREAMS("synchronised-numbers", synchronised_input, extract_numbers) },
	{ STREAMS("synchronised-get", synchronised_input, extract_characters) },
	{ STREAMS("synchronised-put", synchronised_output, insert_characters) },
	{ DATA_LOOKALIKE("whole-records", streams_new, read_records), .teardown = streams_free },
	{ DATA_LOOKALIKE("whole-lines", streams_new, read_lines), .teardown = streams_free },
};

KERNEL_REGISTER(words, families);
