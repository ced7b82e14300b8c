#include "collector/probe/counts/company.h"

#include <math.h>

#define MEMORY_SECONDS 0.1
/* CPUs in use from which threads are taken to run at the same time. Samples come unevenly, so one
 * CPU can seem a little more. */
#define PARALLEL_CPUS 1.25
/* A thread is taken to do what it was last seen doing for so many of its periods. */
#define PERIODS_BELIEVED 4

void company_note(struct company *company, struct trace *trace)
{
	const struct sample *sample = trace->sample;
	double passed = company->time > 0 ? fmax(sample->time - company->time, 0) : sample->seconds;
	double kept = exp(-passed / MEMORY_SECONDS);

	company->time = fmax(company->time, sample->time);
	company->work = company->work * kept + sample->seconds;
	company->span = company->span * kept + passed;
	trace->parallel = company->work > PARALLEL_CPUS * company->span;
	trace->measures[MEASURE_PARALLEL] = trace->parallel;
}

/* Only where the sample landed counts. Nobody else writes to a burst's copy of memory, so a wait
 * that it comes to never ends. */
static bool is_spinning(const struct trace *trace, bool looks_idle)
{
	const struct history *landed = step_history(trace, 0);

	return !trace->sample->at_syscall &&
	       (looks_idle || 2 * landed->marked[MARK_SPIN] > landed->runs);
}

void company_measure(struct company *company, struct trace *trace, bool looks_idle)
{
	const struct sample *sample = trace->sample;
	struct fellow *own =
		&company->fellows[(size_t)sample->tid % G_N_ELEMENTS(company->fellows)];
	double spins = is_spinning(trace, looks_idle), others = 0, spinning = 0, least = 1;

	trace->measures[MEASURE_SPINNING] = spins;
	if (own->tid != sample->tid)
		*own = (struct fellow){ .tid = sample->tid };
	own->time = sample->time;
	own->seconds = sample->seconds;
	own->running += sample->seconds;
	own->spinning += sample->seconds * spins;
	own->spins = spins;
	for (size_t i = 0; i < G_N_ELEMENTS(company->fellows); i++) {
		const struct fellow *other = &company->fellows[i];

		if (other == own || other->running <= 0 ||
		    sample->time - other->time > PERIODS_BELIEVED * other->seconds)
			continue;
		others++;
		spinning += other->spins;
		least = fmin(least, other->spinning / other->running);
	}
	if (!others)
		return;
	trace->measures[MEASURE_FELLOWS_SPIN] = (1 - spins) * spinning / others;
	if (own->spinning > 0)
		trace->measures[MEASURE_SPINNING_UNEVENLY] =
			spins * fmax(1 - least * own->running / own->spinning, 0);
}
