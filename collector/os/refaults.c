#include "collector/os/refaults.h"

#include <stdio.h>
#include <unistd.h>

#include "base/map.h"
#include "collector/capture/procfs.h"

struct site_faults {
	size_t site;
	double faults;
};

struct refaults {
	unsigned references;
	bool awaits_start;
	uint64_t start, old_peak, peak; /* resident KiB; the old peak is from before the capture */
	double faults;
	ARRAY(struct site_faults) sites;
	struct map by_site;
};

struct refaults *refaults_new(bool predates)
{
	struct refaults *refaults = g_new0(struct refaults, 1);

	refaults->awaits_start = predates;
	return refaults_share(refaults);
}

struct refaults *refaults_share(struct refaults *refaults)
{
	refaults->references++;
	return refaults;
}

void refaults_see_size(struct refaults *refaults, const char *status)
{
	uint64_t now = procfs_field(status, "VmRSS", 10), peak = procfs_field(status, "VmHWM", 10);

	if (refaults->awaits_start) {
		refaults->awaits_start = false;
		refaults->start = now;
		refaults->old_peak = peak;
	}
	refaults->peak = MAX(refaults->peak, peak > refaults->old_peak ? peak : now);
}

void refaults_add(struct refaults *refaults, size_t site, double faults)
{
	size_t index = map_get(&refaults->by_site, site);

	if (index == NONE) {
		index = refaults->sites.n;
		ARRAY_ADD(refaults->sites)->site = site;
		map_put(&refaults->by_site, site, index);
	}
	refaults->sites.at[index].faults += faults;
	refaults->faults += faults;
}

static void add_counts(const struct refaults *refaults, const struct os_counts *counts)
{
	double growth = (double)(refaults->peak - refaults->start) * 1024 / getpagesize();
	char detail[96];

	/* A new page that is read and then written faults twice. */
	double repeated = 1 - 2 * growth / refaults->faults;

	if (!(repeated > 0))
		return;
	snprintf(detail, sizeof(detail), "%.0f page faults while the process grew by %.0f pages",
		 refaults->faults, growth);
	ARRAY_EACH(site, refaults->sites) {
		const struct tally_clue clue = { .weight = site->faults, .detail = detail };

		os_count(counts, site->site, OS_REFAULTS, site->faults * repeated);
		tally_add_clue(counts->tally, site->site, counts->index[OS_REFAULTS], &clue);
		tally_add_clue(counts->tally, site->site, counts->index[OS_MINOR_FAULTS], &clue);
	}
}

void refaults_release(struct refaults *refaults, const struct os_counts *counts)
{
	if (!refaults || --refaults->references)
		return;
	if (counts)
		add_counts(refaults, counts);
	ARRAY_FREE(refaults->sites);
	map_clear(&refaults->by_site);
	g_free(refaults);
}
