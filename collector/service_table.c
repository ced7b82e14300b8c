#include "collector/service_table.h"

#include <glib.h>
#include <string.h>

#include "collector/symbols/patterns.h"

/* Names are as bare_name() leaves them. */
// clang-format off
static const char *const *const entry_points[SERVICE_COUNT] = {
	[SERVICE_ALLOCATION] = PATTERNS(
		/* C */
		"malloc", "calloc", "realloc", "reallocarray", "free", "cfree", "free_sized",
		"memalign", "posix_memalign", "aligned_alloc", "valloc", "malloc_trim",
		"int_malloc", "int_free*", "int_realloc",
		/* C++ */
		"operator new*", "operator delete*",
		/* Rust */
		"rust_alloc*", "rust_dealloc", "rust_realloc", "rdl_*", "rustc::__rust_*alloc*",
		"rustc::__rdl_*", "alloc::alloc::*", "alloc::raw_vec::finish_grow*",
		"<alloc::raw_vec::*>::finish_grow*",
		/* Go */
		"runtime.mallocgc*", "runtime.newobject", "runtime.newarray", "runtime.makeslice",
		"runtime.makemap*"),
	[SERVICE_COPY] = PATTERNS(
		/* C */
		"memcpy*", "memmove*", "mempcpy*", "memccpy", "bcopy", "wmemcpy*", "wmemmove*",
		"strcpy*", "stpcpy*", "strncpy*", "stpncpy*", "strlcpy", "wcscpy*",
		/* Go */
		"runtime.memmove", "runtime.duffcopy", "runtime.typedmemmove",
		"runtime.typedslicecopy"),
	[SERVICE_FILL] = PATTERNS(
		/* C */
		"memset*", "wmemset*", "bzero", "explicit_bzero*",
		/* Go */
		"runtime.memclr*", "runtime.duffzero"),
	[SERVICE_SCAN] = PATTERNS(
		/* C */
		"strlen*", "strnlen*", "strchr*", "strrchr*", "index", "rindex", "memchr*",
		"memrchr*", "rawmemchr*", "strcmp*", "strncmp*", "strcasecmp*", "strncasecmp*",
		"strcoll*", "memcmp*", "bcmp", "strstr*", "strcasestr", "memmem", "strspn*",
		"strcspn*", "strpbrk*", "strcat*", "strncat*", "wcslen*", "wcsnlen*", "wcschr*",
		"wcscmp*", "wcsncmp*", "wmemchr*", "wmemcmp*",
		/* C++ */
		"std::*basic_string<*>::find*", "std::*basic_string<*>::rfind",
		"std::*basic_string<*>::compare",
		/* Fortran */
		"gfortran_compare_string*", "gfortran_string_index*", "gfortran_string_len_trim*",
		"gfortran_string_scan*", "gfortran_string_verify*",
		/* Rust */
		"core::slice::memchr::*", "core::str::pattern::*", "<core::str::pattern::*",
		"core::str::count::*", "core::str::converts::from_utf8",
		/* Go */
		"runtime.memequal*", "runtime.cmpstring", "runtime.findnull", "memeqbody",
		"cmpbody", "indexbody", "indexbytebody", "countbody", "internal/bytealg.*",
		"strings.Index*", "bytes.Index*", "strings.Count", "bytes.Count",
		"unicode/utf8.RuneCount*"),
	[SERVICE_CONVERSION] = PATTERNS(
		/* C */
		"printf*", "fprintf*", "sprintf*", "snprintf*", "asprintf*", "dprintf*",
		"swprintf*", "vprintf*", "vfprintf*", "vsprintf*", "vsnprintf*", "vasprintf*",
		"vdprintf*", "vswprintf*", "scanf", "fscanf", "sscanf", "vscanf", "vfscanf*",
		"vsscanf", "strtod*", "strtof*", "strtol*", "strtoul*", "strtoimax", "strtoumax",
		"strtoq", "strtouq", "strfrom*", "atoi", "atol", "atoll", "atof", "ecvt*", "fcvt*",
		"gcvt", "strftime*", "strptime*", "inet_ntop", "inet_pton",
		/* C++ */
		"std::to_string", "std::*::to_string", "std::to_chars*", "std::from_chars*",
		"std::*::sto[dfilu]*", "gnu_cxx::__stoa*", "gnu_cxx::__to_xstring*",
		"std::num_put<*", "std::num_get<*", "std::*::num_put<*", "std::*::num_get<*",
		"std::__convert_*", "std::*stream*::_M_insert<*", "std::*stream*::_M_extract<*",
		"std::*stream*::operator<<", "std::*stream*::operator>>", "std::*stringstream<*",
		"std::basic_ios<*>::init", "std::ios_base::ios_base", "std::ios_base::?ios_base",
		"std::__format::*", "std::vformat*",
		/* Fortran */
		"gfortran_st_read*", "gfortran_st_write*", "gfortran_transfer_*",
		/* Rust */
		"core::fmt::*", "<core::fmt::*", "alloc::fmt::*", "core::num::*dec2flt*",
		"core::num::*flt2dec*", "core::num::*from_str*", "core::num::*from_ascii*",
		"<* as alloc::string::*ToString>::*",
		"<[fiu][0-9s]* as core::fmt::*", "<[fiu][0-9s]* as core::str::*FromStr>::*",
		/* Go */
		"fmt.*", "strconv.*", "internal/strconv.*"),
	[SERVICE_STREAM] = PATTERNS(
		/* C */
		"getc", "getc_unlocked", "getchar*", "fgetc*", "ungetc", "putc", "putc_unlocked",
		"putchar*", "fputc*", "fgets*", "fputs*", "puts", "fread*", "fwrite*", "getline",
		"getdelim", "getwc*", "fgetwc*", "putwc*", "fputwc*", "feof*", "ferror*", "fseek*",
		"ftell*", "fflush*", "uflow", "overflow", "underflow",
		/* C++ */
		"std::istream::*", "std::ostream::*", "std::*basic_istream<*",
		"std::*basic_ostream<*", "std::*basic_streambuf<*", "std::*basic_filebuf<*",
		"std::__ostream_insert<*", "std::getline<*", "std::endl<*", "std::operator>><*",
		"gnu_cxx::stdio_sync_filebuf<*",
		/* Fortran */
		"gfortran_fget*", "gfortran_fput*",
		/* Rust */
		"std::io::buffered::*", "<std::io::buffered::*", "<std::io::Bytes<*",
		"<std::io::Lines<*", "<std::io::stdio::*", "std::io::stdio::Std*",
		"std::io::read_until*", "std::io::append_to_string*",
		"<&std::io::stdio::*",
		/* Go */
		"bufio.*"),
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
		"sem_wait", "sem_trywait", "sem_post", "lll_lock_*", "flockfile", "funlockfile",
		/* OpenMP */
		"GOMP_critical_*", "GOMP_atomic_*", "omp_set_*lock", "omp_unset_*lock",
		"kmpc_critical*", "kmpc_end_critical",
		/* Rust */
		"std::sys::*mutex::*", "std::sys::*rwlock::*", "std::sync::*mutex::*",
		"std::sync::*rwlock::*",
		"<std::sys::*mutex::*", "<std::sys::*rwlock::*",
		/* Go */
		"sync.(?Mutex).*", "sync.(?RWMutex).*", "internal/sync.(?Mutex).*"),
	[SERVICE_TEAM] = PATTERNS(
		/* C and OpenMP */
		"pthread_barrier_wait", "GOMP_barrier*", "GOMP_loop_*", "GOMP_taskwait",
		"gomp_*barrier_wait*", "kmpc_barrier", "kmp_*barrier*"),
	[SERVICE_PATTERN] = PATTERNS(
		/* C */
		"regcomp", "regfree", "re_compile_pattern", "pcre_compile*", "pcre2_compile_*",
		"pcre2_jit_compile_*",
		/* C++ */
		"std::__detail::_Compiler<*", "std::__detail::_Scanner*", "std::__detail::_NFA*",
		"std::__detail::__compile_nfa*", "std::*basic_regex<*",
		/* Rust */
		"regex::*::Regex::new", "regex::builders::*",
		/* Go */
		"regexp.Compile*", "regexp.MustCompile*", "regexp.compile", "regexp/syntax.Parse",
		"regexp/syntax.Compile"),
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
		"std::sort<*", "std::stable_sort<*", "std::__introsort*", "std::__insertion_sort*",
		"std::__final_insertion_sort*", "std::__merge_sort*", "std::__merge_adaptive*",
		"std::__1::__introsort*", "std::__1::__sort*",
		/* Rust */
		"core::slice::sort::*", "alloc::slice::merge_sort*", "alloc::slice::stable_sort*",
		/* Go */
		"sort.Sort", "sort.Stable", "sort.Slice*", "sort.Ints", "sort.Strings",
		"sort.Float64s", "sort.pdqsort*", "slices.Sort*", "slices.pdqsort*"),
};
// clang-format on

/* Their inner functions often have no names, and are reached by jumps. */
static const char *const *const libraries[SERVICE_COUNT] = {
	[SERVICE_ALLOCATION] = PATTERNS("libjemalloc.so*", "libtcmalloc*.so*", "libmimalloc.so*"),
	[SERVICE_MATH] = PATTERNS("libm.so*", "libm-2.*.so", "libmvec.so*", "libquadmath*.so*"),
	[SERVICE_TEAM] = PATTERNS("libgomp*.so*", "libomp.so*", "libomp-*.so*", "libiomp5.so*"),
};

static enum service first_match(const char *const *const table[SERVICE_COUNT], const char *text)
{
	enum service service = 0;

	while (service < SERVICE_COUNT && !patterns_match(table[service], text))
		service++;
	return service;
}

/* Without leading underscores, and what glibc puts before the aliases of its functions. */
static const char *bare_name(const char *name)
{
	static const char *const prefixes[] = { "GI_", "libc_", "IO_", "isoc99_", "isoc23_" };

	name += strspn(name, "_");
	for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
		if (g_str_has_prefix(name, prefixes[i])) {
			name += strlen(prefixes[i]);
			name += strspn(name, "_");
		}
	return name;
}

enum service service_of_function(const char *name)
{
	if (!name)
		return NO_SERVICE;

	const char *bare = bare_name(name);
	g_autofree char *without_plt = g_strndup(bare, strcspn(bare, "@"));

	return first_match(entry_points, without_plt);
}

enum service service_of_library(const char *path, const char *function)
{
	const char *slash = path ? strrchr(path, '/') : NULL;

	/* The math library also holds <fenv.h>, which computes nothing. */
	if (function &&
	    patterns_match(PATTERNS("fe*except*", "fe*round", "fe*env"), bare_name(function)))
		return NO_SERVICE;
	return first_match(libraries, slash ? slash + 1 : path);
}
