/* The workflows that measure a program. Each returns 0 or a negative errno, and either way sets
 * *exit_status to the program's: 126 or 127 if it could not be started, and -1 if it was not, has
 * not ended or was only watched. */
#pragma once

#include "workflow/measuring.h"

struct run_request {
	struct measuring_request measuring;
	struct judging_request judging;
};

/* Measures and judges. The caller clears *result whatever it returns. */
int run_and_judge(const struct run_request *request, const struct listener *listener,
		  struct judged *result, int *exit_status);

/* Measures, and saves the recording at `path`. */
int run_and_save(const struct run_request *request, const struct listener *listener,
		 const char *path, int *exit_status);
