#include "collector/sweep/isolated.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "collector/host.h"

enum {
	PATIENCE_SECONDS = 120,
	EXIT_CANNOT_RUN = 77,
};

static int judge(pid_t child, const struct catalogue_family *family)
{
	int status;

	while (waitpid(child, &status, 0) < 0)
		if (errno != EINTR)
			return error_set(-errno, "cannot wait for a kernel: %s", g_strerror(errno));
	if (!status)
		return 0;
	if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_CANNOT_RUN)
		return -ENOTSUP;
	return error_set(-ECHILD, "the kernel %s/%s did not finish (%s) and is left out",
			 family->pathology_name, family->name,
			 WIFSIGNALED(status) ? g_strsignal(WTERMSIG(status)) : "it called exit");
}

int isolated_run(const struct catalogue_family *family, unsigned number,
		 void (*work)(struct variant *variant, void *context, void *results), void *context,
		 void *results, size_t size)
{
	void *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	struct cpu cpu;

	if (shared == MAP_FAILED)
		return error_set(-errno, "no memory for a kernel's counts: %s", g_strerror(errno));
	memcpy(shared, results, size);
	host_cpu(&cpu);

	pid_t child = fork();

	if (!child) {
		prctl(PR_SET_PDEATHSIG, SIGKILL);
		alarm(PATIENCE_SECONDS);

		struct variant *variant = variant_new(family, number, &cpu);

		if (!variant)
			_exit(EXIT_CANNOT_RUN);
		work(variant, context, shared);
		variant_free(variant);
		_exit(0);
	}

	int err = child < 0 ? error_set(-errno, "cannot start a kernel: %s", g_strerror(errno))
			    : judge(child, family);

	if (!err)
		memcpy(results, shared, size);
	munmap(shared, size);
	return err;
}
