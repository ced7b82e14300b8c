/* cmocka, with the headers that it needs first. */
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* In place of assert_float_equal(), which passes when either side is NaN. */
#define assert_near(value, wanted, margin)                                                         \
	do {                                                                                       \
		double value_ = (value), wanted_ = (wanted);                                       \
		if (!(fabs(value_ - wanted_) <= (margin)))                                         \
			fail_msg("%s is %g, not %g", #value, value_, wanted_);                     \
	} while (0)
