/* The general registers by DWARF number, which is their place in a snapshot. */
#pragma once

enum {
	RAX,
	RDX,
	RCX,
	RBX,
	RSI,
	RDI,
	RBP,
	RSP,
	R8,
	R9,
	R10,
};
