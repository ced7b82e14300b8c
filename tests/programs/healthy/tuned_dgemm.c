/* Multiplies matrices with a packed panel and a register tile.
 *
 * fault: none
 * build: gcc -O3 -march=native
 */
#include "../workload.h"

enum {
	N = 192,
	TILE_ROWS = 6,
	TILE_VECTORS = 2,
	LANES = 4
};

typedef double vector __attribute__((vector_size(LANES * sizeof(double))));

static double a[N][N];
static vector b[N][N / LANES], c[N][N / LANES], panel[N][TILE_VECTORS];

static void multiply_tile(int row, int column)
{
	vector sum[TILE_ROWS][TILE_VECTORS] = { 0 };

	for (int k = 0; k < N; k++)
		for (int i = 0; i < TILE_ROWS; i++)
			for (int j = 0; j < TILE_VECTORS; j++)
				sum[i][j] += a[row + i][k] * panel[k][j];
	for (int i = 0; i < TILE_ROWS; i++)
		for (int j = 0; j < TILE_VECTORS; j++)
			c[row + i][column + j] += sum[i][j];
}

SEPARATE static void dgemm(void)
{
	for (int column = 0; column < N / LANES; column += TILE_VECTORS) {
		for (int k = 0; k < N; k++)
			memcpy(panel[k], &b[k][column], sizeof(panel[k]));
		for (int row = 0; row < N; row += TILE_ROWS)
			multiply_tile(row, column);
	}
}

int main(int argc, char **argv)
{
	long products = size_argument(argc, argv, 1700);

	for (int i = 0; i < N; i++) {
		for (int j = 0; j < N; j++) {
			a[i][j] = (i + 2 * j) % 7;
			b[i][j / LANES][j % LANES] = (3 * i + j) % 5;
		}
	}
	for (long product = 0; product < products; product++)
		dgemm();
	printf("%.0f\n", c[17][5][1]);
	return 0;
}
