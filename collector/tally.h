/* Counts by site while a program runs. A site is one backtrace in one executable. Counts must add
 * up over sites, since a region is their sum. */
#pragma once

#include "collector/symbols/symbols.h"

struct tally;

/* Where an event happened. Of a region's clues for one event, the heaviest is kept. */
struct tally_clue {
	double weight;
	struct code_address code; /* module NO_MODULE: the site itself */
	struct data_address data; /* kind DATA_UNKNOWN: none */
	const char *object;	  /* a name, where `data` gives none; or NULL */
	const char *detail;	  /* "stride 4,096 bytes", or NULL */
};

/* Counts arise at the time of the sample that is being delivered. A source that adds them later
 * keeps the sample's tally_focus() and sets it again; NONE spreads them over the site's time. */
size_t tally_focus(const struct tally *tally);
void tally_set_focus(struct tally *tally, size_t focus);
/* For what arose all through that time, on the samples' clock. */
void tally_widen_focus(struct tally *tally, size_t site, double from, double to);

/* Each site starts with 0 of every event in the recording's table. */
void tally_add(struct tally *tally, size_t site, size_t event, double amount);

/* Adds to the variance of a count, which gives the region its standard error. */
void tally_add_variance(struct tally *tally, size_t site, size_t event, double variance);

/* The event is counted only in watched time, and there for this share of it. It is missing in a
 * region with too little of that, and with a share of 0 in all. */
void tally_set_counted(struct tally *tally, size_t event, double share);
/* The share that was watched of the `seconds` in which samples saw the site running. Time in the
 * kernel that is added to it later has no say. */
void tally_set_watched(struct tally *tally, size_t site, double seconds, double share);

/* Running time that no sample stands for, such as time in the kernel at ACCESS_USER. */
void tally_add_running(struct tally *tally, size_t site, double seconds);

/* The part of such time that went to system calls. */
void tally_add_unseen_calls(struct tally *tally, size_t site, double seconds);
/* Adds all of that so far to the event, at each site. */
void tally_count_unseen_calls(struct tally *tally, size_t event);

/* Running time that turns out to have been spent in the kernel. */
void tally_add_kernel(struct tally *tally, size_t site, double seconds);

/* Copies the clue. Those for the same site and event add their weights, and the first one stays. */
void tally_add_clue(struct tally *tally, size_t site, size_t event, const struct tally_clue *clue);

/* The function at `depth` of the site's backtrace was seen to loop over the code from `below`
 * bytes before its address to `above` bytes after. */
void tally_add_loop(struct tally *tally, size_t site, size_t depth, uint32_t below, uint32_t above);

/* A sample of so many `seconds` landed behind the instruction at `code`, which may be the call of
 * its function. A site's line is that of the cause which most of its samples have. */
void tally_add_cause(struct tally *tally, size_t site, double seconds, struct code_address code,
		     bool in_caller);
