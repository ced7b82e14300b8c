#include "workflow/model_choice.h"

#include <errno.h>
#include <string.h>

#include "base/error.h"
#include "collector/known_events.h"
#include "models/model_file.h"
#include "models/shipped.h"
#include "workflow/home.h"

struct candidate {
	char *path;	     /* NULL for the shipped one */
	struct model *model; /* NULL if it is absent or unreadable */
};

struct model_chooser {
	ARRAY(struct candidate) read;
	bool named; /* by --model: it is read.at[0], and there are no others */
	const struct listener *listener;
};

struct request {
	const struct cpu *cpu;
	unsigned sources;
	enum access access;
	struct model_choice *choice;
};

int model_chooser_new(struct model_chooser **out, const char *path, const struct listener *listener)
{
	struct model *model = NULL;
	int err = path ? model_file_load(&model, NULL, path) : 0;

	if (err)
		return err;

	struct model_chooser *chooser = g_new0(struct model_chooser, 1);

	chooser->named = path;
	chooser->listener = listener;
	if (path)
		*ARRAY_ADD(chooser->read) = (struct candidate){ g_strdup(path), model };
	*out = chooser;
	return 0;
}

void model_chooser_free(struct model_chooser *chooser)
{
	if (!chooser)
		return;
	ARRAY_EACH(candidate, chooser->read) {
		g_free(candidate->path);
		model_free(candidate->model);
	}
	ARRAY_FREE(chooser->read);
	g_free(chooser);
}

static const struct candidate *read_once(struct model_chooser *chooser, const char *path)
{
	ARRAY_EACH(known, chooser->read)
		if (!g_strcmp0(known->path, path))
			return known;

	struct candidate *fresh = ARRAY_ADD(chooser->read);
	int err = 0;

	fresh->path = g_strdup(path);
	if (!path)
		err = shipped_model(&fresh->model);
	else if (g_file_test(path, G_FILE_TEST_EXISTS))
		err = model_file_load(&fresh->model, NULL, path);
	if (err && err != -ENOENT)
		listener_warn(chooser->listener, "passing over a model: %s", error_text());
	return fresh;
}

/* A pooled model has no hardware events to lose, and is at home on each of its CPUs. */
static bool is_at_home(const struct model *model, const struct cpu *cpu)
{
	ARRAY_EACH(id, model->trained_on)
		if (!strcmp(*id, cpu->id) && !strcmp(model->cpu.id, MODEL_POOLED))
			return true;
	return !strcmp(model->cpu.id, cpu->id);
}

static bool serves(struct model_chooser *chooser, const char *path, const struct request *request)
{
	const struct candidate *candidate = read_once(chooser, path);

	if (!candidate->model)
		return false;

	bool other_cpu = !is_at_home(candidate->model, request->cpu);
	const char *origin = !path ? "shipped" : other_cpu ? "imported" : "trained";
	unsigned sources = request->sources & (other_cpu ? SOURCE_PORTABLE : SOURCE_ALL);
	const struct net *net = model_net(candidate->model, sources, request->access);

	if (!net)
		return false;
	sources &= net->sources | SOURCE_PORTABLE; /* counters that it does not read stay shut */
	events_describe(&candidate->model->events, sources);
	*request->choice = (struct model_choice){ candidate->model, origin, candidate->path,
						  other_cpu, sources };
	return true;
}

static bool own_serves(struct model_chooser *chooser, const char *origin,
		       const struct request *request)
{
	g_autofree char *path = home_model_path(origin, request->cpu->id);

	return serves(chooser, path, request);
}

static void read_all(struct model_chooser *chooser, const char *origin)
{
	g_autoptr(GPtrArray) paths = home_model_paths(origin);

	for (size_t i = 0; i < paths->len; i++)
		read_once(chooser, paths->pdata[i]);
}

bool model_chooser_knows(struct model_chooser *chooser, const char *pathology)
{
	if (!chooser->named) {
		read_all(chooser, "trained");
		read_all(chooser, "imported");
	}
	ARRAY_EACH(candidate, chooser->read)
		for (size_t i = 0; candidate->model && i < candidate->model->nets.n; i++)
			if (net_head(&candidate->model->nets.at[i], pathology))
				return true;
	return false;
}

static bool any_imported_serves(struct model_chooser *chooser, const struct request *request)
{
	g_autoptr(GPtrArray) paths = home_model_paths("imported");

	for (size_t i = 0; i < paths->len; i++)
		if (serves(chooser, paths->pdata[i], request))
			return true;
	return false;
}

static int refuse(const struct model_chooser *chooser, const struct request *request)
{
	g_autofree char *sources = source_names(request->sources);
	bool any = false;

	ARRAY_EACH(candidate, chooser->read)
		any |= candidate->model != NULL;
	if (!any)
		return error_set(-ENOENT,
				 "there is no model, and none is built in; run `advise train`");
	return error_set(
		-ENOENT,
		"%s has no net for the sources \"%s\" at access level \"%s\" on this CPU; allow more with --sources, or run `advise train`",
		chooser->named ? chooser->read.at[0].path : "the installed set of models", sources,
		access_name(request->access));
}

int model_choose(struct model_chooser *chooser, const struct cpu *cpu, unsigned sources,
		 enum access access, struct model_choice *choice)
{
	const struct request request = { cpu, sources, access, choice };
	bool found = chooser->named ? serves(chooser, chooser->read.at[0].path, &request)
				    : own_serves(chooser, "trained", &request) ||
					      own_serves(chooser, "imported", &request) ||
					      any_imported_serves(chooser, &request) ||
					      serves(chooser, NULL, &request);

	return found ? 0 : refuse(chooser, &request);
}
