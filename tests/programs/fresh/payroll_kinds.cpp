/* Sums the pay of staff of four kinds through a virtual call, in the order they were hired. The
 * fix groups them by kind once.
 *
 * fault: indirect-branch in weekly_payroll or pay
 * build: g++ -O2
 * twin-size: 5600
 */
#include "../workload.h"
#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

struct Employee {
	int kind = 0, hours = 0;
	virtual ~Employee() = default;
	virtual long pay(long rate) const = 0;
};

struct Hourly : Employee {
	long pay(long rate) const override
	{
		return hours * rate;
	}
};

struct Salaried : Employee {
	long pay(long rate) const override
	{
		return 40 * rate + 120;
	}
};

struct Shift : Employee {
	long pay(long rate) const override
	{
		return hours * (rate + 4) + 30;
	}
};

struct Trainee : Employee {
	long pay(long rate) const override
	{
		return hours * rate >> 1;
	}
};

using Staff = std::vector<std::unique_ptr<Employee>>;

static std::unique_ptr<Employee> hire(int kind)
{
	switch (kind) {
	case 0:
		return std::make_unique<Hourly>();
	case 1:
		return std::make_unique<Salaried>();
	case 2:
		return std::make_unique<Shift>();
	default:
		return std::make_unique<Trainee>();
	}
}

SEPARATE static long weekly_payroll(const Staff &staff, long rate)
{
	long sum = 0;

	for (const auto &person : staff)
		sum += person->pay(rate); /* guilty */
	return sum;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 2400);
	uint64_t seed = 626, total = 0;

	std::vector<std::pair<int, int>> forms(30000);
	Staff staff;
	for (auto &form : forms) {
		form.first = random_below(&seed, 4);
		form.second = random_below(&seed, 50);
	}
#ifdef FIXED
	std::sort(forms.begin(), forms.end());
#endif
	for (auto [kind, hours] : forms) {
		staff.push_back(hire(kind));
		staff.back()->hours = hours;
	}
	for (long pass = 0; pass < passes; pass++)
		total += weekly_payroll(staff, 15 + pass % 9);
	printf("%llu\n", (unsigned long long)total);
}
