#include "collector/capture/preload/bootstrap.h"

__asm__(".pushsection .rodata\n"
	".globl bootstrap_code, bootstrap_code_end\n"
	".balign 4\n"
	"bootstrap_code:\n"
	/* openat(AT_FDCWD, x1, O_RDWR) */
	"	mov x0, -100; mov x2, 2; mov x8, 56; svc 0\n"
	"	tbnz x0, 63, 2f\n"
	/* mmap(NULL, x19, PROT_READ | PROT_EXEC, MAP_PRIVATE, fd, 0) */
	"	mov x4, x0; mov x0, 0; mov x1, x19; mov x2, 5; mov x3, 2; mov x5, 0\n"
	"	mov x8, 222; svc 0\n"
	"	tbnz x0, 63, 1f\n"
	/* static_start(fd, x21, x22), which returns to the entry */
	"	add x16, x0, x20; mov x0, x4; mov x1, x21; mov x2, x22; br x16\n"
	/* close(fd) */
	"1:	mov x0, x4; mov x8, 57; svc 0\n"
	"2:	mov x0, 0; ret\n"
	"bootstrap_code_end:\n"
	".popsection");

void bootstrap_prepare(struct user_regs_struct *registers,
		       const struct bootstrap_arguments *arguments)
{
	/* By number, so that any host's headers can parse this file. */
	unsigned long long *x = (unsigned long long *)registers;
	enum {
		LINK = 30,
		PC = 32
	};

	x[LINK] = x[PC];
	x[PC] = arguments->code;
	x[1] = arguments->path;
	x[19] = arguments->image_size;
	x[20] = arguments->static_entry;
	x[21] = arguments->options;
	x[22] = arguments->scribbled_page;
}
