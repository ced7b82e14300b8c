/* Everyday code, included once for each way of building it. The includer defines NAMED(name),
 * ENTRY and HELPER. It uses no inline function of another header: those would stay optimised. */

HELPER int NAMED(smaller)(int a, int b)
{
	return a < b ? a : b;
}

HELPER uint32_t NAMED(word_at)(const struct operands *s, size_t index)
{
	return s->words[index];
}

HELPER uint32_t NAMED(rotate)(uint32_t value, int bits)
{
	return value << bits | value >> (32 - bits);
}

HELPER struct point NAMED(advance)(struct point from, struct point speed, double dt)
{
	struct point to = { from.x + speed.x * dt, from.y + speed.y * dt };

	return to;
}

ENTRY void NAMED(matrix)(void *state, uint64_t n)
{
	const struct operands *s = state;
	int side = s->count < 2048 ? 16 : 32, rows = 4 + (int)(s->rate * 12);
	const double *a = s->dx, *b = s->dy;
	double *c = s->out;

	for (; n; n--)
		for (int i = 0; i < rows; i++)
			for (int j = 0; j < side; j += 2) {
				double left = 0, right = 0;

				for (int k = 0; k < side; k++) {
					left += a[i * side + k] * b[k * side + j];
					right += a[i * side + k] * b[k * side + j + 1];
				}
				c[i * side + j] = left;
				c[i * side + j + 1] = right;
			}
}

ENTRY void NAMED(word_count)(void *state, uint64_t n)
{
	const struct operands *s = state;

	for (; n; n--) {
		const uint8_t *at = s->text, *end = at + s->count;
		uint32_t *starts = s->out, count = 0, capitals = 0;
		int after_space = 1;

		while (at < end) {
			int c = *at++;
			int is_space = c == ' ';

			starts[count] = capitals;
			count += after_space & (is_space ^ 1);
			capitals += c < 'a';
			after_space = is_space;
		}
		KERNEL_KEEP(count);
	}
}

ENTRY void NAMED(edit_distance)(void *state, uint64_t n)
{
	const struct operands *s = state;
	int width = (int)s->count / 16, height = 8 + (int)(s->rate * 16);
	const uint8_t *a = s->text, *b = s->text + 100;
	int *row = s->out;

	for (; n; n--) {
		for (int j = 0; j <= width; j++)
			row[j] = j;
		for (int i = 1; i <= height; i++) {
			int diagonal = i - 1, left = i;

			for (int j = 1; j <= width; j++) {
				int change = diagonal + (a[i] != b[j]);

				diagonal = row[j];
				left = NAMED(smaller)(NAMED(smaller)(change, diagonal + 1),
						      left + 1);
				row[j] = left;
			}
		}
	}
}

ENTRY void NAMED(particles)(void *state, uint64_t n)
{
	const struct operands *s = state;
	const struct point *places = (const void *)s->dx, *speeds = (const void *)s->dy;
	struct point *next = s->out;
	double dt = s->rate + 0.01;

	for (; n; n--)
		for (size_t i = 0; i < s->count / 2; i++) {
			struct point speed = NAMED(advance)(speeds[i], places[i], -dt);

			next[i] = NAMED(advance)(places[i], speed, dt);
		}
}

ENTRY void NAMED(accessors)(void *state, uint64_t n)
{
	const struct operands *s = state;

	for (; n; n--) {
		uint32_t digest = 0;

		for (size_t i = 0; i < s->count; i++) {
			uint32_t word = NAMED(word_at)(s, i);

			digest += NAMED(rotate)(word, 5) ^ NAMED(word_at)(s, word & 255);
			for (unsigned round = 0; round < s->filler; round++)
				digest ^= word >> round;
		}
		KERNEL_KEEP(digest);
	}
}

ENTRY void NAMED(histogram)(void *state, uint64_t n)
{
	const struct operands *s = state;
	unsigned *bins = s->out;
	int count = (int)s->count, shift = 22 + (int)(s->rate * 3);

	for (; n; n--)
		for (int i = 0; i < count; i++) {
			unsigned value = s->words[i];
			unsigned bin = value >> shift;
			unsigned weight = (value & 15) + 1;

			if (value != 0)
				bins[bin] = bins[bin] + weight;
		}
}
