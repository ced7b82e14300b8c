# The AArch64 executor is plain C, so other machines can test and fuzz it too. Its objects come
# before the library, and so stand in for the native executor.
AARCH64_EXECUTOR := $(call objects,$(wildcard collector/probe/aarch64/*.c))

$(BUILD)/tests/aarch64_machine: $(BUILD)/obj/tests/unit/aarch64/test_machine.o \
		$(AARCH64_EXECUTOR) $(TEST_SUPPORT) $(LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) -lcapstone -lcmocka

test-programs: $(BUILD)/tests/aarch64_machine

# Both sides of the comparison run the one flavour that the cross build has.
$(BUILD)/tests/tools/pattern_rates: $(BUILD)/obj/tests/tools/pattern_rates.o \
		$(KERNEL_SOURCES:%.c=$(BUILD)/O2/%.o) $(LIBRARY)
	@mkdir -p $(@D)
	@$(LINK)
