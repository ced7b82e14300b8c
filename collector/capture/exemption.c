#include "collector/capture/exemption.h"

#include <fcntl.h>
#include <gelf.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

struct executable {
	int fd;
	Elf *elf;
};

static bool executable_open(struct executable *executable, pid_t pid)
{
	char path[32];

	snprintf(path, sizeof(path), "/proc/%d/exe", pid);
	executable->fd = open(path, O_RDONLY | O_CLOEXEC);
	if (executable->fd < 0)
		return false;
	elf_version(EV_CURRENT);
	executable->elf = elf_begin(executable->fd, ELF_C_READ_MMAP, NULL);
	return true;
}

static void executable_close(const struct executable *executable)
{
	elf_end(executable->elf);
	close(executable->fd);
}

/* Whether the table has a symbol called one of the `names`, which end in NULL. */
static bool names_any(Elf *elf, uint32_t table_type, const char *const *names)
{
	GElf_Shdr header;
	GElf_Sym symbol;

	for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
		if (!gelf_getshdr(section, &header) || header.sh_type != table_type)
			continue;
		Elf_Data *symbols = elf_getdata(section, NULL);

		for (int i = 0; gelf_getsym(symbols, i, &symbol); i++) {
			const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);

			if (name && g_strv_contains(names, name))
				return true;
		}
	}
	return false;
}
#define NAMES_ANY(elf, type, ...) names_any(elf, type, (const char *const[]){ __VA_ARGS__, NULL })

static bool gains_privilege(int fd)
{
	struct stat file;

	if (!geteuid() || fstat(fd, &file)) /* root may trace it with its privilege intact */
		return false;
	return file.st_mode & (S_ISUID | S_ISGID) ||
	       fgetxattr(fd, "security.capability", NULL, 0) > 0;
}

enum unsampled_reason exemption_from_tracing(pid_t pid)
{
	enum unsampled_reason reason = UNSAMPLED_NOT;
	struct executable file;

	if (!executable_open(&file, pid))
		return UNSAMPLED_UNREADABLE;
	if (gelf_getclass(file.elf) != ELFCLASS64)
		reason = UNSAMPLED_FOREIGN;
	else if (gains_privilege(file.fd))
		reason = UNSAMPLED_PRIVILEGED;
	else if (NAMES_ANY(file.elf, SHT_DYNSYM, "ptrace", "__asan_init", "__lsan_init") ||
		 NAMES_ANY(file.elf, SHT_SYMTAB, "ptrace"))
		reason = UNSAMPLED_USES_PTRACE;
	executable_close(&file);
	return reason;
}

/* The table of a Go program's functions, which stripping keeps; or NULL. */
static Elf_Data *go_functions(Elf *elf)
{
	GElf_Shdr header;
	size_t names = 0;

	elf_getshdrstrndx(elf, &names);
	for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
		const char *name = gelf_getshdr(section, &header)
					   ? elf_strptr(elf, names, header.sh_name)
					   : NULL;

		if (name && g_str_has_suffix(name, ".gopclntab"))
			return elf_getdata(section, NULL);
	}
	return NULL;
}

/* Newer runtimes have sigFromSeccomp() in every program, which adds no filter. */
static bool names_seccomp(const Elf_Data *functions)
{
	static const char word[] = "eccomp", harmless[] = "sigFromS";
	const size_t before = sizeof(harmless) - 1;
	const char *start = functions->d_buf, *end = start + functions->d_size;

	for (const char *at = start; (at = memmem(at, (size_t)(end - at), word, strlen(word)));
	     at++)
		if ((size_t)(at - start) < before || memcmp(at - before, harmless, before) != 0)
			return true;
	return false;
}

/* It has a C library, which leaves our signal alone. It has no way to add a seccomp filter, to be
 * debugged, to insist on having one thread, to run on a small stack, or to wait in io_uring. */
static bool is_plain_c(Elf *elf)
{
	return NAMES_ANY(elf, SHT_SYMTAB, "__libc_start_main") &&
	       !NAMES_ANY(elf, SHT_SYMTAB, "prctl", "syscall", "ptrace", "unshare", "setns",
			  "makecontext", "sigaltstack", "io_uring_queue_init_params");
}

enum unsampled_reason exemption_of_static(pid_t pid, struct static_traits *traits)
{
	struct executable file;

	if (!executable_open(&file, pid))
		return UNSAMPLED_UNREADABLE;
	const Elf_Data *go = go_functions(file.elf);
	bool bears_timer = go && go->d_buf ? !names_seccomp(go) : is_plain_c(file.elf);

	traits->is_go = go;
	traits->has_threads = go || NAMES_ANY(file.elf, SHT_SYMTAB, "pthread_create");
	executable_close(&file);
	return bears_timer ? UNSAMPLED_NOT : UNSAMPLED_STATIC;
}
