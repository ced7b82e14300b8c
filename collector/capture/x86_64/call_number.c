#include "collector/capture/x86_64/call_number.h"

#include <string.h>

#include "collector/capture/procfs.h"
#include "collector/x86_64/registers.h"

enum {
	REACH = 48, /* bytes before the instruction */
	MOST_CALLS = 512,
	LOAD_EAX = 0xb8,
	LOAD_EDI = 0xbf,
	PADDING = 0xcc, /* between functions */
	SYSCALL_SIZE = 2,
	CALL_SIZE = 5,
};

static long plausible(uint64_t number)
{
	return number < MOST_CALLS ? (long)number : -1;
}

/* The operand of the last such load that could be a call's number. */
static long last_loaded(const uint8_t code[REACH], uint8_t opcode)
{
	for (int at = REACH - 5; at > 0 && (code[at] != PADDING || code[at - 1] != PADDING); at--) {
		uint32_t number;

		memcpy(&number, code + at + 1, sizeof(number));
		if (code[at] == opcode && code[at - 1] != 0x41 /* another register */ &&
		    number < MOST_CALLS)
			return number;
	}
	return -1;
}

/* `mov eax, REGISTER` at the end, from one that the kernel preserves. */
static long last_copied(const uint8_t code[REACH], const struct snapshot *snapshot)
{
	static const uint8_t by_encoding[] = { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI };
	unsigned source = code[REACH - 1] >> 3 & 7;

	if (code[REACH - 2] != 0x89 || (code[REACH - 1] & 0xc7) != 0xc0)
		return -1;
	source = (code[REACH - 3] & 0xf4) == 0x44 ? R8 + source : by_encoding[source];
	return plausible((uint32_t)snapshot->registers[source]);
}

static bool read_before(const struct sample *sample, uint64_t address, uint8_t code[REACH])
{
	return procfs_memory(sample->tid, address - REACH, code, REACH) == REACH ||
	       procfs_memory(sample->pid, address - REACH, code, REACH) == REACH;
}

static uint64_t stack_word(const struct snapshot *snapshot, size_t offset)
{
	uint64_t word = UINT64_MAX;

	if (snapshot->stack_size >= offset + sizeof(word))
		memcpy(&word, snapshot->stack + offset, sizeof(word));
	return word;
}

/* The caller's last `mov rsi, [rsp + N]`, whose stack lay just above the return address. */
static long passed_from_stack(const uint8_t code[REACH], const struct snapshot *snapshot)
{
	for (int at = REACH - 5; at >= 0; at--)
		if (!memcmp(code + at, "\x48\x8b\x74\x24", 4))
			return plausible(stack_word(snapshot, sizeof(uint64_t) + code[at + 4]));
	return -1;
}

#define ENDS_IN(code, bytes)                                                                       \
	(!memcmp((code) + REACH - (sizeof(bytes) - 1), bytes, sizeof(bytes) - 1))

long call_number_of(const struct sample *sample)
{
	const struct snapshot *snapshot = &sample->snapshot;
	uint64_t top = stack_word(snapshot, 0);
	uint8_t code[REACH];

	if (!read_before(sample, snapshot->pc - SYSCALL_SIZE, code))
		return -1;
	if (ENDS_IN(code, "\x31\xc0")) /* xor eax, eax */
		return 0;
	if (ENDS_IN(code, "\x4c\x8b\x4c\x24\x08\x50")) /* our own sampler pushes the number */
		return plausible(top);
	if (ENDS_IN(code, "\x4c\x8b\x4c\x24\x08")) /* syscall(2) has it from its caller */
		return read_before(sample, top - CALL_SIZE, code) ? last_loaded(code, LOAD_EDI)
								  : -1;
	/* Since glibc 2.41, calls that can be cancelled share one function, which has the number on
	 * its stack. With one thread it runs `mov rax, [rsp + N]`; with more, it calls a helper. */
	if (!memcmp(code + REACH - 5, "\x48\x8b\x44\x24", 4))
		return plausible(stack_word(snapshot, code[REACH - 1]));
	if (ENDS_IN(code, "\x4c\x8b\x4c\x24\x10\x4c\x89\x5c\x24\x08"))
		return read_before(sample, top - CALL_SIZE, code)
			       ? passed_from_stack(code, snapshot)
			       : -1;

	long copied = last_copied(code, snapshot);

	return copied >= 0 ? copied : last_loaded(code, LOAD_EAX);
}
