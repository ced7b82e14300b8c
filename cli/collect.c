/* advise collect: the sweep alone. */
#include <errno.h>

#include "base/error.h"
#include "cli/collect_options.h"

enum {
	MOST_SHARDS = 100000,
};

static struct collect_request request = COLLECT_DEFAULTS;

int option_paths(const struct command_option *option, const char *text)
{
	struct path_list *paths = option->target;

	*ARRAY_ADD(*paths) = text;
	return 0;
}

static int option_shard(const struct command_option *option, const char *text)
{
	g_auto(GStrv) parts = g_strsplit(text, "/", 2);
	guint64 shard = 0, shards = 0;
	bool sound = g_strv_length(parts) == 2 &&
		     g_ascii_string_to_unsigned(parts[1], 10, 1, MOST_SHARDS, &shards, NULL) &&
		     g_ascii_string_to_unsigned(parts[0], 10, 1, shards, &shard, NULL);

	if (!sound)
		return error_set(-EINVAL,
				 "--%s takes K/N with K from 1 to N, such as 2/8, not \"%s\"",
				 option->name, text);
	request.shard = (unsigned)shard - 1;
	request.shards = (unsigned)shards;
	return 0;
}

static int run(G_GNUC_UNUSED int n, G_GNUC_UNUSED char **operands)
{
	return collect_sweeps(&request, NULL, &to_stderr);
}

static const struct command_option options[] = {
	{ "shard", 0, "K/N", "do part K, from 1, of a sweep split over N identical hosts",
	  .parse = option_shard },
	COLLECT_OPTIONS(request),
	OPTION_FLAG("no-kernels", request.no_kernels, "record the workloads alone"),
	{ 0 },
};

static const struct command_example examples[] = {
	{ "advise collect", "measure every kernel, or go on where a sweep was stopped" },
	{ "advise collect --shard 2/8", "do the second of eight parts" },
	{ "advise collect --no-kernels --workloads mine.ini", "record your own commands alone" },
	{ 0 },
};

static const struct command collect = {
	.name = "collect",
	.summary = "sweep every event over every kernel, without fitting a model",
	.description =
		"Results are stored as they come, so a sweep that is stopped goes on where it was. "
		"Other work on the machine spoils the measurements.",
	.options = options,
	.examples = examples,
	.run = run,
};
COMMAND_REGISTER(collect);
