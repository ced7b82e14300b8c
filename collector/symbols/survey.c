#include "collector/symbols/survey.h"

static void follow_pool(struct survey *survey, const struct runtime *runtime,
			struct code_address code)
{
	survey->called_by_libc = runtime && runtime->starts_threads;
	if (survey->called_by_libc)
		return;
	if (!runtime || !runtime->idle_workers || (runtime->has_own_jobs && survey->pool.module))
		survey->busy = true;
	survey->pool = code;
}

void survey_frame(struct survey *survey, struct address_space *space, struct code_address code)
{
	struct module *module = registry_module(space->symbols, code.module);

	survey->frames++;
	survey->ends_in_jit = module && module->jit;
	if (module && module->jit)
		perf_map_meet(module->jit, code.offset);
	if (!module || survey->reached_user)
		return;
	module->seen += survey->running && (survey->frames == 1 || !module->system);
	survey->reached_user = !module->system;
	follow_pool(survey, module->runtime, code);
}

/* The count moves to the process's generated code once it has some. */
static void count_script_sample(const struct survey *survey, struct address_space *space)
{
	struct module *interpreter = registry_module(space->symbols, space->interpreter);
	struct module *jit = registry_module(space->symbols, space->jit);

	if (!interpreter)
		return;
	if (!jit) {
		interpreter->script_samples++;
		space->samples_before_jit++;
		return;
	}
	interpreter->script_samples -= space->samples_before_jit;
	jit->script_samples += space->samples_before_jit + 1;
	space->samples_before_jit = 0;
	jit->interpreter = space->interpreter;
	jit->callerless += survey->ends_in_jit;
}

void survey_end(const struct survey *survey, struct address_space *space)
{
	struct module *pool = registry_module(space->symbols, survey->pool.module);

	if (pool && !survey->busy && survey->called_by_libc)
		map_put(&pool->idle_sites, survey->pool.offset, 0);
	if (!survey->running)
		return;
	space->symbols->samples++;
	count_script_sample(survey, space);
}
