#include "report/arrivals.h"

#include "base/text.h"

static void print_model(FILE *stream, const struct arriving_model *model)
{
	static const char *const outcomes[] = { [MODEL_NEW] = "installed as",
						[MODEL_SAME] = "is already installed as",
						[MODEL_REPLACES] = "replaced" };

	text_print_line(stream, "model of %s %s %s", model->cpu.name, outcomes[model->standing],
			model->path);
	if (model->outranked_by)
		text_print_line(
			stream,
			"note: the model trained here still comes first; remove %s to use this one",
			model->outranked_by);
}

void arrivals_print(FILE *stream, const struct arrivals *arrivals)
{
	ARRAY_EACH(sweep, arrivals->sweeps)
		if (arrivals->sweeps_joined)
			text_print_line(stream, "sweep of %s: %zu units added, %zu already there",
					sweep->cpu.id, sweep->new_units,
					sweep->units - sweep->new_units);
	ARRAY_EACH(model, arrivals->models)
		if (model->installed)
			print_model(stream, model);
}
