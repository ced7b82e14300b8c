/* What stands between this user and each way of measuring. Nothing here changes a setting. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"

#define SETTING_ABSENT (-100)

struct host_facts {
	/* What trying gave: 0 or a negative errno. */
	int user_sampling, kernel_sampling, hardware, tracing;
	/* Kernel settings, or SETTING_ABSENT. */
	int paranoid, nmi_watchdog, ptrace_scope;
	bool seccomp, root, virtual_machine, tracepoints;
	const char *pmu; /* the core PMU's name, or NULL */
	uint64_t descriptor_limit;
	unsigned cpus;
};

enum verdict {
	VERDICT_OK,
	VERDICT_LIMITED,
	VERDICT_BLOCKED,
};

struct check {
	const char *name;
	enum verdict verdict;
	const char *cause; /* a fixed word for scripts; NULL if all is well */
	char *finding;
	const char *fix; /* or NULL */
};

struct check_list {
	ARRAY_FIELDS(struct check);
};

/* Trials run in children, since a seccomp filter may kill for them. */
void host_facts_gather(struct host_facts *facts);

/* Appends one check per subject. */
void diagnose(const struct host_facts *facts, struct check_list *checks);

void check_add(struct check_list *checks, struct check check, const char *finding, ...)
	__attribute__((format(printf, 3, 4)));
void check_list_clear(struct check_list *checks);
