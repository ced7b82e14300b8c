/* The file that holds the sampler and its channel. It is in memory only. A companion keeps it open,
 * and so gives it a path that lasts for as long as a loader may need it, even if advise is killed.
 */
#pragma once

#include "collector/capture/companion.h"
#include "collector/capture/preload/channel.h"

struct host {
	struct channel *channel;
	char path[sizeof(((struct channel *)0)->path)]; /* our own copy, which is safe to trust */
	uint64_t image_size, static_entry;
	struct companion keeper;
};

/* Returns 0 or a negative errno. Either way the caller calls host_close(). */
int host_open(struct host *host);

/* Tells every sampler to retire. */
void host_close(struct host *host);
