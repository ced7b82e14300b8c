/* C has no `catch`, so call_guarded() names a personality routine of its own. The runtime's real
 * unwinder then searches and unwinds the stack as it does for C++ and Rust. */
#include <setjmp.h>
#include <stdlib.h>
#include <unwind.h>

#include "kernels/support/chore.h"
#include "kernels/support/runtime.h"

static const struct pathology words = {
	.name = "exception-churn",
	.group = "work",
	.headline = "exceptions are thrown so often that unwinding the stack takes the time",
	.help = "return a value for outcomes that are common: `std::optional`, `std::expected`, `find` or `std::from_chars` in C++, a `Result` in Rust, an `error` in Go, a status code in C",
	.what = "An exception or a panic reports something ordinary, such as a missing key or a malformed field, or serves to leave a loop.",
	.why = "A `try` block is free, but a throw looks up and interprets the unwind tables of every frame, twice. That takes microseconds, where a return takes nanoseconds.",
	.leave = "Leave it if the throws are real errors that a normal run does not have.",
	.before =
		"try { sum += std::stoi(field); } catch (const std::invalid_argument &) { skipped++; }",
	.after =
		"if (std::from_chars(first, last, value).ec == std::errc()) sum += value; else skipped++;",
};

enum {
	ITEMS = 16, /* in one unit */
	TRACE = 64, /* frames that an error remembers */
};

struct thrower {
	struct chore chore;
	unsigned depth;	 /* calls between the handler and the failure */
	unsigned layers; /* handlers, of which all but the outermost throw again */
	uint64_t period, until_failure, sum;
	void (*fail)(struct thrower *);
	bool throws, from_cxx;

	jmp_buf *handler;
	struct _Unwind_Exception own, *caught;
	unsigned traced;

	__typeof__(_Unwind_RaiseException) *raise;
	__typeof__(_Unwind_ForcedUnwind) *force;
	__typeof__(_Unwind_Backtrace) *backtrace;
	void *(*cxx_allocate)(size_t);
	void (*cxx_throw)(void *object, void *type, void (*destroy)(void *));
	void *(*cxx_begin_catch)(void *);
	void (*cxx_end_catch)(void);
	void (*cxx_invalid_argument)(const char *);
	void (*cxx_out_of_range)(const char *, ...);
	void *cxx_int_type;
};

/* The unwinder hands a personality routine nothing of ours. */
static struct thrower *current;

/* Assembly names it, so it has a name that no compiler changes. */
static _Unwind_Reason_Code catch_all(int version, _Unwind_Action actions,
				     _Unwind_Exception_Class class,
				     struct _Unwind_Exception *exception,
				     struct _Unwind_Context *context) __asm__("catch_all");

__attribute__((used)) static _Unwind_Reason_Code catch_all(int version, _Unwind_Action actions,
							   _Unwind_Exception_Class class,
							   struct _Unwind_Exception *exception,
							   struct _Unwind_Context *context)
{
	(void)version, (void)class, (void)context;
	if (actions & _UA_SEARCH_PHASE)
		return _URC_HANDLER_FOUND;
	current->caught = exception;
	longjmp(*current->handler, 1);
}

/* Works at each level, and returns whether the item was good. */
KERNEL_FUNCTION bool descend(struct thrower *t, unsigned depth)
{
	t->sum += chore_do(&t->chore, t->sum, 1);
	if (depth) {
		bool good = descend(t, depth - 1);

		KERNEL_KEEP(good);
		return good;
	}
	if (--t->until_failure)
		return true;
	t->until_failure = t->period;
	if (t->throws) {
		t->fail(t);
		abort(); /* the unwinder found no handler */
	}
	return false;
}

static bool attempt(struct thrower *t, unsigned layers);

KERNEL_FUNCTION void call_guarded(struct thrower *t, unsigned layers)
{
	/* 0x1b: the address is stored in four bytes, relative to where it stands. */
	__asm__ volatile(".cfi_personality 0x1b, catch_all");
	if (layers == 1)
		descend(t, t->depth);
	else if (!attempt(t, layers - 1))
		t->fail(t);
	KERNEL_KEEP(t);
}

/* A `try` block and its handler. */
static bool attempt(struct thrower *t, unsigned layers)
{
	jmp_buf handler, *outer = t->handler;

	t->handler = &handler;
	if (setjmp(handler)) {
		t->handler = outer;
		if (t->from_cxx) {
			t->cxx_begin_catch(t->caught);
			t->cxx_end_catch();
		}
		return false;
	}
	call_guarded(t, layers);
	t->handler = outer;
	return true;
}

KERNEL_FUNCTION void with_exceptions(void *state, uint64_t n)
{
	struct thrower *t = current = state;

	t->throws = true;
	for (n *= ITEMS; n; n--)
		KERNEL_KEEP(attempt(t, t->layers));
}

KERNEL_FUNCTION void with_results(void *state, uint64_t n)
{
	struct thrower *t = state;

	t->throws = false;
	for (n *= ITEMS; n; n--)
		KERNEL_KEEP(descend(t, t->depth));
}

/* The ways to fail. None ends in a tail call, so that each is on the stack as the guilty one. */
KERNEL_FUNCTION void raise_own(struct thrower *t)
{
	t->raise(&t->own);
	KERNEL_KEEP(t);
}

static _Unwind_Reason_Code keep_unwinding(int version, _Unwind_Action actions,
					  _Unwind_Exception_Class class,
					  struct _Unwind_Exception *exception,
					  struct _Unwind_Context *context, void *argument)
{
	(void)version, (void)actions, (void)class, (void)exception, (void)context, (void)argument;
	return _URC_NO_REASON;
}

KERNEL_FUNCTION void force_own(struct thrower *t)
{
	t->force(&t->own, keep_unwinding, NULL);
	KERNEL_KEEP(t);
}

static _Unwind_Reason_Code count_frame(struct _Unwind_Context *context, void *thrower)
{
	struct thrower *t = thrower;

	(void)context;
	return ++t->traced < TRACE ? _URC_NO_REASON : _URC_END_OF_STACK;
}

KERNEL_FUNCTION void raise_with_trace(struct thrower *t)
{
	t->traced = 0;
	t->backtrace(count_frame, t);
	t->raise(&t->own);
	KERNEL_KEEP(t);
}

KERNEL_FUNCTION void throw_int(struct thrower *t)
{
	int *code = t->cxx_allocate(sizeof(*code));

	*code = 1;
	t->cxx_throw(code, t->cxx_int_type, NULL);
	KERNEL_KEEP(t);
}

/* What `std::stoi` and `std::vector::at` call. */
KERNEL_FUNCTION void throw_invalid_argument(struct thrower *t)
{
	t->cxx_invalid_argument("the field is not a number");
	KERNEL_KEEP(t);
}

KERNEL_FUNCTION void throw_out_of_range(struct thrower *t)
{
	t->cxx_out_of_range("index %zu is not below the size, %zu", (size_t)t->sum, (size_t)ITEMS);
	KERNEL_KEEP(t);
}

static bool find_cxx(struct thrower *t)
{
	return RUNTIME_FIND(t->cxx_allocate, RUNTIME_CXX, "__cxa_allocate_exception") &&
	       RUNTIME_FIND(t->cxx_throw, RUNTIME_CXX, "__cxa_throw") &&
	       RUNTIME_FIND(t->cxx_begin_catch, RUNTIME_CXX, "__cxa_begin_catch") &&
	       RUNTIME_FIND(t->cxx_end_catch, RUNTIME_CXX, "__cxa_end_catch") &&
	       RUNTIME_FIND(t->cxx_int_type, RUNTIME_CXX, "_ZTIi") &&
	       RUNTIME_FIND(t->cxx_invalid_argument, RUNTIME_CXX,
			    "_ZSt24__throw_invalid_argumentPKc") &&
	       RUNTIME_FIND(t->cxx_out_of_range, RUNTIME_CXX, "_ZSt24__throw_out_of_range_fmtPKcz");
}

static bool find_unwinder(struct thrower *t)
{
	return RUNTIME_FIND(t->raise, RUNTIME_UNWINDER, "_Unwind_RaiseException") &&
	       RUNTIME_FIND(t->force, RUNTIME_UNWINDER, "_Unwind_ForcedUnwind") &&
	       RUNTIME_FIND(t->backtrace, RUNTIME_UNWINDER, "_Unwind_Backtrace");
}

struct style {
	void (*fail)(struct thrower *);
	bool from_cxx;
	unsigned deepest, layers;
	size_t period; /* items per failure, where they are most frequent */
};

static void *thrower_new(const struct kernel_params *p, struct style style)
{
	struct thrower *t = p->allocate(p, sizeof(*t));

	t->chore = chore_new(p, 24, 48);
	t->depth = (unsigned)kernel_between(1, style.deepest + 1, p->size) - 1;
	t->layers = style.layers;
	t->until_failure = t->period = kernel_between(style.period, 6 * style.period, 1 - p->rate);
	t->fail = style.fail;
	t->from_cxx = style.from_cxx;
	return (style.from_cxx ? find_cxx(t) : find_unwinder(t)) ? t : NULL;
}

#define STYLE(name, ...)                                                                           \
	static void *name(const struct kernel_params *p)                                           \
	{                                                                                          \
		return thrower_new(p, (struct style){ __VA_ARGS__ });                              \
	}

STYLE(status_codes, throw_int, true, 4, 1, 1)
STYLE(bad_fields, throw_invalid_argument, true, 3, 1, 2)
STYLE(missing_entries, throw_out_of_range, true, 6, 1, 1)
STYLE(deep_exits, throw_int, true, 40, 1, 1)
STYLE(wrapped_errors, throw_invalid_argument, true, 6, 3, 2)
STYLE(panics, raise_own, false, 12, 1, 1)
STYLE(cancellations, force_own, false, 12, 1, 1)
STYLE(traced_errors, raise_with_trace, false, 16, 1, 2)
STYLE(rare_errors, throw_invalid_argument, true, 6, 1, 1000)
STYLE(rare_panics, raise_own, false, 24, 1, 400)

#define THROWS(title, prepare, fail)                                                               \
	.name = (title), .setup = (prepare), .slow = with_exceptions, .fast = with_results,        \
	.guilty = KERNEL_GUILTY(fail)

static const struct kernel_family families[] = {
	{ THROWS("thrown-codes", status_codes, throw_int) },
	{ THROWS("bad-fields", bad_fields, throw_invalid_argument) },
	{ THROWS("missing-entries", missing_entries, throw_out_of_range) },
	{ THROWS("exit-from-recursion", deep_exits, throw_int) },
	{ THROWS("wrapped-errors", wrapped_errors, throw_invalid_argument) },
	{ THROWS("panics", panics, raise_own) },
	{ THROWS("cancellations", cancellations, force_own) },
	{ THROWS("errors-with-traces", traced_errors, raise_with_trace) },
	{ .name = "rare-errors", .setup = rare_errors, .fast = with_exceptions },
	{ .name = "rare-panics", .setup = rare_panics, .fast = with_exceptions },
};

KERNEL_REGISTER(words, families);
