#include "collector/symbols/debuginfod.h"

#include <dlfcn.h>
#include <elfutils/debuginfod.h>
#include <elfutils/libdwelf.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "collector/symbols/debug_info.h"

#define DEFAULT_SECONDS 10
#define LEAST_SHARE 0.02 /* of the samples, for a module's file to be worth the wait */

/* The library is loaded only when needed: with the thirty that it uses, it would slow every start.
 */
struct client {
	debuginfod_client *session;
	__typeof__(debuginfod_find_debuginfo) *find;
	__typeof__(debuginfod_end) *end;
};

/* For the progress callback. Names are resolved by one thread. */
static double deadline;

static int is_late(debuginfod_client *session, long done, long total)
{
	(void)session, (void)done, (void)total;
	return clock_seconds() > deadline;
}

static bool client_open(struct client *client)
{
	void *library = dlopen(DEBUGINFOD_SONAME, RTLD_NOW);
	__typeof__(debuginfod_set_progressfn) *watch;
	__typeof__(debuginfod_begin) *begin;

	if (!library)
		return false;
	begin = dlsym(library, "debuginfod_begin");
	watch = dlsym(library, "debuginfod_set_progressfn");
	client->find = dlsym(library, "debuginfod_find_debuginfo");
	client->end = dlsym(library, "debuginfod_end");
	client->session = begin && watch && client->find && client->end ? begin() : NULL;
	if (client->session)
		watch(client->session, is_late);
	return client->session;
}

static Elf *download(const struct client *client, const void *id, ssize_t length)
{
	char *path = NULL;
	int fd = length > 0 ? client->find(client->session, id, length, &path) : -1;
	Elf *elf;

	if (fd < 0)
		return NULL;
	elf = image_open(path);
	close(fd);
	free(path);
	return elf;
}

/* Distributions move what a package's debug files have in common to one more file. */
static void fetch_shared_part(const struct client *client, struct module *module)
{
	struct debug_info *info = module_debug_info(module);
	const void *id;
	ssize_t length = info ? debug_info_missing_part(info, &id) : 0;

	if (length > 0)
		debug_info_add_part(info, download(client, id, length));
}

static void fetch(const struct client *client, struct module *module)
{
	const void *id = NULL;
	ssize_t length = dwelf_elf_gnu_build_id(module->elf, &id);
	Elf *debug = download(client, id, length);

	if (!debug || !image_is_debug_file_of(debug, module->elf)) {
		elf_end(debug);
		return;
	}
	module_set_debug_file(module, debug);
	fetch_shared_part(client, module);
}

/* Of a system library only the symbols are read. */
static bool lacks_debug_file(struct module *module)
{
	const void *id;

	return module_is_readable(module) && !module->copy && !module->go_table &&
	       !module->debug_file_requested && dwelf_elf_gnu_build_id(module->elf, &id) > 0 &&
	       !(module->system && image_has_section(module->elf, ".symtab")) &&
	       !image_has_dwarf(module->elf) && !module_debug_file(module);
}

static struct module *hottest_lacking(const struct symbols *symbols)
{
	struct module *hottest = NULL;

	ARRAY_EACH(at, symbols->modules) {
		struct module *module = *at;

		if (module->seen > (hottest ? hottest->seen : LEAST_SHARE * symbols->samples) &&
		    lacks_debug_file(module))
			hottest = module;
	}
	return hottest;
}

static double allowed_seconds(void)
{
	const char *text = g_getenv(DEBUGINFOD_MAXTIME_ENV_VAR);
	double seconds = text ? g_ascii_strtod(text, NULL) : 0;

	return seconds > 0 ? seconds : DEFAULT_SECONDS;
}

char *debuginfod_fetch_missing(struct symbols *symbols)
{
	const char *servers = g_getenv(DEBUGINFOD_URLS_ENV_VAR);
	struct module *module = servers && *servers ? hottest_lacking(symbols) : NULL;
	struct client client;
	char *note = NULL;

	if (!module)
		return NULL;
	if (!client_open(&client))
		return g_strdup("DEBUGINFOD_URLS is set, but " DEBUGINFOD_SONAME
				" cannot be loaded; install it to get debug files");
	deadline = clock_seconds() + allowed_seconds();
	for (; module && !note; module = hottest_lacking(symbols)) {
		module->debug_file_requested = true;
		fetch(&client, module);
		if (clock_seconds() > deadline)
			note = g_strdup_printf(
				"debuginfod did not deliver all debug files within %g s; set DEBUGINFOD_MAXTIME to wait longer, or unset DEBUGINFOD_URLS",
				allowed_seconds());
	}
	client.end(client.session);
	return note;
}
