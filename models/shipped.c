/* Builds models/shipped.model into the program. */
#include <errno.h>

#include "base/error.h"
#include "models/model_file.h"

__asm__(".pushsection .rodata\n"
	"shipped_model:\n"
	".incbin \"models/shipped.model\"\n"
	"shipped_model_end:\n"
	".balign 8\n"
	"shipped_model_size:\n"
	".quad shipped_model_end - shipped_model\n"
	".popsection");
extern const char shipped_model[] __attribute__((visibility("hidden")));
extern const uint64_t shipped_model_size __attribute__((visibility("hidden")));

int model_file_shipped(struct model **out)
{
	if (!shipped_model_size)
		return error_set(-ENOENT,
				 "this advise was built without a model; run `advise train`");
	return model_file_parse(out, NULL, shipped_model, shipped_model_size, "the shipped model");
}
