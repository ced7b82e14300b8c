/* The code that maps the sampler into a static program, and the registers that it expects. If it
 * fails, it goes straight to the program's entry. */
#pragma once

#include <stdint.h>
#include <sys/user.h>

struct bootstrap_arguments {
	uint64_t code, path; /* where those two were written */
	uint64_t image_size, static_entry;
	uint64_t options, scribbled_page; /* for static_start() */
};

extern const char bootstrap_code[] __attribute__((visibility("hidden")));
extern const char bootstrap_code_end[] __attribute__((visibility("hidden")));

/* `registers` are those of a thread that has just run exec. */
void bootstrap_prepare(struct user_regs_struct *registers,
		       const struct bootstrap_arguments *arguments);
