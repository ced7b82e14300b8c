/* Bytes that stand for a whole process: its code and its data, at one address. */
#pragma once

#include "collector/probe/machine.h"

#define FLAT_ADDRESS 0x10000
#define FLAT_SIZE 0x4000

/* A memory_reader's function, whose context is FLAT_SIZE bytes. */
int flat_read(void *flat, uint64_t address, void *bytes, size_t size);

/* Runs arbitrary bytes as code, with registers drawn from them, and aborts if the interpreter
 * breaks a promise of machine.h. Returns the number of steps. */
size_t flat_run_checked(const uint8_t *bytes, size_t size);
