#include "collector/capture/timer/timer_sampler.h"

#include <errno.h>

#include "base/error.h"

int timer_sampler_new(struct sampler **out, const struct sampler_target *target)
{
	(void)out;
	return error_set(-ENOSYS, "process %d cannot be sampled", target->pid);
}
