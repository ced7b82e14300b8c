#include "collector/symbols/source.h"

#define SOURCE_BYTES_MAX (64 << 20) /* as much as a report reads */

char *source_read(const char *path, size_t *size)
{
	struct stat status;
	char *text = NULL;

	if (!stat(path, &status) && S_ISREG(status.st_mode) && status.st_size &&
	    status.st_size <= SOURCE_BYTES_MAX)
		g_file_get_contents(path, &text, size, NULL);
	return text;
}

static bool is_later(struct timespec a, struct timespec b)
{
	return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

/* Reproducible builds and images date their files to the first second of 1970. */
static struct timespec build_time(const struct module *module)
{
	return module->status.st_mtim.tv_sec > 1 ? module->status.st_mtim : module->status.st_ctim;
}

char *source_hash(struct symbols *symbols, const struct module *module, const char *path)
{
	g_autofree char *key = NULL, *text = NULL;
	struct stat status;
	size_t size;
	char *hash;

	if (stat(path, &status) || is_later(status.st_mtim, build_time(module)))
		return NULL;
	key = g_strdup_printf("%ld.%ld %s", status.st_mtim.tv_sec, status.st_mtim.tv_nsec, path);
	hash = g_hash_table_lookup(symbols->source_hashes, key);
	if (!hash && (text = source_read(path, &size))) {
		hash = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)text, size);
		g_hash_table_insert(symbols->source_hashes, g_steal_pointer(&key), hash);
	}
	return g_strdup(hash);
}
