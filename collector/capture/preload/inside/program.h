/* What kind of program a file is, as far as the sampler cares. */
#pragma once

#include "collector/capture/preload/channel.h"

struct program {
	enum {
		PROGRAM_NONE, /* the exec will fail, or the kernel knows more than we do */
		PROGRAM_DYNAMIC,
		PROGRAM_STATIC,
		PROGRAM_UNSAMPLED,
	} kind;
	enum unsampled_reason reason;
	char sanitizer[64]; /* a library that insists on being loaded first, or "" */
};

/* Follows `#!` lines to the program that will run. */
void program_inspect(struct program *program, const char *path, const struct channel *channel);
