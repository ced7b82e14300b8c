/* advise models: the models and sweeps that are installed, and which model this host uses. */
#include <errno.h>
#include <string.h>

#include "base/error.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/options.h"
#include "cli/output.h"
#include "collector/capture/capture.h"
#include "collector/host.h"
#include "db/store.h"
#include "models/model_file.h"
#include "workflow/home.h"
#include "workflow/model_choice.h"

static enum format format;
static const char *output_path;

struct entry {
	const char *origin;
	char *path;	     /* NULL for the shipped one */
	struct model *model; /* NULL if it cannot be read */
	bool used;
	char *reason; /* why it is used, or is not */
};

struct inventory {
	struct cpu host;
	enum access access;
	ARRAY(struct entry) entries;
	struct stored_cpu *sweeps;
	size_t n_sweeps;
};

static void add_entry(struct inventory *inventory, const char *origin, const char *path)
{
	struct entry *entry = ARRAY_ADD(inventory->entries);

	*entry = (struct entry){ .origin = origin, .path = g_strdup(path) };
	if (path ? model_file_load(&entry->model, NULL, path) : model_file_shipped(&entry->model))
		entry->reason = g_strdup(error_text());
}

static void add_folder(struct inventory *inventory, const char *origin)
{
	g_autoptr(GPtrArray) paths = home_model_paths(origin);

	for (size_t i = 0; i < paths->len; i++)
		add_entry(inventory, origin, paths->pdata[i]);
}

static const char *reason_for(const struct inventory *inventory, const struct entry *entry)
{
	bool own = !strcmp(entry->model->cpu.id, inventory->host.id);

	if (entry->used && !entry->path)
		return "no trained or imported model serves this host; `advise train` fits one";
	if (entry->used)
		return own ? "it was trained on this kind of CPU"
			   : "no model of this CPU serves; it is used without hardware events";
	if (!own && !strcmp(entry->origin, "trained"))
		return "it was trained for another CPU or core type";
	if (!model_net(entry->model, own ? SOURCE_ALL : SOURCE_OS | SOURCE_PROBE,
		       inventory->access))
		return "it has no net for what this user can measure here";
	return "another comes first";
}

static void mark_choice(struct inventory *inventory)
{
	struct model_chooser *chooser = NULL;
	struct model_choice choice;
	bool chosen =
		!model_chooser_new(&chooser, NULL, &to_stderr) &&
		!model_choose(chooser, &inventory->host, SOURCE_ALL, inventory->access, &choice);

	ARRAY_EACH(entry, inventory->entries)
		if (entry->model) {
			entry->used = chosen && !g_strcmp0(entry->path, choice.path);
			entry->reason = g_strdup(reason_for(inventory, entry));
		}
	model_chooser_free(chooser);
}

/* A damaged database must not hide the models. */
static void add_sweeps(struct inventory *inventory)
{
	g_autofree char *path = home_path(HOME_DATABASE);
	struct store *store = NULL;
	int err = store_open(&store, path, STORE_READ);

	if (!err)
		err = store_cpus(store, &inventory->sweeps, &inventory->n_sweeps);
	if (err && err != -ENOENT)
		error_print("%s", error_text());
	store_close(store);
}

static size_t count_checked(const struct net *net)
{
	size_t checked = 0;

	ARRAY_EACH(head, net->heads)
		checked += !head->unchecked;
	return checked;
}

static json_t *entry_to_json(const struct entry *entry)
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

static void print_json(FILE *stream, const struct inventory *inventory)
{
	json_t *models = json_array(), *sweeps = json_array();

	ARRAY_EACH(entry, inventory->entries)
		json_array_append_new(models, entry_to_json(entry));
	for (size_t i = 0; i < inventory->n_sweeps; i++) {
		const struct stored_cpu *sweep = &inventory->sweeps[i];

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

static void print_entry(FILE *stream, const struct entry *entry)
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

static void print_text(FILE *stream, const struct inventory *inventory)
{
	text_print_line(stream, "This host is %s (%s), at access level %s.", inventory->host.name,
			inventory->host.id, access_name(inventory->access));
	fputs("\nModels:\n", stream);
	ARRAY_EACH(entry, inventory->entries)
		print_entry(stream, entry);
	if (inventory->n_sweeps)
		fputs("\nSweeps:\n", stream);
	for (size_t i = 0; i < inventory->n_sweeps; i++) {
		const struct stored_cpu *sweep = &inventory->sweeps[i];

		text_print_line(stream, "  %s: %zu events, %zu counted and %zu recorded rows",
				sweep->cpu.id, sweep->events, sweep->counted, sweep->recorded);
	}
}

static int run(int n_operands, char **operands)
{
	struct inventory inventory = { .access = capture_best_access() };
	struct output output;
	int err = output_open(&output, output_path, stdout);

	(void)n_operands;
	(void)operands;
	if (err)
		return err;
	host_cpu(&inventory.host);
	add_folder(&inventory, "trained");
	add_folder(&inventory, "imported");
	add_entry(&inventory, "shipped", NULL);
	mark_choice(&inventory);
	add_sweeps(&inventory);
	(format == FORMAT_JSON ? print_json : print_text)(output.stream, &inventory);
	ARRAY_EACH(entry, inventory.entries) {
		g_free(entry->path);
		g_free(entry->reason);
		model_free(entry->model);
	}
	ARRAY_FREE(inventory.entries);
	g_free(inventory.sweeps);
	return output_close(&output, 0);
}

static const struct command_option options[] = {
	OPTION_FORMAT(format),
	OPTION_OUTPUT(output_path),
	{ 0 },
};

static const struct command_example examples[] = {
	{ "advise models", "see which model judges programs here, and why" },
	{ 0 },
};

static const struct command models = {
	.name = "models",
	.summary = "list the models and sweeps that are installed, and which model this host uses",
	.options = options,
	.examples = examples,
	.run = run,
};
COMMAND_REGISTER(models);
