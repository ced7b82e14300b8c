/* Macros for templates that need much code. */
#pragma once

/* F of ten or a hundred numbers that begin with the digits n. */
#define TEN(F, n) F(n##0) F(n##1) F(n##2) F(n##3) F(n##4) F(n##5) F(n##6) F(n##7) F(n##8) F(n##9)
#define FIFTY(F, n, a, b, c, d, e) TEN(F, n##a) TEN(F, n##b) TEN(F, n##c) TEN(F, n##d) TEN(F, n##e)
#define HUNDRED(F, n) FIFTY(F, n, 0, 1, 2, 3, 4) FIFTY(F, n, 5, 6, 7, 8, 9)

/* About 16 bytes of x86-64 arithmetic on three 32-bit variables, `times` over. The assembler
   repeats it far more quickly than a compiler would. */
#define ARITHMETIC(times, x, y, z)                                                                 \
	__asm__ volatile(".rept " #times "; add $77777, %0; xor $99999, %1;"                       \
			 "lea 5(%q2, %q1), %2; .endr"                                              \
			 : "+r"(x), "+r"(y), "+r"(z))
