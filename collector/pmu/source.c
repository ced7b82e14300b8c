/* The `pmu` source: gives the model's counters to a few busy threads at a time.
 *
 * Inherited counters would have to be opened on every CPU, and every new thread would copy them
 * all.
 */
#include <errno.h>
#include <math.h>

#include "base/clock.h"
#include "base/error.h"
#include "collector/hot_sites.h"
#include "collector/pmu/charges.h"
#include "collector/pmu/landings.h"
#include "collector/pmu/periods.h"
#include "collector/pmu/plan.h"

enum {
	MOST_THREADS = 16,
};

/* Past the first few, a thread must have run this long lately. A brief one would end before its
 * groups had their turns. */
#define BUSY_SECONDS 0.015
#define LATELY_SECONDS 1.0
/* A thread gives way to another once it has had its counters, or has rested, for so long. */
#define TURN_SECONDS 2.0
#define REST_SECONDS 0.3
#define SWAP_SECONDS 0.05 /* between two of those */
#define LONGEST_STINT 0.25
/* A stint ends early once it has so many times its samples, and a few more. */
#define EXCESS 2.0
#define FEW_SAMPLES 60

struct counted_thread {
	pid_t pid, tid;
	struct watch watch;
	struct landings landings;
	struct snapshot registers; /* of its latest sample, to tell data on the stack */
	ARRAY(struct stint_sample) stint;
	double stint_seconds, stint_overflows;
	double opened, last_seen;
	unsigned stints;
};

struct pmu_state {
	struct source_context context;
	struct layout layout;
	struct charges charges;
	ARRAY(struct counted_thread) threads;
	struct map
		waiting; /* a thread without counters -> the microseconds that it has run lately */
	double waiting_since, swapped, rotation;
	size_t openings;
	int refusal; /* the latest, of a thread that is still there */
};

static double budget(const struct pmu_state *state)
{
	return periods_budget(state->charges.stint_seconds[STINT_WHOLE]);
}

static void take_overflows(struct pmu_state *state, struct counted_thread *thread)
{
	struct symbols *symbols = state->context.symbols;
	struct overflow overflow;

	watch_refresh(&thread->watch);
	while (watch_next(&thread->watch, &overflow)) {
		struct address_space *space = symbols_space(symbols, thread->pid);
		struct code_address code = space_locate_code(space, overflow.ip);
		size_t site =
			landings_find(&thread->landings, function_key(symbols, code), code.offset);
		bool tells = overflow.exact && (overflow.counter != NONE || overflow.address);
		struct exact_place *place =
			tells ? charges_vote(&state->charges, site, overflow.counter, code) : NULL;

		if (place && overflow.address)
			place->data =
				space_locate_data(space, &thread->registers, overflow.address);
		if (overflow.counter == NONE)
			continue;
		*ARRAY_ADD(thread->stint) = (struct stint_sample){ site, overflow.counter, 0 };
		thread->stint_overflows++;
	}
}

static void end_stint(struct pmu_state *state, struct counted_thread *thread)
{
	watch_read(&thread->watch);
	take_overflows(state, thread);
	charges_add_stint(&state->charges, &thread->watch, thread->stint.at, thread->stint.n);
	thread->stint.n = 0;
	thread->stint_seconds = thread->stint_overflows = 0;
	thread->stints++;
}

static void drop_thread(struct pmu_state *state, struct counted_thread *thread)
{
	watch_close(&thread->watch);
	landings_clear(&thread->landings);
	ARRAY_FREE(thread->stint);
	*thread = state->threads.at[--state->threads.n];
}

static void release(struct pmu_state *state, struct counted_thread *thread)
{
	end_stint(state, thread);
	drop_thread(state, thread);
}

/* Returns whether there is room for one more. */
static bool make_room(struct pmu_state *state, double now)
{
	if (state->threads.n < MOST_THREADS)
		return true;
	if (now - state->swapped < SWAP_SECONDS)
		return false;

	struct counted_thread *leaving = NULL;

	ARRAY_EACH(thread, state->threads)
		if (now - thread->last_seen > REST_SECONDS ||
		    (!leaving && now - thread->opened > TURN_SECONDS))
			leaving = thread;
	state->swapped = now;
	if (leaving)
		release(state, leaving);
	return leaving;
}

static bool has_been_busy(struct pmu_state *state, const struct sample *sample)
{
	if (sample->time - state->waiting_since > LATELY_SECONDS) {
		map_clear(&state->waiting);
		state->waiting_since = sample->time;
	}

	size_t before = map_get(&state->waiting, (uint64_t)sample->tid);

	map_put(&state->waiting, (uint64_t)sample->tid,
		(before == NONE ? 0 : before) + (size_t)(sample->seconds * 1e6));
	/* One sample alone may stand for a long time that others have run. */
	return state->openings < MOST_THREADS ||
	       (before != NONE && (double)before * 1e-6 + sample->seconds >= BUSY_SECONDS);
}

static struct counted_thread *adopt(struct pmu_state *state, const struct sample *sample)
{
	struct counted_thread thread = { sample->pid, .tid = sample->tid };

	if (!has_been_busy(state, sample) || !make_room(state, sample->time))
		return NULL;

	int err = watch_open(&thread.watch, &state->layout, sample->tid, budget(state));

	state->openings++;
	map_put(&state->waiting, (uint64_t)sample->tid, 0);
	if (err) {
		state->refusal = err == -ESRCH ? state->refusal : err;
		return NULL;
	}
	thread.opened = clock_seconds();
	*ARRAY_ADD(state->threads) = thread;
	return &state->threads.at[state->threads.n - 1];
}

static struct counted_thread *thread_of(struct pmu_state *state, const struct sample *sample)
{
	ARRAY_EACH(thread, state->threads)
		if (thread->tid == sample->tid)
			return thread;
	return adopt(state, sample);
}

static void pmu_sample(void *opaque, const struct sighting *sighting)
{
	struct pmu_state *state = opaque;
	const struct sample *sample = sighting->sample;

	if (sample->kind != SAMPLE_RUNNING)
		return;

	struct code_address code = space_locate_code(sighting->space, sighting->backtrace[0]);
	uint64_t function = function_key(state->context.symbols, code);

	charges_add_time(&state->charges, sighting->site, function, sample->seconds);

	struct counted_thread *thread = thread_of(state, sample);

	if (!thread)
		return;
	landings_add(&thread->landings, function, code.offset, sighting->site);
	thread->last_seen = sample->time;
	thread->registers = sample->snapshot;
	thread->registers.vectors = NULL;
	thread->registers.stack = NULL;
	thread->registers.stack_size = 0;
	if (sample->time < thread->opened)
		return;
	*ARRAY_ADD(thread->stint) = (struct stint_sample){ sighting->site, NONE, sample->seconds };
	thread->stint_seconds += sample->seconds;
}

/* The first stints are short, since their periods are only a guess. */
static bool stint_is_over(const struct pmu_state *state, const struct counted_thread *thread)
{
	double length =
		fmax(fmin(state->rotation * (thread->stints + 1), LONGEST_STINT), state->rotation);

	return thread->watch.lossy || thread->stint_seconds >= length ||
	       thread->stint_overflows >
		       EXCESS * budget(state) * thread->stint_seconds + FEW_SAMPLES;
}

static void pmu_tick(void *opaque, G_GNUC_UNUSED double time)
{
	struct pmu_state *state = opaque;

	for (size_t i = state->threads.n; i--;) {
		struct counted_thread *thread = &state->threads.at[i];

		take_overflows(state, thread);
		if (!capture_thread(state->context.capture, thread->tid)) {
			release(state, thread);
		} else if (stint_is_over(state, thread)) {
			end_stint(state, thread);
			watch_begin_stint(&thread->watch, budget(state));
		}
	}
}

static void pmu_leave(void *opaque, pid_t pid)
{
	struct pmu_state *state = opaque;

	for (size_t i = state->threads.n; i--;)
		if (state->threads.at[i].pid == pid)
			release(state, &state->threads.at[i]);
}

static void pmu_finish(void *opaque)
{
	struct pmu_state *state = opaque;

	while (state->threads.n)
		release(state, state->threads.at);
	charges_finish(&state->charges, state->rotation);
	if (state->refusal) {
		g_autofree char *text =
			g_strdup_printf("some threads got no hardware counters: %s",
					state->refusal == -ENOMEM
						? "no more memory may be locked; raise `ulimit -l`"
						: counter_refusal(state->refusal));

		state->context.note(state->context.listener, text);
	}
}

static void pmu_close(void *opaque)
{
	struct pmu_state *state = opaque;

	while (state->threads.n)
		drop_thread(state, state->threads.at);
	ARRAY_FREE(state->threads);
	map_clear(&state->waiting);
	charges_clear(&state->charges);
	layout_clear(&state->layout);
	g_free(state);
}

static int refusal_of_all(const struct layout *layout)
{
	for (size_t e = 0; e < layout->events->n; e++)
		if (layout->refusals[e])
			return error_set(-ENODEV,
					 "hardware counters were not used: %s; see `advise doctor`",
					 counter_refusal(layout->refusals[e]));
	return -ENODATA;
}

static int pmu_open(void **out, const struct source_context *context)
{
	if (!pmu_group_count(context->counters))
		return -ENODATA;
	if (capture_access(context->capture) == ACCESS_TIMER)
		return error_set(-EACCES, "hardware counters were not used: perf_event_open is "
					  "denied; see `advise doctor`");

	struct pmu_state *state = g_new0(struct pmu_state, 1);

	state->context = *context;
	state->rotation = fmax(pmu_rotation_seconds(context->counters), BUSY_SECONDS);
	layout_init(&state->layout, context->counters);
	charges_init(&state->charges, &state->context, &state->layout);
	if (!state->layout.groups.n) {
		int err = refusal_of_all(&state->layout);

		pmu_close(state);
		return err;
	}
	ARRAY_EACH(event, *context->counters)
		if (event->source == SOURCE_PMU)
			event_table_add(context->events, event);
	*out = state;
	return 0;
}

const struct event_source pmu_source = {
	.source = SOURCE_PMU,
	.open = pmu_open,
	.sample = pmu_sample,
	.tick = pmu_tick,
	.leave = pmu_leave,
	.finish = pmu_finish,
	.close = pmu_close,
};
