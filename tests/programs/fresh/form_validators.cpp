/* Runs each form through 3,000 generated checks before it takes the next. The fix runs each check
 * on all forms.
 *
 * fault: code-footprint in validate_all or check_field
 * build: g++ -O2
 * twin-size: 190
 */
#include "../workload.h"
#include <array>
#include <utility>
#include <vector>

template <uint32_t N> SEPARATE static uint32_t check_field(const uint32_t *form)
{
	uint32_t a = form[N % 16] ^ N * 2654435761U, b = form[N / 16 % 16] + N * 40503U;
	uint32_t c = (a >> (N % 13 + 1)) * (N * 7919U | 1), d = (b << (N % 7 + 1)) ^ N * 15485863U;
	return ((c + N * 104729U) ^ (d >> 3)) +
	       ((a & N * 611953U) | (b & N * 32452843U)); /* guilty */
}

template <size_t... N>
SEPARATE static uint32_t validate_all(std::index_sequence<N...>,
				      const std::vector<std::array<uint32_t, 16>> &forms)
{
	uint32_t score = 0;
#ifdef FIXED
	for (auto check : { check_field<N>... })
		for (const auto &form : forms)
			score += check(form.data());
#else
	for (const auto &form : forms)
		((score += check_field<N>(form.data())), ...); /* guilty */
#endif
	return score;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 140);
	uint64_t seed = 533, total = 0;

	std::make_index_sequence<3000> checks;
	std::vector<std::array<uint32_t, 16>> forms(200);
	for (auto &form : forms)
		for (auto &field : form)
			field = random_below(&seed, 100000);
	for (long pass = 0; pass < passes; pass++) {
		forms[pass % 200][0]++;
		total += validate_all(checks, forms);
	}
	printf("%llu\n", (unsigned long long)total);
}
