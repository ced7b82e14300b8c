/* What `advise doctor` found out about one subject. */
#pragma once

#include "base/array.h"

enum check_status {
	CHECK_OK,
	CHECK_LIMITED,
	CHECK_BLOCKED,
};

struct check {
	const char *name;
	enum check_status status;
	const char *cause; /* a fixed word for scripts; NULL if all is well */
	char *finding;
	const char *fix; /* or NULL */
};

struct check_list {
	ARRAY_FIELDS(struct check);
};

void check_add(struct check_list *checks, struct check check, const char *finding, ...)
	__attribute__((format(printf, 3, 4)));
void check_list_clear(struct check_list *checks);
