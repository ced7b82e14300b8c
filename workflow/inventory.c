#include "workflow/inventory.h"

#include <errno.h>
#include <string.h>

#include "base/error.h"
#include "collector/capture/capture.h"
#include "collector/host.h"
#include "db/store.h"
#include "models/model_file.h"
#include "models/shipped.h"
#include "workflow/home.h"
#include "workflow/model_choice.h"

static void add_entry(struct inventory *inventory, const char *origin, const char *path)
{
	struct installed_model *entry = ARRAY_ADD(inventory->entries);

	*entry = (struct installed_model){ .origin = origin, .path = g_strdup(path) };
	if (path ? model_file_load(&entry->model, NULL, path) : shipped_model(&entry->model))
		entry->reason = g_strdup(error_text());
}

static void add_folder(struct inventory *inventory, const char *origin)
{
	g_autoptr(GPtrArray) paths = home_model_paths(origin);

	for (size_t i = 0; i < paths->len; i++)
		add_entry(inventory, origin, paths->pdata[i]);
}

static const char *reason_for(const struct inventory *inventory,
			      const struct installed_model *entry)
{
	bool own = !strcmp(entry->model->cpu.id, inventory->host.id);

	if (entry->used && !entry->path)
		return "no trained or imported model serves this host; `advise train` fits one";
	if (entry->used)
		return own ? "it was trained on this kind of CPU"
			   : "no model of this CPU serves; it is used without hardware events";
	if (!own && !strcmp(entry->origin, "trained"))
		return "it was trained for another CPU or core type";
	if (!model_net(entry->model, own ? SOURCE_ALL : SOURCE_PORTABLE, inventory->access))
		return "it has no net for what this user can measure here";
	return "another comes first";
}

static void mark_choice(struct inventory *inventory, const struct listener *listener)
{
	struct model_chooser *chooser = NULL;
	struct model_choice choice;
	bool chosen =
		!model_chooser_new(&chooser, NULL, listener) &&
		!model_choose(chooser, &inventory->host, SOURCE_ALL, inventory->access, &choice);

	ARRAY_EACH(entry, inventory->entries)
		if (entry->model) {
			entry->used = chosen && !g_strcmp0(entry->path, choice.path);
			entry->reason = g_strdup(reason_for(inventory, entry));
		}
	model_chooser_free(chooser);
}

/* A damaged database must not hide the models. */
static void add_sweeps(struct inventory *inventory, const struct listener *listener)
{
	g_autofree char *path = home_path(HOME_DATABASE);
	struct stored_cpu *stored = NULL;
	struct store *store = NULL;
	size_t n = 0;
	int err = store_open(&store, path, STORE_READ);

	if (!err)
		err = store_cpus(store, &stored, &n);
	if (err && err != -ENOENT)
		listener_warn(listener, "%s", error_text());
	for (size_t i = 0; i < n; i++)
		*ARRAY_ADD(inventory->sweeps) =
			(struct installed_sweep){ stored[i].cpu, stored[i].events, stored[i].units,
						  stored[i].counted, stored[i].recorded };
	g_free(stored);
	store_close(store);
}

void inventory_take(const struct listener *listener, struct inventory *inventory)
{
	*inventory = (struct inventory){ .access = capture_best_access() };
	host_cpu(&inventory->host);
	add_folder(inventory, "trained");
	add_folder(inventory, "imported");
	add_entry(inventory, "shipped", NULL);
	mark_choice(inventory, listener);
	add_sweeps(inventory, listener);
}

void inventory_clear(struct inventory *inventory)
{
	ARRAY_EACH(entry, inventory->entries) {
		g_free(entry->path);
		g_free(entry->reason);
		model_free(entry->model);
	}
	ARRAY_FREE(inventory->entries);
	ARRAY_FREE(inventory->sweeps);
}
