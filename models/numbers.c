#include "models/numbers.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

static uint16_t shorten(float value)
{
	uint32_t bits;

	memcpy(&bits, &value, sizeof(bits));
	return (uint16_t)((bits + (1U << 15)) >> 16);
}

static float widen(uint16_t upper)
{
	uint32_t bits = (uint32_t)upper << 16;
	float value;

	memcpy(&value, &bits, sizeof(value));
	return value;
}

void numbers_round(float *floats, size_t n)
{
	for (size_t i = 0; i < n; i++)
		floats[i] = widen(shorten(floats[i]));
}

void numbers_put(GByteArray *stored, const float *floats, size_t n)
{
	for (size_t i = 0; i < n; i++) {
		uint16_t upper = GUINT16_TO_LE(shorten(floats[i]));

		g_byte_array_append(stored, (const guint8 *)&upper, sizeof(upper));
	}
}

float *numbers_take(struct numbers *stored, size_t n)
{
	if (n > stored->bytes / 2)
		return NULL;

	float *floats = g_new(float, n + 1);
	const guint8 *bytes = stored->at;
	bool sound = true;

	for (size_t i = 0; i < n; i++) {
		floats[i] = widen((uint16_t)(bytes[2 * i] | bytes[2 * i + 1] << 8));
		sound &= !!isfinite(floats[i]);
	}
	stored->at += 2 * n;
	stored->bytes -= 2 * n;
	if (!sound)
		g_clear_pointer(&floats, g_free);
	return floats;
}
