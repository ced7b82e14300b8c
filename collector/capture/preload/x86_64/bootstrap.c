#include "collector/capture/preload/bootstrap.h"

__asm__(".pushsection .rodata\n"
	".globl bootstrap_code, bootstrap_code_end\n"
	"bootstrap_code:\n"
	/* openat(AT_FDCWD, rsi, O_RDWR) */
	"	mov $-100, %rdi; mov $2, %edx; mov $257, %eax; syscall\n"
	"	test %eax, %eax; js 2f\n"
	/* mmap(NULL, r12, PROT_READ | PROT_EXEC, MAP_PRIVATE, fd, 0) */
	"	mov %eax, %r8d; xor %edi, %edi; mov %r12, %rsi; mov $5, %edx; mov $2, %r10d\n"
	"	xor %r9d, %r9d; mov $9, %eax; syscall\n"
	"	mov %r8d, %edi\n"
	"	test %rax, %rax; js 1f\n"
	/* static_start(fd, r14, r15), which returns to the entry */
	"	add %r13, %rax; mov %r14, %rsi; mov %r15, %rdx; push %rbx; jmp *%rax\n"
	/* close(fd) */
	"1:	mov $3, %eax; syscall\n"
	"2:	xor %edx, %edx; jmp *%rbx\n"
	"bootstrap_code_end:\n"
	".popsection");

void bootstrap_prepare(struct user_regs_struct *registers,
		       const struct bootstrap_arguments *arguments)
{
	registers->rbx = registers->rip;
	registers->rip = arguments->code;
	registers->rsi = arguments->path;
	registers->r12 = arguments->image_size;
	registers->r13 = arguments->static_entry;
	registers->r14 = arguments->options;
	registers->r15 = arguments->scribbled_page;
}
