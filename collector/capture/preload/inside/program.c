#include "collector/capture/preload/inside/program.h"

#include <elf.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "collector/capture/preload/inside/bytes.h"
#include "collector/capture/preload/inside/process.h"

#ifdef __x86_64__
#define OWN_MACHINE EM_X86_64
#else
#define OWN_MACHINE EM_AARCH64
#endif

enum {
	LINE_SIZE = 256,    /* of a `#!` line, as in the kernel */
	SCRIPT_DEPTH = 5,   /* likewise */
	MOST_SEGMENTS = 24, /* the loader's name and the dynamic section come early */
	FIRST_ENTRIES = 48, /* of the dynamic section */
};

struct segments {
	Elf64_Phdr at[MOST_SEGMENTS];
	size_t n;
};

/* Returns how many bytes were read; the rest stay as they were. */
static size_t read_at(int fd, void *bytes, size_t size, uint64_t offset)
{
	long length = CALL(SYS_pread64, fd, bytes, size, offset);

	return length < 0 ? 0 : (size_t)length;
}

static const Elf64_Phdr *find_segment(const struct segments *segments, uint32_t type)
{
	for (size_t i = 0; i < segments->n; i++)
		if (segments->at[i].p_type == type)
			return &segments->at[i];
	return NULL;
}

static uint64_t file_offset(const struct segments *segments, uint64_t address)
{
	for (const Elf64_Phdr *at = segments->at; at < segments->at + segments->n; at++)
		if (at->p_type == PT_LOAD && address - at->p_vaddr < at->p_filesz)
			return address - at->p_vaddr + at->p_offset;
	return 0;
}

/* AddressSanitizer's runtime is the program's first library, and refuses to come second. */
static void find_sanitizer(struct program *program, int fd, const struct segments *segments)
{
	const Elf64_Phdr *dynamic = find_segment(segments, PT_DYNAMIC);
	Elf64_Dyn entries[FIRST_ENTRIES] = { 0 };
	char *name = program->sanitizer;

	if (dynamic)
		read_at(fd, entries, sizeof(entries), dynamic->p_offset);
	for (size_t i = 0; i < FIRST_ENTRIES && entries[0].d_tag == DT_NEEDED && entries[i].d_tag;
	     i++)
		if (entries[i].d_tag == DT_STRTAB)
			name[read_at(fd, name, sizeof(program->sanitizer) - 1,
				     file_offset(segments, entries[i].d_un.d_ptr) +
					     entries[0].d_un.d_val)] = '\0';
	if (!TEXT_STARTS(name, "libasan.so") && !TEXT_STARTS(name, "libclang_rt.asan"))
		*name = '\0';
}

/* The sampler is linked to the C library of advise, which another loader would not bring. */
static bool has_our_loader(int fd, const Elf64_Phdr *loader, const struct channel *channel)
{
	char path[LINE_SIZE] = "";
	struct stat file = { 0 };

	read_at(fd, path, sizeof(path) - 1, loader->p_offset);
	return !CALL(SYS_newfstatat, AT_FDCWD, path, &file) &&
	       file.st_dev == channel->loader_device && file.st_ino == channel->loader_inode;
}

static bool gains_privilege(int fd, const struct stat *file)
{
	long user = CALL(SYS_getuid);

	return (file->st_mode & S_ISUID && file->st_uid != user) ||
	       (file->st_mode & S_ISGID && file->st_gid != CALL(SYS_getgid)) ||
	       (user && CALL(SYS_fgetxattr, fd, "security.capability") > 0);
}

static void refuse(struct program *program, enum unsampled_reason reason)
{
	program->kind = PROGRAM_UNSAMPLED;
	program->reason = reason;
}

static void inspect_elf(struct program *program, int fd, const Elf64_Ehdr *header,
			const struct channel *channel)
{
	struct segments segments = { .n = header->e_phnum < MOST_SEGMENTS ? header->e_phnum
									  : MOST_SEGMENTS };

	if (header->e_ident[EI_CLASS] != ELFCLASS64 || header->e_machine != OWN_MACHINE) {
		refuse(program, UNSAMPLED_FOREIGN);
		return;
	}
	read_at(fd, segments.at, segments.n * sizeof(Elf64_Phdr), header->e_phoff);
	const Elf64_Phdr *loader = find_segment(&segments, PT_INTERP);

	program->kind = loader ? PROGRAM_DYNAMIC : PROGRAM_STATIC;
	if (loader && !has_our_loader(fd, loader, channel))
		refuse(program, UNSAMPLED_OTHER_LOADER);
	else if (loader)
		find_sanitizer(program, fd, &segments);
}

/* The program that a `#!` line names, cut out in place. */
static const char *interpreter_of(char *line)
{
	char *start = line + 2, *end;

	while (*start == ' ' || *start == '\t')
		start++;
	for (end = start; *end && *end != ' ' && *end != '\t' && *end != '\n';)
		end++;
	*end = '\0';
	return start;
}

void program_inspect(struct program *program, const char *path, const struct channel *channel)
{
	union {
		char line[LINE_SIZE + 1];
		Elf64_Ehdr elf;
	} head = { "" };

	*program = (struct program){ .kind = PROGRAM_NONE };
	for (int depth = 0; depth < SCRIPT_DEPTH && path; depth++) {
		struct stat file = { 0 };

		/* To open anything but a plain file could block, or have effects. */
		if (CALL(SYS_newfstatat, AT_FDCWD, path, &file) || !S_ISREG(file.st_mode) ||
		    !(file.st_mode & (S_IXUSR | S_IXGRP | S_IXOTH)))
			return;
		int fd = (int)CALL(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);

		if (fd < 0) {
			refuse(program, UNSAMPLED_UNREADABLE);
			return;
		}
		head.line[read_at(fd, head.line, LINE_SIZE, 0)] = '\0';
		bool is_elf = TEXT_STARTS(head.line, ELFMAG);

		path = TEXT_STARTS(head.line, "#!") ? interpreter_of(head.line) : NULL;
		if (is_elf && gains_privilege(fd, &file))
			refuse(program, UNSAMPLED_PRIVILEGED);
		else if (is_elf)
			inspect_elf(program, fd, &head.elf, channel);
		CALL(SYS_close, fd);
	}
}
