#include "collector/symbols/runtimes.h"

#include <glib.h>

#include "collector/symbols/image.h"
#include "collector/symbols/patterns.h"

static const struct activity go_activities[] = {
	{ "Go's garbage collector",
	  PATTERNS("runtime.gcBgMarkWorker*", "runtime.gcAssistAlloc*", "runtime.gcDrain*",
		   "runtime.gcStart*", "runtime.gcMark*", "runtime.bgsweep", "runtime.sweepone*",
		   "runtime.bgscavenge", "runtime.(?pageAlloc).scavenge*",
		   "runtime.(?mheap).reclaim", "runtime.forcegchelper", "runtime.wbBufFlush*",
		   "runtime.forEachP*") },
	{ "Go's scheduler", PATTERNS("runtime.schedule", "runtime.mcall", "runtime.mstart*",
				     "runtime.sysmon", "runtime.asyncPreempt*", "runtime.sigtramp*",
				     "runtime.gogo", "gogo", "runtime.clone") },
	{ "Go's growing of stacks", PATTERNS("runtime.morestack*") },
	{ 0 },
};

static const struct activity python_activities[] = {
	{ "Python's garbage collector", PATTERNS("gc_collect_main", "_PyGC_Collect") },
	{ 0 },
};

static const struct activity node_activities[] = {
	{ "node's garbage collector",
	  PATTERNS("v8::internal::Heap::Collect*Garbage*", "v8::internal::IncrementalMarking*",
		   "v8::internal::ConcurrentMarking::*", "v8::internal::Scavenger*",
		   "v8::internal::*Sweeper::*", "v8::internal::*MarkingJob::*",
		   "v8::internal::PageEvacuationJob::*", "v8::internal::PointersUpdatingJob::*",
		   "v8::internal::MemoryAllocator::Unmapper::*") },
	{ "node's JIT compiler",
	  PATTERNS("v8::internal::Compiler::*", "v8::internal::compiler::*",
		   "v8::internal::OptimizedCompilationJob::*", "v8::internal::maglev::*",
		   "v8::internal::baseline::*", "v8::internal::wasm::*Compil*") },
	{ "node's background threads",
	  PATTERNS("node::PlatformWorkerThread", "node::*::DelayedTaskScheduler::*",
		   "node::inspector::StartIoThreadMain") },
	{ 0 },
};

static const struct activity java_activities[] = {
	{ "Java's garbage collector",
	  PATTERNS("GangWorker::run", "GangWorker::loop", "WorkerThread::run", "GCTaskThread::run",
		   "ConcurrentGCThread::run", "VM_*Collect*::doit", "VM_*GC*::doit",
		   "VM_G1*::doit") },
	{ "Java's JIT compiler",
	  PATTERNS("CompileBroker::compiler_thread_loop", "NMethodSweeper::sweeper_loop") },
	{ "Java's background threads",
	  PATTERNS("VMThread::run", "WatcherThread::run", "*Thread::*_thread_entry",
		   "signal_thread_entry", "JVM_WaitForReferencePendingList") },
	{ 0 },
};

const struct runtime go_runtime = { .activities = go_activities };

static const struct runtime runtimes[] = {
	{ .libraries = PATTERNS("libc.so*", "libc-2.*.so", "libpthread*.so*", "ld-linux*.so*",
				"ld-musl-*", "\\[vdso]", "*advise-sampler*"),
	  .starts_threads = true },
	{ .libraries = PATTERNS("libm.so*", "libm-2.*.so", "libmvec.so*", "libgcc_s*.so*",
				"libstdc++.so*", "libc++.so*", "libc++abi.so*", "libunwind.so*",
				"libatomic.so*", "lib[alt]san.so*", "libubsan.so*", "libclang_rt.*",
				"libgfortran*.so*", "libquadmath*.so*", "libgnat-*.so*",
				"libstd-*.so", "libjemalloc.so*", "libtcmalloc*.so*",
				"libmimalloc.so*", "libtbbmalloc*.so*", "libc_malloc_debug.so*") },
	{ .libraries = PATTERNS("libgomp*.so*", "libomp.so*", "libomp-*.so*", "libiomp5.so*"),
	  .idle_workers = "OpenMP's idle workers" },
	{ .libraries = PATTERNS("libtbb.so*"), .idle_workers = "TBB's idle workers" },
	{ .libraries = PATTERNS("lib*openblas*.so*", "libblas.so*", "libcblas.so*", "liblapack.so*",
				"libblis*.so*", "libmkl_*.so*"),
	  .idle_workers = "BLAS's idle workers",
	  .has_own_jobs = true },
	{ .libraries = PATTERNS("libpython[23]*.so*"),
	  .programs = PATTERNS("python*"),
	  .symbol = "Py_*Main",
	  .scripts = { "Python", "-X perf (or PYTHONPERFSUPPORT=1)", "3.12", NULL },
	  .activities = python_activities },
	{ .libraries = PATTERNS("libnode.so*"),
	  .programs = PATTERNS("node*"),
	  .symbol = "_ZN4node5Start*",
	  .scripts = { "node", "--perf-basic-prof --interpreted-frames-native-stack", NULL, NULL },
	  .activities = node_activities },
	{ .libraries = PATTERNS("libjvm.so"),
	  .scripts = { "Java",
		       "-XX:+UnlockDiagnosticVMOptions -XX:+DumpPerfMapAtExit -XX:+PreserveFramePointer",
		       "16", "-XX:+PreserveFramePointer" },
	  .activities = java_activities },
	{ .programs = PATTERNS("java*"), .symbol = "JLI_Launch" },
};

const struct runtime *runtime_of_file(const char *path, Elf *elf)
{
	g_autofree char *name = g_path_get_basename(path);

	for (const struct runtime *at = runtimes; at < runtimes + G_N_ELEMENTS(runtimes); at++)
		if (patterns_match(at->libraries, name) ||
		    (patterns_match(at->programs, name) && image_has_dynamic_name(elf, at->symbol)))
			return at;
	return NULL;
}

const char *runtime_activity(const struct runtime *runtime, const char *function)
{
	for (const struct activity *at = runtime ? runtime->activities : NULL; at && at->words;
	     at++)
		if (patterns_match(at->entry_points, function))
			return at->words;
	return NULL;
}
