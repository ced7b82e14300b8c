#include "kernels/support/fingerprint.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

/* A fact about stored files: it never changes. */
static const char first_release[] =
	" 4k-aliasing=e00605e6 =2897f7b9 branch-mispredict=3d1fa82b"
	" cache-set-conflict=0599de8f call-overhead=ac1a03b4 code-footprint=cf8af00c"
	" context-switches=1b509c56 denormals=8a725849 dependency-chain=97c772b0"
	" division=ea94a015 false-sharing=c6de1bf9 indirect-branch=1f556f3d"
	" lock-contention=0f1e2be5 malloc-churn=a75f5141 memory-bandwidth=c8fb0158"
	" page-faults=0d830be3 pointer-chase=d2120f80 random-access=7c9297b4"
	" redundant-copy=9fcb8082 scalar-loop=8792f136 slow-instruction=52f1b1f4"
	" small-syscalls=22527b8c sparse-line-use=3530e927 spin-wait=851ae73c"
	" split-access=4e0aa6e0 store-forwarding=5fd84779 strided-access=be855b84"
	" sync-io=b8759e30 thread-churn=281a127e thread-imbalance=7885cd76"
	" tlb-pressure=af2bb413 true-sharing=af81cd25 unoptimized-build=8aa4b2ef";

static uint32_t look_up(const char *list, const char *pathology)
{
	g_autofree char *key = g_strconcat(" ", pathology, "=", NULL);
	const char *found = strstr(list, key);

	return found ? (uint32_t)strtoul(found + strlen(key), NULL, 16) : 0;
}

uint32_t fingerprint_built_in(const char *pathology)
{
	return look_up(FINGERPRINTS, pathology);
}

uint32_t fingerprint_first_release(const char *pathology)
{
	return look_up(first_release, pathology);
}
