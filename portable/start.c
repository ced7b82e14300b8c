/* The entry point of the portable program. Linux finds a program's loader only by an absolute path,
 * so this one names none, and maps the bundle's here as the kernel would have. Unlike a wrapper,
 * that leaves /proc/self/exe, the arguments and the environment as they are.
 * Nothing is relocated yet: there is no C library, and no initialised pointer. */
#include <elf.h>
#include <fcntl.h>
#include <linux/limits.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "collector/capture/preload/inside/bytes.h"
#include "collector/capture/preload/inside/machine.h"

#define LOADER_FROM_PROGRAM "../lib/pmu-advise/" LOADER_NAME

enum {
	MOST_SEGMENTS = 32,
	LAST_ERRNO = 4095,
	CANNOT_RUN = 127,
};

#pragma GCC visibility push(hidden)
extern const Elf64_Ehdr __ehdr_start;
void _start(void);
uintptr_t portable_prepare(uintptr_t *stack);
#pragma GCC visibility pop

__asm__(".text\n"
	".globl portable_start\n"
	"portable_start:\n"
#ifdef __x86_64__
	"	mov %rsp, %rdi; call portable_prepare; jmp *%rax\n"
#else
	"	mov x0, sp; bl portable_prepare; br x0\n"
#endif
);

static void require(bool holds)
{
	static const char text[] =
		"advise: cannot load " LOADER_FROM_PROGRAM " from the program's own folder; keep "
		"the unpacked tarball together, and link to bin/advise in place of copying it\n";

	if (holds)
		return;
	CALL(SYS_write, STDERR_FILENO, text, sizeof(text) - 1);
	CALL(SYS_exit_group, CANNOT_RUN);
	__builtin_unreachable();
}

static uintptr_t checked(long result)
{
	require(result >= 0 || result < -LAST_ERRNO);
	return (uintptr_t)result;
}

/* The stack holds argc, the arguments, the environment and then the auxiliary vector. */
static uint64_t *auxiliary(uintptr_t *stack, uint64_t type)
{
	uintptr_t *word = stack + 1 + stack[0] + 1;

	while (*word++)
		continue;
	Elf64_auxv_t *entry = (Elf64_auxv_t *)word;

	for (; entry->a_type != type; entry++)
		require(entry->a_type != AT_NULL);
	return &entry->a_un.a_val;
}

static long open_loader(void)
{
	static char path[PATH_MAX + sizeof(LOADER_FROM_PROGRAM)];
	char *end =
		path + checked(CALL(SYS_readlinkat, AT_FDCWD, "/proc/self/exe", path, PATH_MAX));

	while (end > path && end[-1] != '/')
		end--;
	bytes_copy(end, LOADER_FROM_PROGRAM, sizeof(LOADER_FROM_PROGRAM));
	return (long)checked(CALL(SYS_openat, AT_FDCWD, path, O_RDONLY));
}

/* Over zeroed memory, which is left to hold what the file does not. */
static void map_segment(long fd, const Elf64_Phdr *segment, uintptr_t base, uintptr_t page)
{
	uintptr_t start = base + segment->p_vaddr, slack = start % page;
	int rights = (segment->p_flags & PF_R ? PROT_READ : 0) |
		     (segment->p_flags & PF_W ? PROT_WRITE : 0) |
		     (segment->p_flags & PF_X ? PROT_EXEC : 0);

	checked(CALL(SYS_mprotect, start - slack, slack + segment->p_memsz, rights));
	checked(CALL(SYS_mmap, start - slack, slack + segment->p_filesz, rights,
		     MAP_PRIVATE | MAP_FIXED, fd, segment->p_offset - slack));
	if (segment->p_memsz > segment->p_filesz)
		for (uintptr_t at = start + segment->p_filesz; at % page; at++)
			*(char *)at = 0;
}

/* Returns where it lies. */
static uintptr_t map_loader(Elf64_Ehdr *header, uintptr_t page)
{
	static Elf64_Phdr segments[MOST_SEGMENTS];
	long fd = open_loader();
	uintptr_t size = 0, file_size = checked(CALL(SYS_lseek, fd, 0, SEEK_END));

	require(CALL(SYS_pread64, fd, header, sizeof(*header), 0) == sizeof(*header) &&
		bytes_equal(header->e_ident, ELFMAG, SELFMAG) && header->e_phnum <= MOST_SEGMENTS);
	checked(CALL(SYS_pread64, fd, segments, sizeof(segments), header->e_phoff));
	for (const Elf64_Phdr *at = segments; at < segments + header->e_phnum; at++) {
		require(at->p_offset + at->p_filesz <= file_size);
		if (at->p_type == PT_LOAD)
			size = at->p_vaddr + at->p_memsz; /* they ascend */
	}
	uintptr_t base =
		checked(CALL(SYS_mmap, 0, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));

	for (const Elf64_Phdr *at = segments; at < segments + header->e_phnum; at++)
		if (at->p_type == PT_LOAD)
			map_segment(fd, at, base, page);
	CALL(SYS_close, fd);
	return base;
}

/* The loader needs two program headers that the linker has left out. PT_INTERP names the host's
 * loader, which is the one whose programs the preloaded sampler may enter. */
static void describe_program(uintptr_t *stack)
{
	static const char host_loader[] = LOADER_PATH;
	static Elf64_Phdr segments[MOST_SEGMENTS];
	uintptr_t base = (uintptr_t)&__ehdr_start;
	size_t n = __ehdr_start.e_phnum;

	require(2 + n <= MOST_SEGMENTS);
	segments[0].p_type = PT_PHDR;
	segments[0].p_vaddr = (uintptr_t)segments - base;
	segments[1].p_type = PT_INTERP;
	segments[1].p_vaddr = (uintptr_t)host_loader - base;
	bytes_copy(segments + 2, (const void *)(base + __ehdr_start.e_phoff),
		   n * sizeof(*segments));
	*auxiliary(stack, AT_PHDR) = (uintptr_t)segments;
	*auxiliary(stack, AT_PHNUM) = 2 + n;
	*auxiliary(stack, AT_ENTRY) = (uintptr_t)_start;
}

/* Returns the loader's entry point. */
uintptr_t portable_prepare(uintptr_t *stack)
{
	static Elf64_Ehdr loader;
	uintptr_t base = map_loader(&loader, *auxiliary(stack, AT_PAGESZ));

	*auxiliary(stack, AT_BASE) = base;
	describe_program(stack);
	return base + loader.e_entry;
}
