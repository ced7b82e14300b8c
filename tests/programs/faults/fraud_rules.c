/* Runs 2,048 generated rules on one payment after another, which needs more code than the
 * caches hold. The fix runs each rule on a batch of payments.
 *
 * fault: code-footprint in rule_* or screen
 * build: gcc -O1
 * twin-size: 700
 */
#include "../workload.h"

enum {
	BATCH = 64
};

struct payment {
	uint64_t account, merchant, amount, place;
};

#define KEY(n, k) ((0x##n##U * 64UL + (k)) * 0x9e3779b97f4a7c15U)
#define TERM(field, n, k) ((p->field ^ KEY(n, k)) & KEY(n, (k) + 32))
#define TERMS(n, k)                                                                                \
	(TERM(account, n, k) + TERM(merchant, n, (k) + 1) + TERM(amount, n, (k) + 2) +             \
	 TERM(place, n, (k) + 3))
#define DEFINE(n)                                                                                  \
	SEPARATE static uint64_t rule_##n(const struct payment *p, const struct payment *end)      \
	{                                                                                          \
		uint64_t risk = 0;                                                                 \
		for (; p < end; p++)                                                               \
			risk += TERMS(n, 0) ^ TERMS(n, 4) ^ TERMS(n, 8);                           \
		return risk;                                                                       \
	}
#define APPLY(n) risk += rule_##n(first, end);
#define EIGHT(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7)
#define SIXTY_FOUR(X, n)                                                                           \
	EIGHT(X, n##0)                                                                             \
	EIGHT(X, n##1)                                                                             \
	EIGHT(X, n##2) EIGHT(X, n##3) EIGHT(X, n##4) EIGHT(X, n##5) EIGHT(X, n##6) EIGHT(X, n##7)
#define GROUP(X, n) SIXTY_FOUR(X, n##0) SIXTY_FOUR(X, n##1) SIXTY_FOUR(X, n##2) SIXTY_FOUR(X, n##3)
#ifdef CPPCHECK /* which takes minutes over so many copies of one rule */
#define RULES(X) EIGHT(X, 1)
#else
#define RULES(X)                                                                                   \
	GROUP(X, 1)                                                                                \
	GROUP(X, 2) GROUP(X, 3) GROUP(X, 4) GROUP(X, 5) GROUP(X, 6) GROUP(X, 7) GROUP(X, 8)
#endif

RULES(DEFINE) /* guilty */

SEPARATE static uint64_t screen(const struct payment *first, const struct payment *end)
{
	uint64_t risk = 0;

	RULES(APPLY) /* guilty */
	return risk;
}

int main(int argc, char **argv)
{
	long batches = size_argument(argc, argv, 330);
	struct payment payments[BATCH];
	uint64_t total = 0;

	for (long batch = 0; batch < batches; batch++) {
		random_text((char *)payments, sizeof(payments), batch);
#ifdef FIXED
		total += screen(payments, payments + BATCH);
#else
		for (int i = 0; i < BATCH; i++)
			total += screen(payments + i, payments + i + 1);
#endif
	}
	printf("%lu\n", total);
	return 0;
}
