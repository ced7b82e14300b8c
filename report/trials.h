/* What `advise try` has found. */
#pragma once

#include "advisor/trials.h"
#include "report/advice_text.h"

void trials_print_text(FILE *stream, const struct trials *trials, const struct text_style *style);
void trials_print_json(FILE *stream, const struct trials *trials);

/* Shared by both. A trial that was stopped before its verdict is "same". */
const char *trial_verdict_name(enum trial_verdict verdict);
/* Why a remedy has no trial. */
const char *trials_excuse(const struct remedy *remedy);
/* The build, if there is one, and then the run; NULL if the trial has no lines. The caller
 * g_free()s it. */
char *trial_command(const struct trial *trial);
