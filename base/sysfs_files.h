/* Files below /sys. As for perf, $SYSFS_PATH replaces that folder. */
#pragma once

#include <sched.h>
#include <stdbool.h>
#include <stdint.h>

/* The caller g_free()s it. */
char *sysfs_path(const char *relative);

/* The stripped text of a file, or NULL. The caller g_free()s it. */
char *sysfs_read(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Takes the next range off a list such as "0-7,32". */
bool sysfs_next_range(const char **list, uint64_t *low, uint64_t *high);

/* Adds the CPUs of such a list. False if some lie beyond what a set can hold. */
bool sysfs_add_cpus(cpu_set_t *cpus, const char *list);
