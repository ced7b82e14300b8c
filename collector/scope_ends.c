#include "collector/scope_ends.h"

#include <string.h>

#include "base/map.h"
#include "collector/symbols/source.h"

/* A constructor that costs much less than this part of the destructor may have a rival that was
 * never sampled. */
#define LEAST_MAKING_PART 0.25

/* What one function does with objects of one type. */
struct lifetime {
	size_t made_at; /* a frame, if there are `making_seconds` */
	bool made_twice;
	double making_seconds, ending_seconds;
};

/* A stack whose place calls a destructor. */
struct ending {
	size_t *place; /* in the stack's frames */
	size_t lifetime;
};

struct survey {
	ARRAY(struct lifetime) lifetimes;
	struct map by_key;
	ARRAY(struct ending) endings;
};

/* The length of the type with which `function` starts, if that is a constructor or destructor.
 * `callee` is its name without template arguments, as in "std::vector::~vector". */
static size_t type_length(const char *function, const char *callee, bool *destroys)
{
	g_auto(GStrv) parts = g_strsplit(callee, "::", -1);
	size_t n = g_strv_length(parts);

	if (n < 2)
		return 0;
	*destroys = parts[n - 1][0] == '~';
	if (strcmp(parts[n - 2], parts[n - 1] + *destroys) != 0)
		return 0;

	g_autofree char *member = g_strconcat("::", parts[n - 1], NULL);
	int depth = 0;
	size_t length = 0;

	for (const char *at = function; *at && (depth || *at != '('); at++) {
		depth += (*at == '<') - (*at == '>');
		if (!depth && g_str_has_prefix(at, member))
			length = (size_t)(at - function);
	}
	return length;
}

static size_t lifetime_of(struct survey *survey, const struct frame *place, const char *type)
{
	uint64_t key = hash_text(hash_text(hash_text(0, place->file), place->function), type);
	size_t index = map_get(&survey->by_key, key);

	if (index < survey->lifetimes.n)
		return index;
	map_put(&survey->by_key, key, survey->lifetimes.n);
	(void)ARRAY_ADD(survey->lifetimes);
	return survey->lifetimes.n - 1;
}

static void survey_stack(struct survey *survey, const struct recording *recording,
			 const struct stack *stack)
{
	const struct frame *frames = recording->frames.at;
	size_t function, position = stack_place(recording, stack, &function);
	size_t *at = &stack->frames.at[position];

	if (!position || stack->borrowed || !frames[*at].line)
		return;

	const char *called = frames[stack->frames.at[position - 1]].function;
	g_autofree char *callee = stack_callee(recording, stack);
	bool destroys = false;
	size_t length = called && callee ? type_length(called, callee, &destroys) : 0;

	if (!length)
		return;

	g_autofree char *type = g_strndup(called, length);
	size_t index = lifetime_of(survey, &frames[*at], type);
	struct lifetime *lifetime = &survey->lifetimes.at[index];
	double seconds = stack->running + stack->blocked;

	if (destroys) {
		lifetime->ending_seconds += seconds;
		*ARRAY_ADD(survey->endings) = (struct ending){ at, index };
	} else if (seconds > 0) {
		lifetime->made_twice |= lifetime->making_seconds > 0 &&
					frames[lifetime->made_at].line != frames[*at].line;
		lifetime->making_seconds += seconds;
		lifetime->made_at = *at;
	}
}

/* Not so a `delete`, or the end of a temporary: those lines can be edited. */
static bool is_closing_brace(const struct frame *place)
{
	g_autofree char *text = place->source_hash ? source_read(place->file, NULL) : NULL;
	const char *line = text;

	for (unsigned number = 1; line && number < place->line; number++) {
		line = strchr(line, '\n');
		line += line != NULL;
	}
	return line && line[strspn(line, " \t")] == '}';
}

/* The frame that stands for `end` from now on. */
static size_t moved_frame(struct recording *recording, size_t end, const struct lifetime *lifetime)
{
	const struct frame *made = &recording->frames.at[lifetime->made_at];

	if (lifetime->made_twice || lifetime->making_seconds <= 0 ||
	    lifetime->making_seconds < LEAST_MAKING_PART * lifetime->ending_seconds ||
	    made->line >= recording->frames.at[end].line ||
	    !is_closing_brace(&recording->frames.at[end]))
		return end;

	struct frame moved = frame_copy(&recording->frames.at[end]);

	moved.line = made->line;
	moved.column = made->column;
	*ARRAY_ADD(recording->frames) = moved;
	return recording->frames.n - 1;
}

void scope_ends_move(struct recording *recording)
{
	struct survey survey = { 0 };
	struct map moved = { 0 };

	ARRAY_EACH(stack, recording->stacks)
		survey_stack(&survey, recording, stack);
	ARRAY_EACH(ending, survey.endings) {
		uint64_t key = hash_mix(hash_mix(0, *ending->place), ending->lifetime);

		if (map_get(&moved, key) == NONE)
			map_put(&moved, key,
				moved_frame(recording, *ending->place,
					    &survey.lifetimes.at[ending->lifetime]));
		*ending->place = map_get(&moved, key);
	}
	map_clear(&moved);
	map_clear(&survey.by_key);
	ARRAY_FREE(survey.lifetimes);
	ARRAY_FREE(survey.endings);
}
