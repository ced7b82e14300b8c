/* What is in the way of measuring on this host, and how to remove it. */
#pragma once

#include "base/listener.h"
#include "profile/check.h"
#include "profile/cpu.h"

/* Describes the CPU and appends the checks. It changes nothing. */
void doctor_examine(const struct listener *listener, struct cpu *cpu, struct check_list *checks);
