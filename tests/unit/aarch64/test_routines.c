#include "tests/support/routines.h"

int main(void)
{
	return routines_test(NULL);
}
