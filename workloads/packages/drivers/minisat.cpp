#include "driver.h"
#include "minisat/core/Solver.h"

/* Random clauses of three, at the ratio where they are hardest. */
static void solve()
{
	REPEAT(1) {
		Minisat::Solver solver;
		auto literal = [] {
			return Minisat::mkLit(next_random() % setting, next_random() & 1);
		};

		for (int i = 0; i < setting; i++)
			solver.newVar();
		for (int i = 0; i < setting * 4.26; i++)
			solver.addClause(literal(), literal(), literal());
		sink += solver.solve();
	}
}

MAIN(JOB(solve))
