#include "kernels/support/plug_in.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <glib.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

#include "base/error.h"
#include "base/file.h"

#define HOW_TO_BUILD "`cc -O2 -shared -fPIC`"

enum {
	SIZE_LIMIT = 512 << 20,
	TRIAL_SECONDS = 30,
};

typedef const struct kernel_set *const *(*kernel_sets_function)(size_t *n);

/* Touches every word that the rest of the program will read. */
static void read_through(const struct kernel_set *set)
{
	const struct pathology *words = set->pathology;
	const char *texts[] = { set->flavour, words->group,  words->headline,
				words->help,  words->what,   words->why,
				words->leave, words->before, words->after };

	for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
		KERNEL_KEEP(texts[i] ? strlen(texts[i]) : 0);
	for (const struct kernel_family *at = set->families; at < set->families + set->n_families;
	     at++) {
		KERNEL_KEEP(strlen(at->name) + (at->also ? strlen(at->also) : 0));
		for (const struct kernel_operation *known = at->known; known && known->name;
		     known++)
			KERNEL_KEEP(strlen(known->name));
	}
}

static const char *set_flaw(const struct kernel_set *set)
{
	if (set->abi != KERNEL_ABI)
		return "it was built against another version of <advise/kernel.h>; rebuild it";

	const struct pathology *words = set->pathology;

	if (words->name && !g_regex_match_simple("^[a-z0-9][a-z0-9-]*$", words->name, 0, 0))
		return "a pathology's name may hold only a-z, 0-9 and '-'";
	if (words->name && (!words->headline || !words->help))
		return "give each pathology a .headline and a .help";
	for (size_t f = 0; f < set->n_families; f++)
		if (!set->families[f].name || !set->families[f].setup || !set->families[f].fast)
			return "give each family a .name, a .setup and a .fast";
	read_through(set);
	return NULL;
}

static int open_sets(struct plug_in *plug_in, const char *file, const char *name)
{
	/* Absolute, or dlopen searches elsewhere. */
	g_autofree char *absolute = g_canonicalize_filename(file, NULL);
	kernel_sets_function list;

	plug_in->library = dlopen(absolute, RTLD_NOW | RTLD_LOCAL);
	if (!plug_in->library)
		return error_set(-ENOEXEC, "cannot load kernels: %s; build them with " HOW_TO_BUILD,
				 dlerror());
	*(void **)&list = dlsym(plug_in->library, "advise_kernel_sets");
	if (!list)
		return error_set(-ENOEXEC,
				 "%s holds no kernels; end its source with KERNEL_REGISTER", name);
	plug_in->sets = list(&plug_in->n);
	for (size_t i = 0; i < plug_in->n; i++)
		if (set_flaw(plug_in->sets[i]))
			return error_set(-EINVAL, "cannot use %s: %s", name,
					 set_flaw(plug_in->sets[i]));
	return 0;
}

static bool ends_within(uint64_t offset, uint64_t bytes, size_t size)
{
	return offset <= size && bytes <= size - offset;
}

/* The loader maps what the headers promise, and a page past the file's end is a SIGBUS in waiting.
 * It has its own words for a file that is no ELF at all. */
static bool is_cut_short(char *bytes, size_t size)
{
	elf_version(EV_CURRENT);

	Elf *elf = elf_memory(bytes, size);
	GElf_Ehdr header;
	GElf_Phdr segment;
	bool known = gelf_getehdr(elf, &header);
	bool whole = !known || ends_within(header.e_shoff,
					   (uint64_t)header.e_shnum * header.e_shentsize, size);

	for (int i = 0; known && whole && i < header.e_phnum; i++)
		whole = gelf_getphdr(elf, i, &segment) &&
			ends_within(segment.p_offset, segment.p_filesz, size);
	elf_end(elf);
	return !whole;
}

/* The loader trusts every table of a library, so other damage shows only by trying. */
static bool survives_loading(const char *file)
{
	void (*before)(int) = signal(SIGCHLD, SIG_DFL);
	pid_t child = fork();
	int status = 0;

	if (!child) {
		struct plug_in trial = { 0 };

		setrlimit(RLIMIT_CORE, &(struct rlimit){ 0 });
		dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
		dup2(STDERR_FILENO, STDOUT_FILENO);
		alarm(TRIAL_SECONDS);
		open_sets(&trial, file, file);
		if (trial.library)
			dlclose(trial.library); /* runs the destructors */
		raise(SIGKILL); /* an end that no code of the library would choose */
	}
	if (child > 0)
		TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
	signal(SIGCHLD, before);
	return child < 0 || (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

int plug_in_load(struct plug_in *plug_in, const char *path)
{
	g_autofree char *bytes = NULL;
	size_t size;
	int err = file_load(path, SIZE_LIMIT, &bytes, &size);

	if (err)
		return error_set(err, "cannot load kernels: %s", error_text());
	/* Samples are traced to their functions through the file that is mapped. */
	if (!file_is_regular(path))
		return error_set(
			-EINVAL,
			"cannot load kernels: %s is a stream, and code can run only from a file; save it first",
			path);
	if (is_cut_short(bytes, size))
		return error_set(
			-ENOEXEC,
			"cannot load kernels: %s is cut short; copy it again, or rebuild it with " HOW_TO_BUILD,
			path);
	if (!survives_loading(path))
		return error_set(
			-ENOEXEC,
			"cannot load kernels: %s is damaged, or crashes or hangs as it loads; rebuild it with " HOW_TO_BUILD,
			path);
	plug_in->fingerprint = (uint32_t)crc32_z(0, (const Bytef *)bytes, size);
	return open_sets(plug_in, path, path);
}
