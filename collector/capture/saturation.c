#include "collector/capture/saturation.h"

#include <math.h>
#include <sched.h>

#define FIRST_STRETCH 0.008
#define STRETCH_SECONDS 0.03
#define SHARE_OF_AGE 0.1
/* Less than this much of one CPU is left, or of all of them where samples give only an estimate. */
#define IDLE_CPUS 0.3
#define IDLE_SHARE 0.05
/* A move costs as much as a look, and those get rarer with age. */
#define STAY_SHARE_OF_AGE 0.25
#define SHORTEST_STAY 0.02
#define LONGEST_STAY 1.0

void saturation_update(struct saturation *saturation, double used, double now)
{
	/* Later samples are sparser, so it takes longer to tell. */
	double age = now - saturation->began;
	double stretch =
		fmin(fmin(FIRST_STRETCH + age / 3, STRETCH_SECONDS + SHARE_OF_AGE * age), 1);
	cpu_set_t allowed;

	if (saturation->since <= 0)
		saturation->began = now;
	else if (now < saturation->since + stretch)
		return;
	if (!saturation->cpus && !sched_getaffinity(0, sizeof(allowed), &allowed))
		saturation->cpus = (unsigned)CPU_COUNT(&allowed);

	double busy = (used - saturation->used) / (now - saturation->since);

	saturation->saturated = saturation->since > 0 && saturation->cpus &&
				busy > saturation->cpus * (1 - IDLE_SHARE) - IDLE_CPUS;
	saturation->since = now;
	saturation->used = used;
}

void saturation_move_on(struct saturation *saturation, double now)
{
	cpu_set_t allowed, next;
	int cpu = sched_getcpu();
	double stay =
		fmin(SHORTEST_STAY + STAY_SHARE_OF_AGE * (now - saturation->began), LONGEST_STAY);

	if (now < saturation->moved + stay || saturation->cpus < 2 || cpu < 0 ||
	    sched_getaffinity(0, sizeof(allowed), &allowed))
		return;
	saturation->moved = now;
	do
		cpu = (cpu + 1) % CPU_SETSIZE;
	while (!CPU_ISSET(cpu, &allowed));
	CPU_ZERO(&next);
	CPU_SET(cpu, &next);
	if (!sched_setaffinity(0, sizeof(next), &next))
		sched_setaffinity(0, sizeof(allowed), &allowed);
}
