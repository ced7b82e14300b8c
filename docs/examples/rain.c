/* Sums up twenty years of hourly readings from rain gauges, and logs the storms in storms.log.
 * It is slow in three ways, which docs/tutorial.md finds and fixes. */
#include <stdint.h>
#include <stdio.h>

enum {
	YEARS = 20,
	HOURS = 8760,
	GAUGES = 4000,
	IN_TOWN = 600, /* the first so many gauges */
	DRIZZLE = 128, /* a reading below this is dry */
	STORM = 254,
};

static uint8_t rain[HOURS][GAUGES];
static uint32_t total[GAUGES];
static uint8_t wet[HOURS * IN_TOWN];

/* Stands in for reading a file. */
__attribute__((noinline)) static void load_year(uint32_t year)
{
	for (uint32_t hour = 0; hour < HOURS; hour++)
		for (uint32_t gauge = 0; gauge < GAUGES; gauge++) {
			uint32_t noise = ((year * HOURS + hour) * GAUGES + gauge) * 0x9e3779b1U;

			rain[hour][gauge] = (noise ^ noise >> 15) * 0x85ebca6bU >> 24;
		}
}

__attribute__((noinline)) static void add_totals(void)
{
	for (int gauge = 0; gauge < GAUGES; gauge++)
		for (int hour = 0; hour < HOURS; hour++)
			total[gauge] += rain[hour][gauge];
}

/* Copies the town's readings that are not dry to `wet`, and returns their number. */
__attribute__((noinline)) static size_t keep_wet(void)
{
	size_t n = 0;

	for (int hour = 0; hour < HOURS; hour++)
		for (int gauge = 0; gauge < IN_TOWN; gauge++) {
			if (rain[hour][gauge] >= DRIZZLE)
				wet[n++] = rain[hour][gauge];
		}
	return n;
}

__attribute__((noinline)) static void log_storms(FILE *file, size_t n)
{
	for (size_t i = 0; i < n; i++)
		if (wet[i] >= STORM) {
			fwrite(&i, sizeof(i), 1, file);
			fflush(file);
		}
}

int main(void)
{
	FILE *file = fopen("storms.log", "w");
	int wettest = 0;

	if (!file) {
		perror("storms.log");
		return 1;
	}
	for (int year = 0; year < YEARS; year++) {
		load_year(year);
		add_totals();
		log_storms(file, keep_wet());
	}
	for (int gauge = 0; gauge < GAUGES; gauge++)
		if (total[gauge] > total[wettest])
			wettest = gauge;
	printf("gauge %d is the wettest; %ld bytes of storms\n", wettest, ftell(file));
	return fclose(file) != 0;
}
