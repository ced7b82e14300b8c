/* kernel_times [PATHOLOGY|healthy [FAMILY]]: each family's slowdown over its first variants. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "collector/host.h"
#include "collector/workload/variant.h"

static void print_family(const struct catalogue_family *family, const struct cpu *cpu)
{
	double setup = 0, unit = 0;

	printf("%-18s %-24s", family->pathology_name, family->name);
	for (unsigned number = 0; number < 5; number++) {
		double start = clock_seconds();
		struct variant *variant = variant_new(family, number, cpu);

		setup = fmax(setup, clock_seconds() - start);
		if (!variant)
			continue;

		struct variant_timing timing = variant_time(variant, 0.02);
		const struct kernel_build *build = variant_build(family, number);

		unit = fmax(unit, timing.slow_seconds);
		if (build->family->slow)
			printf(" %5.1fx %s+%u", timing.slowdown, build->flavour,
			       variant_params(variant)->filler);
		variant_free(variant);
	}
	printf(" | at most: set-up %.0f ms, unit %.1f us\n", setup * 1e3, unit * 1e6);
	fflush(stdout);
}

int main(int argc, char **argv)
{
	size_t n;
	const struct catalogue_family *families = catalogue_families(&n);
	struct cpu cpu;

	host_cpu(&cpu);
	for (size_t i = 0; i < n; i++) {
		const char *name =
			families[i].pathology->name ? families[i].pathology_name : "healthy";

		if ((argc < 2 || !strcmp(argv[1], name)) &&
		    (argc < 3 || !strcmp(argv[2], families[i].name)))
			print_family(&families[i], &cpu);
	}
	return 0;
}
