/* Something to advise on in the guest: it maps, touches and unmaps the same memory over and over.
 * With an argument, it also works a little on each page. */
#include <stddef.h>
#include <sys/mman.h>

enum {
	BYTES = 4 << 20,
};

int main(int argc, char **argv)
{
	const int work = argc > 1 ? 300 : 0;

	(void)argv;
	for (int round = 0; round < 20; round++) {
		char *pages = mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS,
				   -1, 0);

		if (pages == MAP_FAILED)
			return 1;
		for (size_t at = 0; at < BYTES; at += 4096) {
			pages[at] = 1;
			for (volatile int i = 0; i < work; i++)
				continue;
		}
		munmap(pages, BYTES);
	}
	return 0;
}
