/* What stands between this user and each way of measuring. Nothing here changes a setting. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "profile/check.h"
#include "profile/recording.h"

#define SETTING_ABSENT (-100)

struct host_facts {
	/* What trying gave: 0 or a negative errno. */
	int user_sampling_error, kernel_sampling_error, hardware_error, tracing_error;
	/* Kernel settings, or SETTING_ABSENT. */
	int paranoid, nmi_watchdog, ptrace_scope;
	bool seccomp, root, virtual_machine, tracepoints;
	const char *pmu; /* the core PMU's name, or NULL */
	uint64_t descriptor_limit;
	unsigned cpus;
};

/* Trials run in children, since a seccomp filter may kill for them. */
void host_facts_gather(struct host_facts *facts);

/* The best level that the user is permitted. A run may still have to step down from it. */
enum access host_facts_access(const struct host_facts *facts);

/* Appends one check per subject. */
void diagnose(const struct host_facts *facts, struct check_list *checks);

/* Appends what the recording of a busy program shows: its level, and then each of its notes. */
void diagnose_run(const struct host_facts *facts, const struct recording *recording,
		  struct check_list *checks);
