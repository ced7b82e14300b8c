# `make portable`: a tarball that brings its libraries, glibc among them. See docs/install.md.
PORTABLE := $(BUILD)/portable
PORTABLE_NAME = $(PACKAGE)-$(VERSION)-$(ARCH)
LOADER_x86_64 := /lib64/ld-linux-x86-64.so.2
LOADER_aarch64 := /lib/ld-linux-aarch64.so.1
LOADER_NAMES := -DLOADER_PATH='"$(LOADER_$(ARCH))"' -DLOADER_NAME='"$(notdir $(LOADER_$(ARCH)))"'
SAMPLER_CARRIER := collector/capture/preload/host.c
lint: LANGUAGE += $(LOADER_NAMES)

# This sampler meets the host's glibc, of any age. So it asks for no symbol's version, and for the
# two libraries that held dlsym() and threads before 2.34.
$(PORTABLE)/sampler.so: $(SAMPLER)
	@mkdir -p $(@D)
	@echo "  LD $@"
	@$(CC) $(LANGUAGE) $(WARNINGS) $(SAMPLER_FLAGS) $(SAMPLER_LINK) -nostdlib -o $@ $(SAMPLER_SOURCES) \
		-Wl,--no-as-needed -l:libdl.so.2 -l:libpthread.so.0 -l:libc_nonshared.a -lgcc

$(PORTABLE)/carrier.o: $(call objects,$(SAMPLER_CARRIER)) $(PORTABLE)/sampler.so
	@$(CC) $(COMPILE) $(CFLAGS) -Wa,-I$(PORTABLE) -c -o $@ $(SAMPLER_CARRIER)

$(PORTABLE)/start.o: portable/start.c collector/capture/preload/inside/$(ARCH)/machine.c
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE) $(LOADER_NAMES) $(WARNINGS) $(SAMPLER_FLAGS) -r -nostdlib -o $@ $^

# Unlike DT_RUNPATH, DT_RPATH also serves the libraries' own needs, and precedes LD_LIBRARY_PATH.
$(PORTABLE)/advise: $(PORTABLE)/start.o $(PORTABLE)/carrier.o $(call objects,$(CLI_SOURCES)) \
		$(KERNEL_OBJECTS) $(LIBRARY)
	@echo "  LD $@"
	@$(LINK) -s -pie -Wl,--no-dynamic-linker,-e,portable_start \
		-Wl,--disable-new-dtags,-rpath,'$$ORIGIN/../lib/pmu-advise'

.PHONY: portable portable-test
portable: all $(PORTABLE)/advise
	@rm -rf $(PORTABLE)/$(PORTABLE_NAME)
	+@$(MAKE) -s install DESTDIR= PREFIX=$(PORTABLE)/$(PORTABLE_NAME) PROGRAM=$(PORTABLE)/advise
	@CC='$(CC)' portable/bundle $(BUILD)/advise $(PORTABLE)/$(PORTABLE_NAME)
	tar -C $(PORTABLE) --owner=0 --group=0 --mode=a+rX -czf $(BUILD)/$(PORTABLE_NAME).tar.gz $(PORTABLE_NAME)

# On a bare Debian 11. It needs root.
portable-test: portable
	tests/systems/debian bullseye tests/systems/use_tarball <$(BUILD)/$(PORTABLE_NAME).tar.gz

test: $(PORTABLE)/advise
