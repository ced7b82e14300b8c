#include "collector/service_table.h"

#include <glib.h>
#include <string.h>

#include "collector/service_names.h"
#include "collector/symbols/patterns.h"

/* Names are as service_bare_name() leaves them. */
// clang-format off
static const char *const *const entry_points[SERVICE_COUNT] = {
	[SERVICE_ALLOCATION] = PATTERNS(
		/* C */
		"malloc", "calloc", "realloc", "reallocarray", "free", "cfree", "free_sized",
		"memalign", "posix_memalign", "aligned_alloc", "valloc", "malloc_trim",
		"int_malloc", "int_free*", "int_realloc", "malloc_consolidate", "sysmalloc*",
		/* Other allocators, where they are linked statically */
		"je_*", "rjem_*", "mallocx", "sdallocx", "mi_*", "tc_*", "tcmalloc::*",
		"PyObject_Malloc", "PyObject_Free", "PyObject_Realloc",
		/* C++ */
		"operator new*", "operator delete*",
		/* Rust */
		"rust_alloc*", "rust_dealloc", "rust_realloc", "rdl_*", "rustc::__rust_*alloc*",
		"rustc::__rdl_*", "alloc::alloc::*", "alloc::raw_vec::*finish_grow*",
		/* Go */
		"runtime.mallocgc*", "runtime.newobject", "runtime.newarray", "runtime.makeslice",
		"runtime.makemap*", "runtime.rawstring*", "runtime.rawbyteslice", "runtime.convT*"),
	[SERVICE_COLLECTOR] = PATTERNS(
		/* Go; collector/symbols/runtimes.c has the collectors' own threads */
		"runtime.gcWriteBarrier*", "runtime.bulkBarrier*", "runtime.scanobject",
		"runtime.markroot*", "runtime.(?sweepLocked).sweep"),
	[SERVICE_COPY] = PATTERNS(
		/* C */
		"memcpy*", "memmove*", "mempcpy*", "memccpy", "bcopy", "wmemcpy*", "wmemmove*",
		"strcpy*", "stpcpy*", "strncpy*", "stpncpy*", "strlcpy", "wcscpy*",
		"strdup", "strndup",
		/* C++ */
		"std::copy", "std::copy_n", "std::copy_backward", "std::move_backward",
		"std::__copy_move*", "std::uninitialized_copy*", "std::__uninitialized_copy*",
		"std::__relocate_a*", "std::vector::operator=", "std::vector::_M_erase",
		"std::vector::_M_insert_aux", "std::basic_string::_M_construct*",
		"std::basic_string::_M_assign", "std::basic_string::_M_erase",
		"std::basic_string::substr", "std::_Rb_tree::_M_copy", "std::_Hashtable::_M_assign*",
		/* Fortran */
		"gfortran_internal_pack*", "gfortran_internal_unpack*", "gfortran_reshape*",
		"gfortran_?oshift*", "gfortran_cshift*", "gfortran_spread*",
		"gfortran_string_trim*",
		/* Rust */
		"alloc::vec::Vec as core::clone::Clone::*", "alloc::vec::Vec::remove",
		"alloc::vec::Vec::insert*", "alloc::string::String as core::clone::Clone::*",
		"alloc::slice::*to_vec*", "alloc::*::to_owned",
		"hashbrown::* as core::clone::Clone::*",
		/* Go */
		"runtime.memmove", "runtime.duffcopy", "runtime.typedmemmove",
		"runtime.typedslicecopy", "runtime.slicebytetostring", "runtime.stringtoslicebyte",
		"runtime.concatstring*"),
	[SERVICE_GROWTH] = PATTERNS(
		/* C++ */
		"std::vector::_M_realloc_*", "std::vector::_M_default_append",
		"std::vector::_M_range_insert", "std::vector::__push_back_slow_path",
		"std::basic_string::_M_mutate", "std::basic_string::_M_append",
		"std::basic_string::_M_replace*", "std::basic_string::append",
		"std::basic_string::reserve", "std::operator+", "std::_Hashtable::_M_rehash*",
		/* Fortran */
		"gfortran_concat_string*",
		/* Rust */
		"alloc::raw_vec::*grow*", "alloc::raw_vec::*reserve*", "hashbrown::*reserve_rehash*",
		/* Go */
		"runtime.growslice", "runtime.hashGrow", "runtime.growWork*",
		"strings.(?Builder).*", "bytes.(?Buffer).grow"),
	[SERVICE_FILL] = PATTERNS(
		/* C */
		"memset*", "wmemset*", "bzero", "explicit_bzero*",
		/* C++ */
		"std::fill", "std::fill_n", "std::__fill_*", "std::__uninitialized_default_n*",
		/* Go */
		"runtime.memclr*", "runtime.duffzero"),
	[SERVICE_SCAN] = PATTERNS(
		/* C */
		"strlen*", "strnlen*", "strchr*", "strrchr*", "index", "rindex", "memchr*",
		"memrchr*", "rawmemchr*", "strstr*", "strcasestr", "memmem", "strspn*", "strcspn*",
		"strpbrk*", "strcat*", "strncat*", "wcslen*", "wcsnlen*", "wcschr*", "wmemchr*",
		/* C++ */
		"std::basic_string::find*", "std::basic_string::rfind",
		/* Fortran */
		"gfortran_string_index*", "gfortran_string_len_trim*", "gfortran_string_scan*",
		"gfortran_string_verify*",
		/* Rust */
		"core::slice::memchr::*", "core::str::pattern::*", "core::str::count::*",
		"core::str::converts::from_utf8",
		/* Go */
		"runtime.findnull", "runtime.countrunes", "indexbody", "indexbytebody", "countbody",
		"internal/bytealg.Index*", "internal/bytealg.Count*", "strings.Index*",
		"bytes.Index*", "strings.Count", "bytes.Count", "unicode/utf8.RuneCount*"),
	[SERVICE_COMPARISON] = PATTERNS(
		/* C */
		"strcmp*", "strncmp*", "strcasecmp*", "strncasecmp*", "strcoll*", "memcmp*", "bcmp",
		"wcscmp*", "wcsncmp*", "wmemcmp*",
		/* C++ */
		"std::basic_string::compare", "std::char_traits::compare",
		/* Fortran */
		"gfortran_compare_string*",
		/* Rust */
		"\\[*] as core::slice::cmp::SlicePartialEq::*",
		/* Go */
		"runtime.memequal*", "runtime.cmpstring", "memeqbody", "cmpbody",
		"internal/bytealg.Compare*", "strings.EqualFold", "bytes.Equal*"),
	[SERVICE_SEARCH] = PATTERNS(
		/* C */
		"lfind", "lsearch", "getenv",
		/* C++ */
		"std::find", "std::find_if*", "std::__find_if*", "std::any_of", "std::none_of",
		"std::count", "std::count_if", "std::ranges::__find*",
		/* Fortran */
		"gfortran_*findloc*",
		/* Rust */
		"* as core::slice::cmp::SliceContains::*",
		"core::slice::iter::Iter* as *::Iterator::position",
		"core::slice::iter::Iter* as *::Iterator::find*",
		"core::slice::iter::Iter* as *::Iterator::any",
		/* Go */
		"slices.Index*", "slices.Contains*"),
	[SERVICE_HASH] = PATTERNS(
		/* C and C++ */
		"hsearch*", "std::_Hash_bytes", "std::_Hashtable::*", "std::__detail::_Map_base::*",
		"std::__detail::_Hash*", "std::__hash_table::*",
		/* Rust */
		"hashbrown::*", "core::hash::*", "std::hash::*", "std::collections::hash::*",
		/* Go */
		"runtime.mapa*", "runtime.mapdelete*", "runtime.mapiter*", "runtime.memhash*",
		"runtime.strhash", "aeshashbody", "internal/runtime/maps.*"),
	[SERVICE_TREE] = PATTERNS(
		/* C and C++ */
		"tsearch", "tfind", "tdelete", "std::_Rb_tree*", "std::__tree*",
		/* Rust */
		"alloc::collections::btree::*"),
	[SERVICE_COUNTING] = PATTERNS(
		/* C++ */
		"std::_Sp_counted_base::*", "std::__shared_count::*", "std::__weak_count::*",
		"std::__shared_weak_count::*",
		/* Rust */
		"alloc::sync::Arc as core::clone::Clone::*", "alloc::sync::Arc as core::ops::*Drop::*"),
	[SERVICE_REFLECTION] = PATTERNS(
		/* C++ */
		"dynamic_cast", "cxxabiv1::*::__do_dyncast",
		/* Go */
		"reflect.*", "runtime.getitab", "runtime.assert[EI]2I*", "runtime.typeAssert"),
	[SERVICE_CONVERSION] = PATTERNS(
		/* C */
		"printf*", "fprintf*", "sprintf*", "snprintf*", "asprintf*", "dprintf*",
		"swprintf*", "vprintf*", "vfprintf*", "vsprintf*", "vsnprintf*", "vasprintf*",
		"vdprintf*", "vswprintf*", "scanf", "fscanf", "sscanf", "vscanf", "vfscanf*",
		"vsscanf", "strtod*", "strtof*", "strtol*", "strtoul*", "strtoimax", "strtoumax",
		"strtoq", "strtouq", "strfrom*", "atoi", "atol", "atoll", "atof", "ecvt*", "fcvt*",
		"gcvt", "strftime*", "strptime*", "inet_ntop", "inet_pton",
		/* C++ */
		"std::to_string", "std::to_chars*", "std::from_chars*", "std::sto[dfilu]*",
		"gnu_cxx::__stoa*", "gnu_cxx::__to_xstring*", "std::num_put::*", "std::num_get::*",
		"std::__convert_*", "std::*stream::_M_insert", "std::*stream::_M_extract",
		"std::*stream::operator<<", "std::*stream::operator>>",
		"std::basic_*stringstream::*", "std::basic_ios::init", "std::ios_base::ios_base",
		"std::ios_base::?ios_base", "std::__format::*", "std::vformat*",
		/* Fortran */
		"gfortran_st_read*", "gfortran_st_write*", "gfortran_transfer_*",
		/* Rust */
		"core::fmt::*", "alloc::fmt::*", "core::num::*dec2flt*", "core::num::*flt2dec*",
		"core::num::*from_str*", "core::num::*from_ascii*",
		"* as alloc::string::*ToString::*", "*[0-9e] as core::fmt::*",
		"*[0-9e] as core::str::*FromStr::*", "*[0-9e]::from_str_radix",
		"*[0-9e]::from_ascii*", "*[0-9e]::_fmt*",
		/* Go */
		"fmt.*", "strconv.*", "internal/strconv.*", "time.Time.*Format", "time.Parse*"),
	[SERVICE_STREAM] = PATTERNS(
		/* C */
		"getc", "getc_unlocked", "getchar*", "fgetc*", "ungetc", "putc", "putc_unlocked",
		"putchar*", "fputc*", "fgets*", "fputs*", "puts", "fread*", "fwrite*", "getline",
		"getdelim", "getwc*", "fgetwc*", "putwc*", "fputwc*", "feof*", "ferror*", "fseek*",
		"ftell*", "fflush*", "uflow", "overflow", "underflow",
		/* C++ */
		"std::istream::*", "std::ostream::*", "std::basic_istream::*",
		"std::basic_ostream::*", "std::basic_streambuf::*", "std::basic_filebuf::*",
		"std::__ostream_insert", "std::getline", "std::endl", "std::operator>>",
		"std::istreambuf_iterator::*", "gnu_cxx::stdio_sync_filebuf::*",
		/* Fortran */
		"gfortran_fget*", "gfortran_fput*",
		/* Rust */
		"std::io::buffered::*", "std::io::Bytes*", "std::io::Lines*", "std::io::stdio::*",
		"std::io::read_until*", "std::io::append_to_string*",
		/* Go */
		"bufio.*", "encoding/binary.Read", "encoding/binary.Write"),
	[SERVICE_MATH] = PATTERNS(
		/* C, where it is linked statically */
		"exp", "expf", "exp2", "exp2f", "exp10", "expm1", "log", "logf", "log2", "log2f",
		"log10", "log10f", "log1p", "pow", "powf", "sin", "sinf", "cos", "cosf", "sincos",
		"sincosf", "tan", "tanf", "asin", "acos", "atan", "atanf", "atan2", "atan2f",
		"sinh", "cosh", "tanh", "tanhf", "cbrt", "hypot", "fmod", "fmodf", "erf", "erfc",
		"lgamma", "tgamma", "ieee754_*", "exp*_fma", "log*_fma", "pow*_fma", "sin*_fma",
		"cos*_fma",
		/* Go */
		"math.*", "math/cmplx.*"),
	[SERVICE_UNWINDING] = PATTERNS(
		/* C and C++ */
		"Unwind_*", "cxa_throw", "cxa_rethrow", "cxa_allocate_exception",
		"cxa_free_exception", "cxa_begin_catch", "cxa_end_catch", "gxx_personality_*",
		"gcc_personality_*", "std::__throw_*", "std::rethrow_exception", "longjmp*",
		"siglongjmp", "backtrace",
		/* Rust */
		"rust_panic*", "rust_begin_unwind", "rust_start_panic", "core::panicking::*",
		"std::panicking::begin_panic*", "std::panicking::rust_panic*",
		"std::panic::resume_unwind",
		/* Go */
		"runtime.gopanic", "runtime.gorecover", "runtime.recovery", "runtime.Callers",
		"runtime.Caller"),
	[SERVICE_LOCK] = PATTERNS(
		/* C and C++ */
		"pthread_mutex_*lock*", "pthread_rwlock_*lock*", "pthread_spin_*lock", "mtx_*lock",
		"lll_lock_*", "flockfile", "funlockfile",
		/* OpenMP */
		"GOMP_critical_*", "GOMP_atomic_*", "omp_set_*lock", "omp_unset_*lock",
		"kmpc_critical*", "kmpc_end_critical",
		/* Rust */
		"std::sys::*mutex::*", "std::sys::*rwlock::*", "std::sync::*mutex::*",
		"std::sync::*rwlock::*",
		/* Go */
		"sync.(?Mutex).*", "sync.(?RWMutex).*", "internal/sync.(?Mutex).*"),
	[SERVICE_HANDOVER] = PATTERNS(
		/* C and C++ */
		"sem_*wait*", "sem_post*", "new_sem_*",
		"pthread_cond_*", "cnd_*", "std::condition_variable::*", "std::__atomic_futex*",
		/* Rust */
		"std::sync::mpsc::*", "std::sync::mpmc::*", "std::sync::*condvar::*",
		"std::thread::*park*",
		/* Go */
		"runtime.chansend*", "runtime.chanrecv*", "runtime.selectgo", "runtime.selectnb*",
		"runtime.Gosched", "sync.(?Cond).*"),
	[SERVICE_THREAD] = PATTERNS(
		/* C and C++ */
		"pthread_create*", "thrd_create", "fork", "vfork", "posix_spawn*", "system", "popen",
		"pthread_*join*", "pthread_detach", "std::thread::_M_start_thread",
		/* Rust */
		"std::thread::*spawn_unchecked*", "std::process::Command::*",
		/* Go */
		"runtime.newproc*", "runtime.goexit0", "os/exec.*"),
	[SERVICE_CLOCK] = PATTERNS(
		/* C and C++ */
		"clock_gettime*", "gettimeofday", "time", "clock", "vdso_*", "omp_get_wtime",
		"std::chrono::*_clock::now",
		/* Fortran */
		"gfortran_system_clock*", "gfortran_cpu_time*",
		/* Rust */
		"std::time::*::now", "std::time::*::elapsed",
		/* Go */
		"time.Now", "time.now", "time.Since"),
	[SERVICE_TEAM] = PATTERNS(
		/* C and OpenMP */
		"pthread_barrier_wait", "GOMP_barrier*", "GOMP_loop_*", "GOMP_taskwait",
		"gomp_*barrier_wait*", "kmpc_barrier", "kmp_*barrier*",
		/* C++ and Rust */
		"std::barrier::*", "std::sync::barrier::*"),
	[SERVICE_PATTERN] = PATTERNS(
		/* C */
		"regcomp", "regfree", "re_compile_pattern", "pcre_compile*", "pcre2_compile_*",
		"pcre2_jit_compile_*",
		/* C++ */
		"std::__detail::_Compiler::*", "std::__detail::_Scanner*", "std::__detail::_NFA::_M_[ie]*",
		"std::__detail::__compile_nfa*", "std::basic_regex::*",
		/* Rust */
		"regex::*::Regex::new", "regex::builders::*",
		/* Go */
		"regexp.Compile*", "regexp.MustCompile*", "regexp.compile", "regexp/syntax.Parse",
		"regexp/syntax.Compile"),
	[SERVICE_MATCHING] = PATTERNS(
		/* C */
		"regexec", "re_search*", "fnmatch", "pcre_exec", "pcre2_match_*",
		/* C++ */
		"std::__detail::_Executor::*", "std::__detail::__regex_algo_impl",
		/* Rust */
		"regex::*", "regex_automata::*",
		/* Go */
		"regexp.(?Regexp).*"),
	[SERVICE_LOCALE] = PATTERNS(
		/* C */
		"localtime*", "gmtime*", "mktime", "timelocal", "timegm", "ctime*", "tzset",
		"tz_convert", "setlocale", "newlocale", "duplocale", "freelocale", "iconv_open",
		"iconv_close",
		/* C++ */
		"std::locale::*", "std::chrono::locate_zone", "std::chrono::current_zone",
		/* Go */
		"time.LoadLocation*", "time.(?Location).lookup*"),
	[SERVICE_SORT] = PATTERNS(
		/* C */
		"qsort", "qsort_r", "msort_with_tmp*",
		/* C++ */
		"std::sort", "std::stable_sort", "std::__introsort*", "std::__insertion_sort*",
		"std::__final_insertion_sort*", "std::__merge_sort*", "std::__merge_adaptive*",
		"std::__sort*",
		/* Rust */
		"core::slice::sort::*", "alloc::slice::merge_sort*", "alloc::slice::stable_sort*",
		/* Go */
		"sort.Sort", "sort.Stable", "sort.Slice*", "sort.Ints", "sort.Strings",
		"sort.Float64s", "sort.pdqsort*", "slices.Sort*", "slices.pdqsort*"),
};

/* So small that any optimizing build inlines them. */
static const char *const *const accessors = PATTERNS(
	/* C++ */
	"gnu_cxx::__normal_iterator::*", "gnu_cxx::operator*", "gnu_cxx::__ops::*", "std::move",
	"std::forward", "std::min", "std::max", "std::get", "std::__get_helper", "std::*addressof",
	"std::__niter_*", "std::*::operator\\[]", "std::*::operator\\*", "std::*::operator->",
	"std::*::operator++", "std::*::size", "std::*::begin", "std::*::end", "std::*::data",
	"std::*::empty", "std::*::get", "std::*::_M_ptr", "std::*::_M_head", "std::__array_traits::*",
	/* Rust */
	"core::ptr::[cmnrw]*", "core::mem::*", "core::intrinsics::*", "core::ub_checks::*",
	"*::precondition_check", "core::option::*", "core::result::*", "core::cmp::*",
	"core::iter::range::*", "core::ops::range::*", "core::slice::raw::*", "core::slice::index::*",
	"core::slice::iter::Iter* as *::next", "core::num::wrapping_*", "core::num::rotate_*",
	"* as core::iter::range::Step::*", "* as core::slice::index::SliceIndex::*",
	"* as core::ops::index::Index*", "* as core::ops::deref::Deref*", "alloc::vec::Vec::len");
// clang-format on

/* Their inner functions often have no names, and are reached by jumps. */
static const char *const *const libraries[SERVICE_COUNT] = {
	[SERVICE_ALLOCATION] = PATTERNS("libjemalloc.so*", "libtcmalloc*.so*", "libmimalloc.so*",
					"libtbbmalloc*.so*", "libc_malloc_debug.so*"),
	[SERVICE_MATH] = PATTERNS("libm.so*", "libm-2.*.so", "libmvec.so*", "libquadmath*.so*"),
	[SERVICE_CLOCK] = PATTERNS("\\[vdso]"),
	[SERVICE_TEAM] = PATTERNS("libgomp*.so*", "libomp.so*", "libomp-*.so*", "libiomp5.so*"),
};

static const char *const *const activities[SERVICE_COUNT] = {
	[SERVICE_COLLECTOR] = PATTERNS("*garbage collector"),
	[SERVICE_HANDOVER] = PATTERNS("*scheduler"),
	[SERVICE_TEAM] = PATTERNS("*idle workers"),
};

static enum service first_match(const char *const *const table[SERVICE_COUNT], const char *text)
{
	enum service service = 0;

	while (service < SERVICE_COUNT && !patterns_match(table[service], text))
		service++;
	return service;
}

enum service service_of_function(const char *name)
{
	g_autofree char *bare = name ? service_bare_name(name) : NULL;

	return first_match(entry_points, bare);
}

enum service service_of_library(const char *path, const char *function)
{
	const char *slash = path ? strrchr(path, '/') : NULL;
	enum service service = first_match(libraries, slash ? slash + 1 : path);
	g_autofree char *bare =
		function && service == SERVICE_MATH ? service_bare_name(function) : NULL;

	/* The math library also holds <fenv.h>, which computes nothing. */
	return patterns_match(PATTERNS("fe*except*", "fe*round", "fe*env"), bare) ? NO_SERVICE
										  : service;
}

enum service service_of_activity(const char *words)
{
	return first_match(activities, words);
}

bool is_accessor(const char *name)
{
	g_autofree char *bare = name ? service_bare_name(name) : NULL;

	return patterns_match(accessors, bare);
}
