/* Advice on recordings, merged if there are several. */
#pragma once

#include "profile/part.h"
#include "workflow/judging.h"

struct review_request {
	char *const *paths;	 /* one or more, then NULL */
	const char *output_path; /* refused if it is a part of the program; or NULL */
	struct part part;  /* of each; of several recordings, those that lack it are left out */
	bool profile_only; /* the result is to have all the recordings, and no advice */
	struct judging_request judging;
};

/* Returns 0 or a negative errno. The caller clears *result either way. */
int review_recordings(const struct review_request *request, const struct listener *listener,
		      struct judged *result);
