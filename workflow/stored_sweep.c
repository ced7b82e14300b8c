#include "workflow/stored_sweep.h"

#include <errno.h>

#include "base/error.h"
#include "collector/host.h"
#include "db/store.h"
#include "workflow/home.h"

static int offer_other_cpus(struct store *store)
{
	g_autoptr(GString) message = g_string_new(error_text());
	g_autofree struct stored_cpu *cpus = NULL;
	size_t n = 0, offered = 0;
	int err = store_cpus(store, &cpus, &n);

	if (err)
		return err;
	for (size_t i = 0; i < n; i++)
		if (cpus[i].counted || cpus[i].recorded)
			g_string_append_printf(message, "%s%s",
					       offered++ ? ", " : ", or give --cpu ",
					       cpus[i].cpu.id);
	return error_set(-ENOENT, "%s", message->str);
}

int stored_sweep_read(const char *cpu_id, struct sweep **out)
{
	g_autofree char *path = home_path(HOME_DATABASE);
	struct store *store = NULL;
	struct cpu host;
	int err = store_open(&store, path, STORE_READ);

	if (err)
		return err;
	host_cpu(&host);
	err = store_read(store, cpu_id ? cpu_id : host.id, out);
	if (err == -ENOENT)
		err = offer_other_cpus(store);
	store_close(store);
	return err;
}
