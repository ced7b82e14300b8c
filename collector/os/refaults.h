/* Tells memory that is touched once and kept from memory that is mapped again and again: the page
 * faults of a process beyond the growth of its resident size were for pages that it gave back. */
#pragma once

#include "collector/os/events.h"

/* One process's faults by site. It is shared by the ledgers of its threads. */
struct refaults;

/* The caller holds one reference. A process that `predates` the capture starts from the size that
 * it is first seen with, and any other from nothing. */
struct refaults *refaults_new(bool predates);
struct refaults *refaults_share(struct refaults *refaults);
/* Drops a reference. The last one adds the counts, unless `counts` is NULL. */
void refaults_release(struct refaults *refaults, const struct os_counts *counts);

/* `status` is the text of a thread's status file. */
void refaults_see_size(struct refaults *refaults, const char *status);
void refaults_add(struct refaults *refaults, size_t site, double faults);
