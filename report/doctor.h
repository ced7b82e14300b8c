/* The formats of `advise doctor`. */
#pragma once

#include <stdio.h>

#include "profile/check.h"
#include "profile/cpu.h"

void doctor_print_text(FILE *stream, const struct cpu *cpu, const struct check_list *checks);
void doctor_print_json(FILE *stream, const struct cpu *cpu, const struct check_list *checks);
