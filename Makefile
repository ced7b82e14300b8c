# Targets: all, deps, demo, test, lint, format, models; the included files add the others.
VERSION := 0.1.0

# `deps` acts while this file is read (unless -n is given), so that the lines below, and every
# other goal, find what it installs. Goals that only build are spared the tests' packages.
ifneq ($(filter deps,$(MAKECMDGOALS)),)
ifeq ($(findstring n,$(firstword -$(MAKEFLAGS))),)
OTHER_GOALS := $(or $(filter-out deps,$(MAKECMDGOALS)),test)
PACKAGE_LISTS := .ci/build-packages $(if $(filter-out all demo install portable,$(OTHER_GOALS)),.ci/packages)
$(shell .ci/install-packages $(PACKAGE_LISTS) >&2)
$(if $(filter 0,$(.SHELLSTATUS)),,$(error could not install the packages of $(PACKAGE_LISTS)))
endif
endif

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
ARCH := $(firstword $(subst -, ,$(shell $(CC) -dumpmachine)))
JOBS ?= $(shell nproc)
MAKEFLAGS += $(if $(filter 0,$(MAKELEVEL)),-j$(JOBS)) --no-print-directory

PACKAGES := glib-2.0 sqlite3 libdw libelf jansson fann zlib
GSL_LIBS ?= -lgsl -lgslcblas
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes $(if $(CI),-Werror)
# Any later GLib then offers what Debian 12's does, and deprecates none of it.
GLIB_API := -DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74 -DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74
LANGUAGE := -std=c17 -D_GNU_SOURCE -DADVISE_VERSION='"$(VERSION)"' $(GLIB_API) -I. \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags-only-I $(PACKAGES) 2>/dev/null))
COMPILE = $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) -MMD -MP -pthread
LIBS_x86_64 := -lZydis
LIBS_aarch64 := -lcapstone
LIBS := $(shell $(PKG_CONFIG) --libs $(PACKAGES) 2>/dev/null) $(GSL_LIBS) $(LIBS_$(ARCH)) \
	-lpfm -liberty -lm -pthread

# A folder named after an architecture is built for that one alone.
FOREIGN := $(filter-out $(ARCH),x86_64 aarch64)
sources = $(sort $(shell find $(1) -name '*.c' $(foreach a,$(FOREIGN),-not -path '*/$(a)/*')))
SAMPLER_FOLDER := collector/capture/preload/inside
LIBRARY_SOURCES := $(filter-out $(SAMPLER_FOLDER)/%,$(call sources,base profile kernels/support \
	collector db models trainer advisor report workflow))
CLI_SOURCES := $(call sources,cli)
KERNEL_SOURCES := $(sort $(wildcard kernels/*.c kernels/healthy/*.c))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

# Every kernel is built once per flavour, so that the net learns the fault and not one compiler.
CLANG ?= $(if $(filter $(ARCH),$(shell uname -m)),$(shell command -v clang))
FLAVOURS ?= O2 O1 O3 $(if $(CLANG),clangO2 clangO3)
WIDE_x86_64 := -march=x86-64-v3 -DKERNEL_ISA_LEVEL=3
WIDEST_x86_64 := -march=x86-64-v4 -mprefer-vector-width=512 -DKERNEL_ISA_LEVEL=4
FLAVOUR_O1 = $(CC) -O1
FLAVOUR_O2 = $(CC) -O2
FLAVOUR_O3 = $(CC) -O3 -ffp-contract=fast $(WIDE_$(ARCH))
FLAVOUR_clangO2 = $(CLANG) -O2
FLAVOUR_clangO3 = $(CLANG) -O3 $(WIDEST_$(ARCH))
KERNEL_OBJECTS := $(foreach f,$(FLAVOURS),$(KERNEL_SOURCES:%.c=$(BUILD)/$(f)/%.o))
LIBRARY := $(BUILD)/libadvise.a
LINK = $(CC) $(CFLAGS) $(SANITIZE) $(LDFLAGS) -o $@ $(filter %.o,$^) $(filter %.a,$^) $(LIBS)

.PHONY: all deps format lint clean
.DELETE_ON_ERROR:
all: $(BUILD)/advise

$(BUILD)/advise: $(call objects,$(CLI_SOURCES)) $(KERNEL_OBJECTS) $(LIBRARY)
	@echo "  LD $@"
	@$(LINK)

$(LIBRARY): $(call objects,$(LIBRARY_SOURCES))
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(CC) $(COMPILE) $(CFLAGS) $(SANITIZE) -c -o $@ $<

define flavour_rule
$(BUILD)/$(1)/%.o: %.c
	@mkdir -p $$(@D)
	@echo "  CC $$< ($(1))"
	@$$(FLAVOUR_$(1)) $$(COMPILE) -g1 $$(SANITIZE) -DKERNEL_FLAVOUR='"$(1)"' -c -o $$@ $$<
endef
$(foreach f,$(FLAVOURS),$(eval $(call flavour_rule,$(f))))

deps:
	@:

format:
	@git ls-files -z --cached --others --exclude-standard '*.c' '*.h' '*.cpp' | xargs -0 clang-format -i

lint: $(BUILD)/include/advise/kernel.h
	@.ci/lint $(LANGUAGE) -I$(BUILD)/include

clean:
	rm -rf $(BUILD)

include $(wildcard */*.mk tests/*/*.mk)
-include $(shell find $(BUILD)/obj $(FLAVOURS:%=$(BUILD)/%) -name '*.d' 2>/dev/null)
