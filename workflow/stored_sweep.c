#include "workflow/stored_sweep.h"

#include <errno.h>
#include <string.h>

#include "base/error.h"
#include "collector/host.h"
#include "workflow/home.h"

int stored_sweep_load(struct store *store, const char *cpu_id, bool measures,
		      struct current_sweep *current)
{
	struct archive archive = { 0 };
	const struct sweep_sink sink = archive_sink(&archive);
	int err = store_cpu(store, cpu_id, &archive.sweep.cpu);

	if (!err)
		err = store_copy(store, cpu_id, &sink);
	current_sweep_clear(current);
	current->accepts_first_release = !measures;
	current_sweep_take(current, &archive);
	return err;
}

int stored_sweep_check(const struct current_sweep *current, const char *cpu_id,
		       const struct listener *listener)
{
	g_autofree char *gaps = current_sweep_gaps(current), *path = home_path(HOME_DATABASE);

	if (!current->sweep.rows.n && gaps)
		return error_set(-ENOENT, "%s, and nothing else is left; run `advise collect`",
				 gaps);
	if (!current->sweep.rows.n)
		return error_set(-ENOENT, "there is no sweep of %s in %s yet; run `advise collect`",
				 cpu_id, path);
	if (current->is_of_first_release)
		listener_warn(
			listener,
			"the sweep of %s is outdated: it was made with the other kernels of version 0.1.0; `advise collect` on that CPU measures it anew",
			cpu_id);
	if (gaps)
		listener_warn(
			listener,
			"%s, which are left out; `advise collect` on that CPU measures them anew",
			gaps);
	return 0;
}

static int offer_other_cpus(struct store *store, const char *cpu_id)
{
	g_autoptr(GString) message = g_string_new(error_text());
	g_autofree struct stored_cpu *cpus = NULL;
	size_t n = 0, offered = 0;
	int err = store_cpus(store, &cpus, &n);

	if (err)
		return err;
	for (size_t i = 0; i < n; i++)
		if ((cpus[i].counted || cpus[i].recorded) && strcmp(cpus[i].cpu.id, cpu_id) != 0)
			g_string_append_printf(message, "%s%s",
					       offered++ ? ", " : ", or give --cpu ",
					       cpus[i].cpu.id);
	return error_set(-ENOENT, "%s", message->str);
}

int stored_sweep_read(const char *cpu_id, struct sweep **out, const struct listener *listener)
{
	g_autofree char *path = home_path(HOME_DATABASE);
	struct store *store = NULL;
	struct current_sweep current = { 0 };
	struct cpu host;
	int err = store_open(&store, path, STORE_READ);

	if (err)
		return err;
	host_cpu(&host);
	if (!cpu_id)
		cpu_id = host.id;
	err = stored_sweep_load(store, cpu_id, false, &current);
	if (!err && stored_sweep_check(&current, cpu_id, listener))
		err = offer_other_cpus(store, cpu_id);
	if (!err) {
		*out = g_memdup2(&current.sweep, sizeof(current.sweep));
		current.sweep = (struct sweep){ 0 };
	}
	current_sweep_clear(&current);
	store_close(store);
	return err;
}
