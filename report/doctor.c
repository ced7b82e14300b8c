#include "report/doctor.h"

#include "base/json.h"
#include "base/wrap.h"

enum {
	FINDING_COLUMN = 22,
};

static const char *const status_names[] = { "ok", "limited", "blocked" };

void doctor_print_json(FILE *stream, const struct cpu *cpu, const struct check_list *checks)
{
	json_t *array = json_array();

	ARRAY_EACH(check, *checks)
		json_array_append_new(array, json_pack("{ss ss so so so}", "name", check->name,
						       "status", status_names[check->status],
						       "cause", json_text(check->cause), "finding",
						       json_text(check->finding), "fix",
						       json_text(check->fix)));
	json_print(stream, json_pack("{si so so}", "schema", 1, "cpu", json_text(cpu->id), "checks",
				     array));
}

void doctor_print_text(FILE *stream, const struct cpu *cpu, const struct check_list *checks)
{
	size_t width = wrap_width(stream);

	fprintf(stream, "%s (%s)\n\n", cpu->name, cpu->id);
	ARRAY_EACH(check, *checks) {
		fprintf(stream, "%-8s %-12s ", status_names[check->status], check->name);
		wrap_print(stream, check->finding, FINDING_COLUMN, FINDING_COLUMN, width);
		if (!check->fix)
			continue;
		fprintf(stream, "%*s", FINDING_COLUMN, "fix: ");
		wrap_print(stream, check->fix, FINDING_COLUMN, FINDING_COLUMN, width);
	}
}
