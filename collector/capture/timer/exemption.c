#include "collector/capture/timer/exemption.h"

#include <fcntl.h>
#include <gelf.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "collector/capture/procfs.h"

/* The string table of the dynamic symbols and libraries, or in a static program of all symbols. */
static Elf_Data *symbol_names(Elf *elf)
{
	size_t table = 0;
	GElf_Shdr header;

	for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));)
		if (gelf_getshdr(section, &header) &&
		    (header.sh_type == SHT_DYNSYM || (header.sh_type == SHT_SYMTAB && !table)))
			table = header.sh_link;
	return table ? elf_getdata(elf_getscn(elf, table), NULL) : NULL;
}

static bool names_ptrace(Elf *elf)
{
	static const char *const signs[] = { "ptrace", "__asan_init", "__lsan_init" };
	const Elf_Data *names = symbol_names(elf);

	for (size_t i = 0; names && names->d_buf && i < G_N_ELEMENTS(signs); i++)
		if (memmem(names->d_buf, names->d_size, signs[i], strlen(signs[i]) + 1))
			return true;
	return false;
}

static bool gains_privilege(int fd)
{
	struct stat file;

	if (!geteuid() || fstat(fd, &file)) /* root may trace it with its privilege intact */
		return false;
	return file.st_mode & (S_ISUID | S_ISGID) ||
	       fgetxattr(fd, "security.capability", NULL, 0) > 0;
}

enum exemption exemption_of(pid_t pid)
{
	enum exemption exemption = EXEMPT_NOT;
	char path[32];

	snprintf(path, sizeof(path), "/proc/%d/exe", pid);

	int fd = open(path, O_RDONLY | O_CLOEXEC);

	if (fd < 0)
		return EXEMPT_UNREADABLE;
	elf_version(EV_CURRENT);

	Elf *elf = elf_begin(fd, ELF_C_READ_MMAP, NULL);

	if (gelf_getclass(elf) != ELFCLASS64)
		exemption = EXEMPT_FOREIGN;
	else if (gains_privilege(fd))
		exemption = EXEMPT_PRIVILEGED;
	else if (names_ptrace(elf))
		exemption = EXEMPT_USES_PTRACE;
	elf_end(elf);
	close(fd);
	return exemption;
}

char *exemption_note(pid_t pid, enum exemption exemption)
{
	static const char *const reasons[] = {
		[EXEMPT_USES_PTRACE] = "it uses ptrace itself, as debuggers and LeakSanitizer do",
		[EXEMPT_PRIVILEGED] = "it is setuid or has capabilities",
		[EXEMPT_FOREIGN] = "it is a 32-bit program",
		[EXEMPT_UNREADABLE] = "its executable may not be read",
		[EXEMPT_SANDBOXED] = "its seccomp filter may forbid a timer",
	};
	char name[32];

	procfs_read(pid, pid, "comm", name, sizeof(name));
	return g_strdup_printf("'%s' was not sampled, because %s; that needs perf_event_open%s",
			       g_strchomp(name), reasons[exemption],
			       exemption == EXEMPT_PRIVILEGED || exemption == EXEMPT_UNREADABLE
				       ? " and root"
				       : "");
}
