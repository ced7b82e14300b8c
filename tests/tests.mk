# Unit tests run under ASan and UBSan. Command tests get both builds; see tests/run.
SANITIZED := $(BUILD)/sanitized
UNIT_SOURCES := $(call sources,tests/unit)
TEST_SUPPORT := $(BUILD)/libtestsupport.a
UNIT_TESTS := $(UNIT_SOURCES:%.c=$(BUILD)/%)
TOOLS := $(patsubst %.c,$(BUILD)/%,$(call sources,tests/tools))
SANITIZED_MAKE = $(MAKE) BUILD=$(SANITIZED) FLAVOURS=O1 CFLAGS='-O1 -g' \
	SANITIZE='-fsanitize=address,undefined -fno-sanitize-recover=all'

.SECONDARY: $(call objects,$(call sources,tests/unit tests/tools))

$(TEST_SUPPORT): $(call objects,$(call sources,tests/support))
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/tests/unit/%: $(BUILD)/obj/tests/unit/%.o $(KERNEL_OBJECTS) $(TEST_SUPPORT) $(LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) -lcmocka

$(BUILD)/tests/tools/%: $(BUILD)/obj/tests/tools/%.o $(KERNEL_OBJECTS) $(TEST_SUPPORT) $(LIBRARY)
	@mkdir -p $(@D)
	@$(LINK)

.PHONY: test test-programs sanitized
test-programs: $(BUILD)/advise $(UNIT_TESTS)

sanitized:
	+@$(SANITIZED_MAKE) test-programs

test: $(BUILD)/advise $(TOOLS) sanitized
	@BUILD=$(BUILD) tests/run $(UNIT_SOURCES:%.c=$(SANITIZED)/%) $(sort $(wildcard tests/cli/*.sh))

# One unit test, sanitized: make unit-map runs tests/unit/test_map.c.
unit-%:
	+@$(SANITIZED_MAKE) $(SANITIZED)/tests/unit/test_$*
	@$(SANITIZED)/tests/unit/test_$*
