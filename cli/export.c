/* advise export: a model, its sweep or both, as one file for other hosts. */
#include <errno.h>
#include <glib.h>
#include <string.h>

#include "base/error.h"
#include "cli/options.h"
#include "workflow/export.h"

static struct export_request request;

static int run(G_GNUC_UNUSED int n, G_GNUC_UNUSED char **operands)
{
	if (!request.path)
		return error_set(-EINVAL, "export needs a file to write; add -o FILE");
	if (!strcmp(request.path, "-"))
		request.path = "/dev/stdout";
	return export_to_file(&request, &to_stderr);
}

static const struct command_option options[] = {
	OPTION_OUTPUT(request.path),
	OPTION_FLAG("data", request.with_data,
		    "add the sweep; with no model, write the sweep alone"),
	OPTION_FLAG("no-model", request.no_model, "write the sweep alone"),
	OPTION_FLAG(
		"rounded", request.rounded,
		"add the sweep with recorded counts rounded by up to 0.4%, which packs smaller"),
	OPTION_TEXT("cpu", "ID", request.cpu_id,
		    "export this CPU of `advise models`, and not the host's"),
	{ 0 },
};

static const struct command_example examples[] = {
	{ "advise export -o zen5.model", "the model that this host uses" },
	{ "advise export --data -o part.3", "with its sweep, or one shard of a sweep" },
	{ 0 },
};

static const struct command export = {
	.name = "export",
	.summary = "write a model, and with --data its sweep, to one file",
	.description =
		"The file is versioned and checksummed. It describes the CPU, and holds no host name, user name or path.",
	.options = options,
	.examples = examples,
	.run = run,
};
COMMAND_REGISTER(export);
