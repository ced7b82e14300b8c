/* What is done once between the last sample and the first name. */
#include "collector/symbols/debuginfod.h"

/* Of the samples. Less is a launcher or a helper, whose functions nobody misses. */
#define LEAST_SHARE 0.1

/* Each version that can write a map holds the pattern of its name. */
static bool can_write_map(struct module *interpreter)
{
	return !interpreter->runtime->scripts.since ||
	       (module_is_readable(interpreter) &&
		image_section_holds(interpreter->elf, ".rodata", "/perf-%"));
}

static char *script_note(const struct symbols *symbols, struct module *interpreter, uint32_t number)
{
	const struct script_support *scripts = &interpreter->runtime->scripts;
	double unnamed = interpreter->script_samples, callerless = 0;
	double least = LEAST_SHARE * symbols->samples;

	ARRAY_EACH(at, symbols->modules) {
		const struct module *module = *at;

		if (module->interpreter != number)
			continue;
		if (perf_map_update(module->jit))
			callerless += module->callerless;
		else
			unnamed += module->script_samples;
	}
	if (unnamed > least && !can_write_map(interpreter))
		return g_strdup_printf(
			"this %s cannot name the script's functions; %s and later can",
			scripts->language, scripts->since);
	if (unnamed > least)
		return g_strdup_printf("to see the script's own functions, run %s with %s",
				       scripts->language, scripts->flags);
	if (callerless > least && scripts->callers_flag)
		return g_strdup_printf("to see which functions call the hot ones, run %s with %s",
				       scripts->language, scripts->callers_flag);
	return NULL;
}

void symbols_finish(struct symbols *symbols, void (*note)(void *context, const char *text),
		    void *context)
{
	g_autofree char *trouble = debuginfod_fetch_missing(symbols);

	if (trouble)
		note(context, trouble);
	for (uint32_t number = 1; number <= symbols->modules.n; number++) {
		struct module *module = registry_module(symbols, number);
		g_autofree char *text = NULL;

		if (module->jit)
			perf_map_update(module->jit);
		if (module->runtime && module->runtime->scripts.language)
			text = script_note(symbols, module, number);
		if (text)
			note(context, text);
	}
}
