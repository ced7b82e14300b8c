#include "workflow/measuring.h"

#include <errno.h>

#include "base/error.h"
#include "collector/host.h"
#include "collector/workload/watched.h"

/* What the choice of a model depends on. */
struct model_question {
	struct judging *judging;
	struct cpu cpu;
	enum access access;
};

int measuring_check(const struct measuring_request *request)
{
	if (*request->command && request->pid)
		return error_set(-EINVAL, "both -p and a program were given; leave one out");
	if (!*request->command && !request->pid)
		return error_set(
			-EINVAL,
			"name a program to run, or a process with -p PID; see `advise --help`");
	return 0;
}

static int ask(const struct model_question *question, struct model_choice *choice)
{
	return model_choose(question->judging->chooser, &question->cpu,
			    question->judging->request->sources, question->access, choice);
}

/* The chooser keeps what it has read. Any failure comes again when it is asked in earnest. */
static void read_model(void *question)
{
	ask(question, &(struct model_choice){ 0 });
}

/* For this CPU, at the level that the run will get. */
static int choose_model(struct judging *judging, enum access most, struct model_choice *choice)
{
	struct model_question question = { judging, .access = most };

	host_cpu(&question.cpu);
	if (most != ACCESS_TIMER) {
		capture_warm_up_during(read_model, &question);

		enum access permitted = capture_best_access();

		question.access = MIN(most, permitted);
	}
	return ask(&question, choice);
}

int measuring_run(const struct measuring_request *request, struct judging *judging,
		  bool needs_model, struct recording **out, int *exit_status)
{
	struct recorder_options options = {
		.capture = { .command = *request->command ? request->command : NULL,
			     .pid = (pid_t)request->pid,
			     .access = request->access,
			     .trace = request->trace,
			     .delay = request->delay,
			     .duration = request->duration,
			     .until_fd = -1 },
		.sources = judging->request->sources,
		.keep_arguments = judging->request->keep_arguments,
		.ready = request->ready,
		.context = request->context,
	};
	struct event_table regrouped = { 0 };
	struct model_choice choice;
	int err = choose_model(judging, request->access, &choice);

	*exit_status = -1;
	if (err && needs_model && judging_insists_on_model(judging))
		return err;
	if (!err && (choice.sources & SOURCE_PMU))
		options.counters = &choice.model->events;
	if (options.counters && (request->plan.no_group || request->plan.no_merge)) {
		ARRAY_EACH(event, *options.counters)
			event_table_add(&regrouped, event);
		pmu_regroup(&regrouped, &request->plan);
		options.counters = &regrouped;
	}
	err = request->workload ? workload_record(request->workload, &options, request->result, out)
				: recorder_run(&options, out, exit_status);
	event_table_clear(&regrouped);
	return err;
}
