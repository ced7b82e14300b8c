# make fuzz runs each target for FUZZ_SECONDS under libFuzzer, ASan and UBSan; make fuzz-NAME, one.
FUZZ_SECONDS ?= 600
FUZZ_TARGETS := readers machine aarch64
FUZZED := $(BUILD)/fuzz
FUZZ_MAKE = $(MAKE) BUILD=$(FUZZED) CC=clang CFLAGS='-O1 -g' \
	SANITIZE='-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'

.SECONDARY: $(call objects,$(wildcard tests/fuzz/*.c))
$(BUILD)/fuzz_%: $(BUILD)/obj/tests/fuzz/fuzz_%.o $(TEST_SUPPORT) $(LIBRARY)
	@$(LINK) -fsanitize=fuzzer

# `machine` is the native interpreter. The AArch64 one is plain C, and stands in for it here.
$(BUILD)/fuzz_aarch64: $(BUILD)/obj/tests/fuzz/fuzz_machine.o \
		$(call objects,$(wildcard collector/probe/aarch64/*.c)) $(TEST_SUPPORT) $(LIBRARY)
	@$(LINK) -lcapstone -fsanitize=fuzzer

.PHONY: fuzz fuzzers $(FUZZ_TARGETS:%=fuzz-%)
fuzz: $(FUZZ_TARGETS:%=fuzz-%)

fuzzers:
	+@$(FUZZ_MAKE) $(FUZZ_TARGETS:%=$(FUZZED)/fuzz_%)

$(FUZZ_TARGETS:%=fuzz-%): fuzz-%: fuzzers
	@tests/fuzz/run $(FUZZED)/fuzz_$* $(FUZZ_SECONDS)
