#include "kernels/support/data.h"

static const struct pathology words = {
	.name = "store-forwarding",
	.group = "memory",
	.headline = "a wide load reads bytes that narrower stores have only just written",
	.help = "build the value in a register with shifts and store it whole, or read it back in the pieces in which it was written",
	.what = "Code writes a value piece by piece (bytes of a word, fields of a struct, lanes of a vector) and at once reads it as a whole.",
	.why = "A load can take its data from one pending store, but not from several. It waits 10 to 20 cycles until they reach the cache.",
	.leave = "Leave it if much other work lies between the stores and the load.",
	.before =
		"bytes[0] = r; bytes[1] = g; bytes[2] = b; bytes[3] = a;\nmemcpy(&pixel, bytes, 4);",
	.after = "pixel = r | g << 8 | b << 16 | (uint32_t)a << 24;",
};

enum {
	STEP = 1024
};

typedef float lanes __attribute__((vector_size(16), aligned(4), may_alias));

static void *buffers(const struct kernel_params *p)
{
	struct data *d = data_new(p, data_size(p, STEP, 32 * STEP), STEP);

	d->in = data_floats(p, d, d->count + 4);
	d->table = p->allocate(p, STEP * sizeof(lanes));
	d->out = data_output(p, STEP * sizeof(lanes));
	return d;
}

/* As after a call into another file, the stores before this are done and the loads come after. */
#define THROUGH_MEMORY(pointer) KERNEL_KEEP(pointer)

DATA_KERNEL(pack_pixels)
{
	const uint8_t *grey = d.in;
	uint32_t *out = d.out;

	for (size_t i = d.at; i < d.end; i++, out++) {
		if (d.fixed) {
			*out = grey[i] * 0x010101U | 0xff000000;
		} else {
			uint8_t channels[4] = { 0, 0, 0, 255 };

			channels[0] = channels[1] = channels[2] = grey[i];
			THROUGH_MEMORY(channels);
			memcpy(out, channels, sizeof(*out));
		}
		kernel_filler(i, d.filler);
	}
	return 0;
}

struct message {
	uint32_t id, length;
	uint64_t time;
};

DATA_KERNEL(queue_messages)
{
	struct message *queue = d.out, draft = { 0 };

	for (size_t i = 0; i < d.step; i++) {
		struct message *message = d.fixed ? &queue[i] : &draft;

		message->id = (uint32_t)i;
		message->length = (uint32_t)d.at;
		message->time = i * 3;
		THROUGH_MEMORY(message);
		if (!d.fixed)
			queue[i] = draft;
		kernel_filler(i, d.filler);
	}
	return 0;
}

DATA_KERNEL(scale_vectors)
{
	const float *x = d.in;
	lanes *out = d.out, position = { 0, 1, 2, 3 };

	for (size_t i = d.at; i < d.end; i++) {
		if (d.fixed) {
			*out++ = (lanes){ x[i], 1, 2, 3 } * 1.5F;
		} else {
			*(volatile float *)&position = x[i];
			THROUGH_MEMORY(&position);
			*out++ = position * 1.5F;
		}
		kernel_filler(i, d.filler);
	}
	return 0;
}

/* Appends a byte, and hashes the last eight. */
DATA_KERNEL(hash_window)
{
	const uint8_t *text = d.in;
	uint8_t *history = d.out;
	uint64_t window = 0, sum = 0;

	for (size_t i = 0; i < d.step; i++) {
		history[i + 7] = text[d.at + i];
		if (d.fixed)
			window = window >> 8 | (uint64_t)text[d.at + i] << 56;
		else
			memcpy(&window, history + i, sizeof(window));
		sum += window * 0x9e3779b1U >> 20;
		kernel_filler(i, d.filler);
	}
	return sum;
}

/* ORs each code into the stream with a word that overlaps the one just written. */
DATA_KERNEL(write_bits)
{
	const uint8_t *codes = d.in;
	uint8_t *stream = d.out;
	uint64_t word = 0;

	for (size_t i = d.at; i < d.end; i++, stream++) {
		if (d.fixed)
			word >>= 8;
		else
			memcpy(&word, stream, sizeof(word));
		word ^= (uint64_t)codes[i] << i % 8;
		memcpy(stream, &word, sizeof(word));
		kernel_filler(i, d.filler);
	}
	return word;
}

union cpu_register {
	uint64_t whole;
	uint16_t low;
};

DATA_KERNEL(emulate_registers)
{
	union cpu_register *registers = d.table;
	uint64_t flags = 0;

	for (size_t i = d.at; i < d.end; i++) {
		union cpu_register *target = &registers[i % 16];

		if (d.fixed) {
			uint64_t upper = target->whole & ~0xffffULL;

			KERNEL_HIDE(upper); /* or the compiler narrows the store again */
			target->whole = upper | (uint16_t)i;
		} else {
			target->low = (uint16_t)i;
		}
		THROUGH_MEMORY(target);
		flags += target->whole >> 3;
		kernel_filler(i, d.filler);
	}
	return flags;
}

/* The other way round, which forwards: narrow loads from one wide store. */
DATA_KERNEL(split_words)
{
	union cpu_register *scratch = d.table;
	uint64_t sum = 0;

	for (size_t i = d.at; i < d.end; i++) {
		scratch->whole = data_hash(i);
		THROUGH_MEMORY(scratch);
		sum += scratch->low;
		kernel_filler(i, d.filler);
	}
	return sum;
}

/* Narrow stores and wide loads, but a whole pass apart. */
DATA_KERNEL(fill_then_read)
{
	uint16_t *halves = d.out;
	uint64_t sum = 0, word;

	for (size_t i = 0; i < d.step; i++)
		halves[i] = (uint16_t)data_hash(d.at + i);
	THROUGH_MEMORY(halves);
	for (size_t i = 0; i < d.step; i += 4) {
		memcpy(&word, halves + i, sizeof(word));
		sum += word;
	}
	return sum;
}

static const struct kernel_family families[] = {
	{ DATA_FAMILY("pixel-bytes", buffers, pack_pixels) },
	{ DATA_FAMILY("struct-then-copy", buffers, queue_messages) },
	{ DATA_FAMILY("vector-lane", buffers, scale_vectors) },
	{ DATA_FAMILY("sliding-window", buffers, hash_window) },
	{ DATA_FAMILY("bit-writer", buffers, write_bits) },
	{ DATA_FAMILY("register-union", buffers, emulate_registers) },
	{ DATA_LOOKALIKE("narrow-after-wide", buffers, split_words) },
	{ DATA_LOOKALIKE("a-pass-apart", buffers, fill_then_read) },
};

KERNEL_REGISTER(words, families);
