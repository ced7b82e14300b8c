#include "report/inventory.h"

#include "base/json.h"
#include "base/text.h"

static size_t count_checked(const struct net *net)
{
	size_t checked = 0;

	ARRAY_EACH(head, net->heads)
		checked += !head->unchecked;
	return checked;
}

static json_t *entry_to_json(const struct installed_model *entry)
{
	const struct model *model = entry->model;
	json_t *nets = json_array();

	for (size_t i = 0; model && i < model->nets.n; i++) {
		g_autofree char *sources = source_names(model->nets.at[i].sources);

		json_array_append_new(nets,
				      json_pack("{ss sI}", "sources", sources, "pathologies",
						(json_int_t)count_checked(&model->nets.at[i])));
	}
	return json_pack("{ss so so so so so sb so}", "origin", entry->origin, "path",
			 json_text(entry->path), "cpu", json_text(model ? model->cpu.id : NULL),
			 "cpu_name", json_text(model ? model->cpu.name : NULL), "trained_on",
			 model ? json_texts(model->trained_on.at, model->trained_on.n)
			       : json_array(),
			 "nets", nets, "used", entry->used, "reason", json_text(entry->reason));
}

void inventory_print_json(FILE *stream, const struct inventory *inventory)
{
	json_t *models = json_array(), *sweeps = json_array();

	ARRAY_EACH(entry, inventory->entries)
		json_array_append_new(models, entry_to_json(entry));
	ARRAY_EACH(sweep, inventory->sweeps) {
		json_array_append_new(sweeps,
				      json_pack("{so sI sI sI sI}", "cpu", json_text(sweep->cpu.id),
						"events", (json_int_t)sweep->events, "units",
						(json_int_t)sweep->units, "counted",
						(json_int_t)sweep->counted, "recorded",
						(json_int_t)sweep->recorded));
	}
	json_print(stream,
		   json_pack("{si so ss so so}", "schema", 1, "cpu", json_text(inventory->host.id),
			     "access", access_name(inventory->access), "models", models, "sweeps",
			     sweeps));
}

static void print_entry(FILE *stream, const struct installed_model *entry)
{
	const struct model *model = entry->model;

	text_print_line(stream, "%c %-8s  %s", entry->used ? '*' : ' ', entry->origin,
			entry->path ? entry->path : "built in");
	if (model) {
		const struct net *richest = &model->nets.at[0];
		g_autofree char *sources = source_names(richest->sources);

		text_print_line(stream, "%12s%s (%s): checks %zu of %zu pathologies with %s", "",
				model->cpu.name, model->cpu.id, count_checked(richest),
				richest->heads.n, sources);
	}
	text_print_line(stream, "%12s%s: %s", "", entry->used ? "used" : "not used", entry->reason);
}

void inventory_print_text(FILE *stream, const struct inventory *inventory)
{
	text_print_line(stream, "This host is %s (%s), at access level %s.", inventory->host.name,
			inventory->host.id, access_name(inventory->access));
	fputs("\nModels:\n", stream);
	ARRAY_EACH(entry, inventory->entries)
		print_entry(stream, entry);
	if (inventory->sweeps.n)
		fputs("\nSweeps:\n", stream);
	ARRAY_EACH(sweep, inventory->sweeps) {
		text_print_line(stream, "  %s: %zu events, %zu counted and %zu recorded rows",
				sweep->cpu.id, sweep->events, sweep->counted, sweep->recorded);
	}
}
