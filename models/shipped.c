/* Builds models/shipped.model into the program. */
#include <errno.h>

#include "base/embed.h"
#include "base/error.h"
#include "models/model_file.h"

EMBED_FILE(char, shipped_model, "models/shipped.model");

int model_file_shipped(struct model **out)
{
	if (!shipped_model_size)
		return error_set(-ENOENT,
				 "this advise was built without a model; run `advise train`");
	return model_file_parse(out, NULL, shipped_model, shipped_model_size, "the shipped model");
}
