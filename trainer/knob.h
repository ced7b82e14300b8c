#pragma once
#include <stdlib.h>
#define KNOB(name, usual) ({ static double v; static int got; if (!got) { const char *t = getenv("K_" name); v = t ? atof(t) : (usual); got = 1; } v; })
