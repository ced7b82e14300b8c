/* What the simulator's files share. */
#pragma once

#include <linux/perf_event.h>
#include <sys/types.h>

#include "kernels/kernel.h"
#include "tests/simulator/simulator.h"

#define SIMULATED_TYPE 4242
#define TAGGED_OPS_TYPE 4243
#define BEST_PRECISION 2
#define TURN_MILLISECONDS 4 /* of a group that shares the counters, as at 250 Hz */

/* Intel's encodings that its driver treats specially. */
enum {
	CODE_AND_MASK = 0xffff,
	SLOTS = 0x0400,
	FIRST_METRIC = 0x8000,
	LAST_METRIC = 0x8700,
	LOAD_LATENCY = 0x01cd,
	LOAD_LATENCY_HELPER = 0x8203,
	OFF_CORE = 0x012a,
	FRONT_END = 0x01c6,
	ANY_THREAD = 1 << 21,
};

/* What a thread is doing. */
struct activity {
	uint64_t causes;
	double cost;
	uint64_t code; /* stands for the family or function: sets its mix of instructions */
	uint64_t row;  /* sets the decoys */
	uintptr_t guilty;
	bool in_kernel;
};

/* One open simulated event. */
struct counter {
	int fd; /* -1 once closed */
	size_t leader;
	const struct hidden_event *event;
	struct perf_event_attr attr;
	pid_t tid;
	int cpu;
	bool enabled;
	double count, seconds_enabled, seconds_running;

	/* The rest is for one that samples another thread. */
	bool clocked;
	double period, pending; /* events for a sample, and since the last */
	unsigned interrupts;	/* in this turn */
	size_t output;		/* the counter whose ring it writes to */
	struct perf_event_mmap_page *ring;
	uint64_t lost; /* records that found no room there */
};

struct counter_list {
	ARRAY_FIELDS(struct counter);
};

extern struct counter_list counters;

/* machine.c */
uint64_t cause_named(const char *pathology);
const struct hidden_event *hidden_find(uint32_t type, uint64_t config);
void hidden_add(struct hidden_event event);
double simulator_uniform(void);
/* The same number whenever the seed and these two are. */
double hidden_uniform_for(uint64_t key, uint64_t salt);
uint64_t hidden_draw_cause(uint64_t among);
/* The other causes, drawn from `among`, weigh between `least` and `most` of the main one. */
struct hidden_event hidden_mixture(enum hidden_kind kind, uint64_t cause, unsigned others,
				   uint64_t among, double least, double most);
/* What an event counts because of the activity's faults. */
double hidden_stalls(const struct hidden_event *event, const struct activity *activity,
		     const double *operations);
extern uint64_t hidden_runs; /* calls of activity_operations() */
/* Fills in the operations of `seconds` of an activity. */
void activity_operations(const struct activity *activity, double seconds, double *operations);
/* What the event counts meanwhile, with noise. */
double hidden_count(const struct hidden_event *event, const struct activity *activity,
		    const double *operations);

/* rules.c */
/* Sets the event of a counter that is about to join its group. Returns 0 or the driver's error. */
int rules_admit(struct counter *counter);
/* Whether these groups can run at the same time. */
bool rules_fit(const size_t *leaders, size_t n);
/* What a running counter counts during an activity. */
double rules_count(const struct counter *counter, const struct activity *activity,
		   const double *operations);
/* Whether its overflows give samples. */
bool rules_samples(const struct counter *counter);

/* driver.c */
size_t group_size(size_t leader);
/* The calling thread has run a kernel. */
void driver_count(const struct activity *activity, const double *operations);

/* workload.c */
void workload_start(void);
void workload_stop(void);
struct activity workload_at(pid_t pid, uint64_t address, double time);

/* The address of config.datum in the process whose code is at `address`, or 0. */
uint64_t workload_datum(pid_t pid, uint64_t address);

/* rings.c */
extern struct sampling_faults {
	unsigned most_samples; /* of a counter in one turn, before it is throttled; 0 for the usual
				*/
	bool other_core;       /* no group runs */
} sampling_faults;

/* All so far, delivered or not. */
extern size_t simulated_interrupts;

/* Around the life of each counter that samples the thread. Returns 0 or a negative errno. */
int rings_attach(pid_t tid);
void rings_detach(pid_t tid);
/* Counts what the thread has done so far, before its counters are read or changed. */
void rings_catch_up(pid_t tid, bool changes);
struct perf_event_mmap_page *ring_new(size_t data_size);

/* The linker's --wrap sends calls of NAME to __wrap_NAME, and __real_NAME to the original. */
#define WRAPPED(result, name, ...)                                                                 \
	result __real_##name(__VA_ARGS__);                                                         \
	result __wrap_##name(__VA_ARGS__)

WRAPPED(int, perf_open, const struct perf_event_attr *attr, pid_t pid, int cpu, int group_fd);
WRAPPED(void *, mmap, void *address, size_t size, int protection, int flags, int fd, off_t offset);
