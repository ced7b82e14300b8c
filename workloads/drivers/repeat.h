/* Macros for templates that need much code. */
#pragma once

/* F of ten or a hundred numbers that begin with the digits n. */
#define TEN(F, n) F(n##0) F(n##1) F(n##2) F(n##3) F(n##4) F(n##5) F(n##6) F(n##7) F(n##8) F(n##9)
#define FIFTY(F, n, a, b, c, d, e) TEN(F, n##a) TEN(F, n##b) TEN(F, n##c) TEN(F, n##d) TEN(F, n##e)
#define HUNDRED(F, n) FIFTY(F, n, 0, 1, 2, 3, 4) FIFTY(F, n, 5, 6, 7, 8, 9)

/* About 33 bytes of x86-64 arithmetic on three 32-bit variables, `times` over. The assembler
   repeats it far more quickly than a compiler would. */
#define ARITHMETIC(times, x, y, z)                                                                 \
	__asm__ volatile(".rept " #times "; movabs $0x123456789ab, %%r10; add %%r10d, %0;"         \
			 "movabs $0xba987654321, %%r11; xor %%r11d, %1;"                           \
			 "lea 77777(%%r10, %q2), %2; .endr"                                        \
			 : "+r"(x), "+r"(y), "+r"(z)                                               \
			 :                                                                         \
			 : "r10", "r11")
