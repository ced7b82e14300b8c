# The sampler that runs inside the program is a library of its own, which advise carries within it.
# It is never sanitized. Its code starts at the file's start, so a static program can map it as it is.
SAMPLER := $(BUILD)/sampler.so
SAMPLER_SOURCES := $(call sources,$(SAMPLER_FOLDER))
SAMPLER_FLAGS := -O2 -fPIC -fvisibility=hidden -ffreestanding -fno-stack-protector \
	-fasynchronous-unwind-tables $(if $(filter aarch64,$(ARCH)),-mno-outline-atomics)
SAMPLER_LINK := -shared -nostartfiles -s -Wl,-e,static_start,-z,initfirst,-z,now,-z,norelro \
	-Wl,-z,noseparate-code,-z,noexecstack,-z,nodelete,--build-id

$(SAMPLER): $(SAMPLER_SOURCES) $(shell find $(SAMPLER_FOLDER) -name '*.h') \
		collector/capture/preload/channel.h collector/capture/reasons.h
	@mkdir -p $(@D)
	@echo "  LD $@"
	@$(CC) $(LANGUAGE) $(WARNINGS) $(SAMPLER_FLAGS) $(SAMPLER_LINK) -o $@ $(SAMPLER_SOURCES)

$(call objects,collector/capture/preload/host.c): $(SAMPLER)
$(call objects,collector/capture/preload/host.c): CPPFLAGS += -Wa,-I$(BUILD)
