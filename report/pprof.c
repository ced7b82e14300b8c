#include "report/pprof.h"

#include <math.h>
#include <string.h>
#include <zlib.h>

#include "base/map.h"
#include "base/text.h"
#include "profile/account.h"
#include "profile/names.h"
#include "report/profile_names.h"

#define NANOSECONDS 1e9

/* The numbers of the fields in profile.proto. */
enum {
	PROFILE_SAMPLE_TYPE = 1,
	PROFILE_SAMPLE,
	PROFILE_MAPPING,
	PROFILE_LOCATION,
	PROFILE_FUNCTION,
	PROFILE_STRING_TABLE,
	PROFILE_DURATION_NANOS = 10,
	PROFILE_DEFAULT_SAMPLE_TYPE = 14,

	VALUE_TYPE_TYPE = 1,
	VALUE_TYPE_UNIT,

	SAMPLE_LOCATION_ID = 1,
	SAMPLE_VALUE,
	SAMPLE_LABEL,

	LABEL_KEY = 1,
	LABEL_STR,

	MAPPING_ID = 1,
	MAPPING_MEMORY_LIMIT = 3,
	MAPPING_FILENAME = 5,
	MAPPING_HAS_FUNCTIONS = 7,
	MAPPING_HAS_INLINE_FRAMES = 10,

	LOCATION_ID = 1,
	LOCATION_MAPPING_ID,
	LOCATION_ADDRESS,
	LOCATION_LINE,

	LINE_FUNCTION_ID = 1,
	LINE_LINE,

	FUNCTION_ID = 1,
	FUNCTION_NAME,
	FUNCTION_SYSTEM_NAME,
	FUNCTION_FILENAME,
};

enum {
	WIRE_NUMBER = 0,
	WIRE_BYTES = 2,
	GZIP_WINDOW = MAX_WBITS + 16,
	DEFAULT_MEMORY_LEVEL = 8,
};

/* "time" is the run as reports divide it; "blocked" is summed over threads. */
static const char *const sample_types[] = { "time", "cpu", "blocked" };

/* Each table gives its entries numbers in the order in which they are written. */
struct profile {
	GString *bytes;
	struct map strings, mappings, functions, locations;
};

static void put_varint(GString *bytes, uint64_t value)
{
	for (; value >= 0x80; value >>= 7)
		g_string_append_c(bytes, (char)(value | 0x80));
	g_string_append_c(bytes, (char)value);
}

static void put_number(GString *message, unsigned field, uint64_t value)
{
	put_varint(message, field << 3 | WIRE_NUMBER);
	put_varint(message, value);
}

static void put_bytes(GString *message, unsigned field, const char *bytes, size_t size)
{
	put_varint(message, field << 3 | WIRE_BYTES);
	put_varint(message, size);
	g_string_append_len(message, bytes, (gssize)size);
}

/* Frees `inner`. */
static void put_message(GString *message, unsigned field, GString *inner)
{
	put_bytes(message, field, inner->str, inner->len);
	g_string_free(inner, TRUE);
}

/* Sets *number to that of the key, from 0. Returns whether it is new. */
static bool enter(struct map *table, uint64_t key, size_t *number)
{
	*number = MIN(map_get(table, key), table->n);
	if (*number < table->n)
		return false;
	map_put(table, key, *number);
	return true;
}

/* Viewers print these as they are, on a terminal too. */
static size_t string_index(struct profile *profile, const char *text)
{
	size_t index;

	if (enter(&profile->strings, hash_text(0, text), &index)) {
		g_autofree char *printable = text_printable(text);

		put_bytes(profile->bytes, PROFILE_STRING_TABLE, printable, strlen(printable));
	}
	return index;
}

static size_t mapping_id(struct profile *profile, const char *module)
{
	size_t number;

	if (enter(&profile->mappings, hash_text(0, module), &number)) {
		GString *mapping = g_string_new(NULL);

		put_number(mapping, MAPPING_ID, number + 1);
		put_number(mapping, MAPPING_MEMORY_LIMIT, INT64_MAX);
		put_number(mapping, MAPPING_FILENAME, string_index(profile, module));
		/* With all of these set, pprof does not look for the module to name it again. */
		for (unsigned field = MAPPING_HAS_FUNCTIONS; field <= MAPPING_HAS_INLINE_FRAMES;
		     field++)
			put_number(mapping, field, true);
		put_message(profile->bytes, PROFILE_MAPPING, mapping);
	}
	return number + 1;
}

static size_t function_id(struct profile *profile, const struct frame *frame)
{
	uint64_t key = hash_text(frame_function_key(frame), frame->file);
	size_t number;

	if (enter(&profile->functions, key, &number)) {
		g_autofree char *name = frame_name(frame);
		GString *function = g_string_new(NULL);

		put_number(function, FUNCTION_ID, number + 1);
		put_number(function, FUNCTION_NAME, string_index(profile, name));
		put_number(function, FUNCTION_SYSTEM_NAME, string_index(profile, frame->function));
		put_number(function, FUNCTION_FILENAME, string_index(profile, frame->file));
		put_message(profile->bytes, PROFILE_FUNCTION, function);
	}
	return number + 1;
}

/* A location is one address: a real frame, after the `n` - 1 that were inlined into it. */
static size_t location_id(struct profile *profile, const struct frame *frames, const size_t *which,
			  size_t n)
{
	const struct frame *real = &frames[which[n - 1]];
	uint64_t key = 0;
	size_t number;

	for (size_t i = 0; i < n; i++)
		key = hash_mix(key, (uintptr_t)&frames[which[i]]);
	if (enter(&profile->locations, key, &number)) {
		GString *location = g_string_new(NULL);

		put_number(location, LOCATION_ID, number + 1);
		if (real->module)
			put_number(location, LOCATION_MAPPING_ID,
				   mapping_id(profile, real->module));
		put_number(location, LOCATION_ADDRESS, real->offset);
		for (size_t i = 0; i < n; i++) {
			GString *line = g_string_new(NULL);

			put_number(line, LINE_FUNCTION_ID, function_id(profile, &frames[which[i]]));
			put_number(line, LINE_LINE, frames[which[i]].line);
			put_message(location, LOCATION_LINE, line);
		}
		put_message(profile->bytes, PROFILE_LOCATION, location);
	}
	return number + 1;
}

/* `seconds` has one element for each of sample_types. `leaf` may be NULL. */
static void add_sample(struct profile *profile, const struct recording *recording,
		       const struct stack *stack, const struct frame *leaf, const double *seconds)
{
	size_t depth = stack->frames.n - stack->borrowed;
	size_t process = recording->regions.at[stack->region].process;
	GString *sample = g_string_new(NULL), *label = g_string_new(NULL);

	if (leaf)
		put_number(sample, SAMPLE_LOCATION_ID,
			   location_id(profile, leaf, &(size_t){ 0 }, 1));
	for (size_t first = 0, i = 0; i < depth; i++)
		if (!recording->frames.at[stack->frames.at[i]].inlined || i + 1 == depth) {
			put_number(sample, SAMPLE_LOCATION_ID,
				   location_id(profile, recording->frames.at,
					       stack->frames.at + first, i + 1 - first));
			first = i + 1;
		}
	for (size_t i = 0; i < G_N_ELEMENTS(sample_types); i++)
		put_number(sample, SAMPLE_VALUE, (uint64_t)llround(seconds[i] * NANOSECONDS));
	put_number(label, LABEL_KEY, string_index(profile, "process"));
	put_number(label, LABEL_STR, string_index(profile, recording->processes.at[process].name));
	put_message(sample, SAMPLE_LABEL, label);
	put_message(profile->bytes, PROFILE_SAMPLE, sample);
}

static void add_recording(struct profile *profile, const struct recording *recording)
{
	static const struct frame kernel = { .function = KERNEL_FRAME };
	static const struct frame waiting = { .function = WAITING_FRAME };
	g_autofree double *standstill = recording_standstill(recording);

	/* pprof takes the first mapping for the program. */
	ARRAY_EACH(frame, recording->frames)
		if (frame->module && !frame->system)
			mapping_id(profile, frame->module);
	for (size_t i = 0; i < recording->stacks.n; i++) {
		const struct stack *stack = &recording->stacks.at[i];
		double user = stack->running - stack->kernel;

		if (user > 0)
			add_sample(profile, recording, stack, NULL, (double[]){ user, user, 0 });
		if (stack->kernel > 0)
			add_sample(profile, recording, stack, &kernel,
				   (double[]){ stack->kernel, stack->kernel, 0 });
		if (stack->blocked > 0)
			add_sample(profile, recording, stack, &waiting,
				   (double[]){ standstill[i], 0, stack->blocked });
	}
}

static void write_gzipped(FILE *stream, const GString *bytes)
{
	z_stream zip = { .next_in = (Bytef *)bytes->str, .avail_in = (uInt)bytes->len };
	Bytef buffer[BUFSIZ] = { 0 };
	int result = deflateInit2(&zip, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW,
				  DEFAULT_MEMORY_LEVEL, Z_DEFAULT_STRATEGY);

	while (result == Z_OK) {
		zip.next_out = buffer;
		zip.avail_out = sizeof(buffer);
		result = deflate(&zip, Z_FINISH);
		fwrite(buffer, 1, sizeof(buffer) - zip.avail_out, stream);
	}
	if (result != Z_STREAM_END) /* only a lack of memory can do that, as in GLib */
		g_error("cannot compress the profile: %s", zError(result));
	deflateEnd(&zip);
}

void report_pprof(FILE *stream, const struct recording *const *recordings, size_t n)
{
	g_autoptr(GString) bytes = g_string_new(NULL);
	struct profile profile = { .bytes = bytes };
	double seconds = 0;

	string_index(&profile, ""); /* must come first */
	for (size_t i = 0; i < G_N_ELEMENTS(sample_types); i++) {
		GString *type = g_string_new(NULL);

		put_number(type, VALUE_TYPE_TYPE, string_index(&profile, sample_types[i]));
		put_number(type, VALUE_TYPE_UNIT, string_index(&profile, "nanoseconds"));
		put_message(bytes, PROFILE_SAMPLE_TYPE, type);
	}
	put_number(bytes, PROFILE_DEFAULT_SAMPLE_TYPE, string_index(&profile, sample_types[0]));
	for (size_t i = 0; i < n; i++) {
		add_recording(&profile, recordings[i]);
		seconds += recordings[i]->seconds;
	}
	put_number(bytes, PROFILE_DURATION_NANOS, (uint64_t)llround(seconds * NANOSECONDS));
	write_gzipped(stream, bytes);
	map_clear(&profile.strings);
	map_clear(&profile.mappings);
	map_clear(&profile.functions);
	map_clear(&profile.locations);
}
