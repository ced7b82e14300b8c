#include "models/shipped.h"

#include <errno.h>

#include "base/embed.h"
#include "base/error.h"
#include "models/model_file.h"

EMBED_FILE(char, model_text, "models/shipped.model");
EMBED_FILE(char, workloads_text, "models/workloads.sweep");

int shipped_model(struct model **out)
{
	if (!model_text_size)
		return error_set(-ENOENT,
				 "this advise was built without a model; run `advise train`");
	return model_file_parse(out, NULL, model_text, model_text_size, "the shipped model");
}

int shipped_workloads(struct archive *archive)
{
	const char *name = "the shipped workloads";
	g_autoptr(GBytes) payload = NULL;
	struct model *none = NULL;

	if (!workloads_text_size)
		return 0;

	int err = model_file_parse(&none, &payload, workloads_text, workloads_text_size, name);

	model_free(none);
	return err || !payload ? err : archive_unpack(archive, payload, name);
}
