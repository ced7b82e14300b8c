#include "kernels/support/sprawl.h"

/* The assembler repeats the blocks: as C they would take minutes to compile. `block` counts them.
 */
/* clang-format off */
#ifdef __x86_64__
#define INTEGER "lea block * 8 + 1000(%rdi), %rax; xor $block + 999, %rax; mov 8(%rsi), %rcx\n" \
		"lea 77(%rdi,%rcx,4), %rdx; shr $3, %rcx; add %rcx, %rax; mov %rax, 64(%rsi)\n"
#define FLOAT	"movupd (%rsi), %xmm0; movupd 16(%rsi), %xmm1; mulpd %xmm1, %xmm0\n" \
		"addpd %xmm0, %xmm1; movupd %xmm1, 64(%rsi)\n"
#define COUNT	"dec %rdi; jz 9f\n"
#define SKIP	"test %rsi, %rsi; jnz 1f\n"
#define JUMP	"jmp "
#define CALL	"call "
#define ENTER	""
#define LEAVE	"ret\n"
#else
#define INTEGER "add x2, x0, #(block & 4095); eor x2, x2, #255; ldr x3, [x1, #8]\n" \
		"add x4, x0, x3, lsl #2; lsr x3, x3, #3; add x2, x2, x3; str x2, [x1, #64]\n"
#define FLOAT	"ldr q0, [x1]; ldr q1, [x1, #16]; fmul v0.2d, v0.2d, v1.2d\n" \
		"fadd v1.2d, v1.2d, v0.2d; str q1, [x1, #64]\n"
#define COUNT	"subs x0, x0, #1; b.ne 8f; ret x9; 8:\n" /* 9f is out of reach */
#define SKIP	"cbnz x1, 1f\n"
#define JUMP	"b "
#define CALL	"bl "
#define ENTER	"mov x9, x30; .cfi_register x30, x9\n"
#define LEAVE	"ret x9\n"
#endif

#define TEXT(number) #number
#define REPEAT_TIMES(n, body) ".set block, 0\n.rept " TEXT(n) "\n" body ".set block, block + 1\n.endr\n"
#define REPEAT(body) REPEAT_TIMES(SPRAWL_BLOCKS, body)
#define FUNCTION(name, body) \
	__asm__(".pushsection .text\n.balign 128\n.globl " name "\n.type " name ", %function\n" \
		name ": .cfi_startproc\n" body ".cfi_endproc\n.size " name ", . - " name "\n.popsection\n")
#define ROUTINE(name, body) FUNCTION(name, ENTER body "9: " LEAVE)

#define COLD_PATH SKIP INTEGER "1:\n"

ROUTINE("sprawl_integer", REPEAT(INTEGER INTEGER COUNT));
ROUTINE("sprawl_float", REPEAT(FLOAT FLOAT COUNT));
ROUTINE("sprawl_checks", REPEAT(COLD_PATH INTEGER COLD_PATH COUNT COLD_PATH));

/* Blocks of 128 bytes. A linear congruence of full period gives each its successor. */
#define RULE(n) INTEGER COLD_PATH COUNT JUMP "2b + ((block * 1237 + 1) & (" TEXT(n) " - 1)) * 128\n"
ROUTINE("sprawl_rules", ".balign 128\n2:\n" REPEAT(RULE(SPRAWL_BLOCKS) ".balign 128\n"));

FUNCTION("sprawl_stage_bodies", ".Lstages:\n" REPEAT(INTEGER COLD_PATH "ret\n.balign 128\n"));
ROUTINE("sprawl_stages", REPEAT(CALL ".Lstages + block * 128\n" COUNT));
/* clang-format on */
