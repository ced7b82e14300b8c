/* Healthy work of a chosen length, for C and C++ templates. It touches no shared memory. */
#pragma once

#include "prelude.h"

#define JOB static inline __attribute__((always_inline)) u64

JOB job_rotate(u64 seed, long n)
{
	u64 a = seed, b = seed + 1, c = seed + 2, d = seed + 3;

	FOR(i, n)
	{
		a = (a << 13 | a >> 51) + b;
		b = (b << 7 | b >> 57) ^ c;
		c = (c << 29 | c >> 35) + d;
		d = (d << 17 | d >> 47) ^ (u64)i;
	}
	return a ^ b ^ c ^ d;
}

JOB job_look_up(u64 seed, long n)
{
	static const u8 table[] = "etaoinshrdlucmfwypvbgkqjxz012345";
	u64 low = 0, high = 0;

	FOR(i, n)
	{
		u64 key = opaque(seed + (u64)i * 0x9e3779b9);

		low += table[key & 31];
		high ^= table[key >> 9 & 31];
	}
	return low + high;
}

JOB job_vectors(u64 seed, long n)
{
	typedef u32 lanes __attribute__((vector_size(16)));
	const lanes ramp = { 1, 2, 3, 4 };
	lanes a = ramp + (u32)seed, b = a + 5, c = a + 9, d = a + 13;

	FOR(i, n)
	{
		a += a >> 3 ^ ramp;
		b += b >> 5 ^ ramp;
		c += c >> 7 ^ ramp;
		d += d >> 9 ^ ramp;
	}
	a ^= b ^ c ^ d;
	return a[0] + a[1] + a[2] + a[3];
}

JOB job_points_in_circle(u64 seed, long n)
{
	u64 inside = 0;

	FOR(i, n / 2)
	{
		u64 point = opaque((seed + (u64)i) * 0x9e3779b97f4a7c15);
		double x = (int)(point >> 32) * 0x1p-31, y = (int)point * 0x1p-31;

		inside += x * x + y * y < 1;
	}
	return inside;
}

JOB job_hash(u64 seed, long n)
{
	u64 sum = 0;

	FOR(i, n) sum += scramble(opaque(seed + (u64)i)) >> 40;
	return sum;
}

JOB job_filter(u64 seed, long n)
{
	u64 kept = 0, previous = seed;

	FOR(i, n)
	{
		u64 value = opaque(seed + (u64)i * 3);

		if (value - previous > 3)
			KEEP(previous);
		kept += (value ^ value >> 2) & 7;
		previous = value;
	}
	return kept;
}

/* Works for roughly n nanoseconds, in the manner that `kind` (0 to 5) picks. */
JOB job(int kind, u64 seed, long n)
{
	seed = opaque(seed);
	switch (kind) {
	case 0:
		return job_rotate(seed, n);
	case 1:
		return job_look_up(seed, n);
	case 2:
		return job_vectors(seed, n);
	case 3:
		return job_points_in_circle(seed, n);
	case 4:
		return job_hash(seed, n);
	default:
		return job_filter(seed, n);
	}
}

#undef JOB
