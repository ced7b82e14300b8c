/* What is running: the simulator's view of the sweep's kernels and of a program's functions. */
#include <fnmatch.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/map.h"
#include "collector/symbols/symbols.h"
#include "collector/workload/runner.h"
#include "tests/simulator/internal.h"

enum {
	LOG_ENTRIES = 256,
};

/* Shared with children: a sweep's kernel runs in one, and its samples are read later. */
static struct log {
	uint64_t n;
	struct entry {
		pid_t pid;
		double time;
		struct activity activity;
	} entries[LOG_ENTRIES];
} * shared_log;

/* The variant that this process set up last. */
static struct {
	const struct kernel_family *kernel;
	struct kernel_params params; /* of an instant one */
	struct variant_timing timing;
	uint64_t causes, code, row;
} current;

static bool instant;
static double invented_seconds;
static struct symbols *symbols;

void workload_start(void)
{
	shared_log = __real_mmap(NULL, sizeof(*shared_log), PROT_READ | PROT_WRITE,
				 MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	g_assert(shared_log != MAP_FAILED);
}

void workload_stop(void)
{
	if (shared_log)
		munmap(shared_log, sizeof(*shared_log));
	shared_log = NULL;
	g_clear_pointer(&symbols, symbols_free);
}

WRAPPED(int, clock_gettime, clockid_t clock, struct timespec *time);
int __wrap_clock_gettime(clockid_t clock, struct timespec *time)
{
	int result = __real_clock_gettime(clock, time);
	int64_t nanoseconds = time->tv_nsec + (int64_t)(invented_seconds * 1e9);

	time->tv_sec += nanoseconds / 1000000000;
	time->tv_nsec = nanoseconds % 1000000000;
	return result;
}

/* Only counting can do without the kernels: a recording needs something to sample. */
WRAPPED(int, workload_run_kernel, const struct workload *workload, kernel_work *work, void *context,
	void *results);
int __wrap_workload_run_kernel(const struct workload *workload, kernel_work *work, void *context,
			       void *results)
{
	instant = simulator.config.instant;

	int err = 0;

	if (instant && simulator.config.unforked)
		work(variant_new(workload->family, workload->number, &(struct cpu){ 0 }), context,
		     results);
	else
		err = __real_workload_run_kernel(workload, work, context, results);
	instant = false;
	return err;
}

static uint64_t causes_of(const struct catalogue_family *family, const struct kernel_family *kernel)
{
	g_auto(GStrv) also = g_strsplit(kernel->also ? kernel->also : "", ",", -1);
	uint64_t causes = cause_named(family->pathology_name);

	for (char **name = also; *name; name++)
		causes |= cause_named(g_strstrip(*name));
	return causes;
}

WRAPPED(struct variant *, variant_new, const struct catalogue_family *family, unsigned number,
	const struct cpu *cpu);
struct variant *__wrap_variant_new(const struct catalogue_family *family, unsigned number,
				   const struct cpu *cpu)
{
	current.kernel = variant_build(family, number)->family;
	current.causes = causes_of(family, current.kernel);
	current.code = hash_text(hash_text(0, family->pathology_name), family->name);
	current.row = current.params.seed = hash_mix(current.code, number);
	/* A child starts with its parent's noise; this gives each variant its own. */
	for (uint64_t i = current.row % 1024; i; i--)
		simulator_uniform();

	uint64_t random = hash_mix(current.row, simulator.config.seed);
	double slowdown = current.kernel->slow ? 1.4 * pow(6, kernel_uniform(&random)) : 1;

	current.timing = (struct variant_timing){ 1e-5 * slowdown, 1e-5, slowdown };
	return instant ? (struct variant *)&current : __real_variant_new(family, number, cpu);
}

WRAPPED(void, variant_free, struct variant *variant);
void __wrap_variant_free(struct variant *variant)
{
	if (!instant)
		__real_variant_free(variant);
}

WRAPPED(const struct kernel_params *, variant_params, const struct variant *variant);
const struct kernel_params *__wrap_variant_params(const struct variant *variant)
{
	return instant ? &current.params : __real_variant_params(variant);
}

WRAPPED(struct variant_timing, variant_time, struct variant *variant, double seconds);
struct variant_timing __wrap_variant_time(struct variant *variant, double seconds)
{
	double invented = current.timing.slowdown;

	if (!instant)
		current.timing = __real_variant_time(variant, seconds);
	if (simulator.config.instant)
		current.timing.slowdown = invented;
	return current.timing;
}

static void log_activity(const struct activity *activity)
{
	static uint64_t logged_row;

	if (logged_row == activity->row)
		return;
	logged_row = activity->row;

	uint64_t n = __atomic_fetch_add(&shared_log->n, 1, __ATOMIC_RELAXED);

	shared_log->entries[n % LOG_ENTRIES] =
		(struct entry){ getpid(), clock_seconds(), *activity };
}

static void use_known(const struct kernel_operation *known, uint64_t n, double *operations)
{
	for (; known && known->name; known++)
		for (unsigned i = 0; i < OPERATIONS; i++)
			if (!strcmp(known->name, operation_names[i]))
				operations[i] = known->count * (double)n;
}

WRAPPED(void, variant_run, struct variant *variant, enum role role, uint64_t n);
void __wrap_variant_run(struct variant *variant, enum role role, uint64_t n)
{
	bool slow = role == ROLE_FAULT;
	double seconds =
		(double)n * (slow ? current.timing.slow_seconds : current.timing.fast_seconds);
	double operations[OPERATIONS];
	struct activity activity = {
		.causes = slow ? current.causes : 0,
		.cost = slow ? fmax(1 - 1 / current.timing.slowdown, 0) : 0,
		.code = current.code,
		.row = hash_mix(current.row, slow),
		.guilty = (uintptr_t)current.kernel->guilty,
	};

	log_activity(&activity);
	if (instant)
		invented_seconds += seconds;
	else
		__real_variant_run(variant, role, n);
	activity_operations(&activity, seconds, operations);
	use_known(slow ? NULL : current.kernel->known, n, operations);
	driver_count(&activity, operations);
}

static struct code_address locate(pid_t pid, uint64_t address)
{
	if (!symbols)
		symbols = symbols_new();
	return space_locate_code(symbols_space(symbols, pid), address);
}

uint64_t workload_datum(pid_t pid, uint64_t address)
{
	struct code_address code = locate(pid, address);

	if (!simulator.config.datum || code.module == NO_MODULE ||
	    symbols_is_system(symbols, code.module))
		return 0;
	return address - code.offset + simulator.config.datum;
}

static const char *function_at(pid_t pid, uint64_t address, bool *system)
{
	size_t n;
	struct code_address code = locate(pid, address);
	const struct frame *frames = symbols_frames(symbols, code, false, &n);

	/* Of a kernel's process, this one lacks only the libraries that the kernel has loaded. */
	*system = code.module == NO_MODULE || symbols_is_system(symbols, code.module);
	return frames[n - 1].function ? frames[n - 1].function : "";
}

/* A kernel is this program's own code, at the same addresses in the child. */
static struct activity spare_the_innocent(struct activity activity, uint64_t address)
{
	bool system;

	if (!activity.guilty || (int64_t)address < 0) /* the upper half is the kernel's */
		return activity;

	const char *guilty = function_at(getpid(), activity.guilty, &system);

	if (strcmp(guilty, function_at(getpid(), address, &system)) != 0 && !system) {
		activity.causes = 0;
		activity.cost = 0;
	}
	return activity;
}

/* Whether the pattern names the function at that address or one that is inlined there. */
static bool names_code(const char *pattern, pid_t pid, uint64_t address)
{
	size_t n;
	struct code_address code = locate(pid, address);
	const struct frame *frames = symbols_frames(symbols, code, false, &n);

	if (!strcmp(pattern, "SYSTEM"))
		return symbols_is_system(symbols, code.module);
	for (size_t i = 0; i < n; i++)
		if (frames[i].function && !fnmatch(pattern, frames[i].function, FNM_EXTMATCH))
			return true;
	return false;
}

static struct activity in_program(pid_t pid, uint64_t address)
{
	g_auto(GStrv) words =
		g_strsplit_set(simulator.config.faults ? simulator.config.faults : "", "=:,", -1);
	bool system;
	const char *function = function_at(pid, address, &system);
	struct activity activity = { .code = hash_text(0, function),
				     .row = hash_text(1, function) };

	for (char **word = words; word[0] && word[1] && word[2]; word += 3)
		if (names_code(word[0], pid, address)) {
			activity.causes |= cause_named(word[1]);
			activity.cost = g_ascii_strtod(word[2], NULL);
		}
	return activity;
}

struct activity workload_at(pid_t pid, uint64_t address, double time)
{
	uint64_t n = __atomic_load_n(&shared_log->n, __ATOMIC_RELAXED);

	for (uint64_t back = 1; back <= MIN(n, LOG_ENTRIES); back++) {
		const struct entry *entry = &shared_log->entries[(n - back) % LOG_ENTRIES];

		if (entry->pid == pid && entry->time <= time)
			return spare_the_innocent(entry->activity, address);
	}
	return in_program(pid, address);
}
