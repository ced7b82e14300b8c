# A sweep's rows are tied to the source of the kernels that they were measured on.
FINGERPRINTS := $(BUILD)/kernel-fingerprints

$(FINGERPRINTS): kernels/support/fingerprints $(wildcard kernels/*.[ch] kernels/*/*.[ch]) \
		kernels kernels/healthy
	@mkdir -p $(@D)
	@$< $(KERNEL_SOURCES) >$@

$(BUILD)/obj/kernels/support/fingerprint.o: $(FINGERPRINTS)
$(BUILD)/obj/kernels/support/fingerprint.o: COMPILE += -DFINGERPRINTS='"$(file <$(FINGERPRINTS))"'
lint: LANGUAGE += -DFINGERPRINTS='""'

# The table of kernels/support/pathology_data.h. A file is named after its pathology, with _ for -.
PATHOLOGY_FILES := $(sort $(wildcard kernels/*.ini))

$(BUILD)/obj/generated/pathology_files.c: $(PATHOLOGY_FILES) kernels kernels/kernels.mk
	@mkdir -p $(@D)
	@{ echo '#include "base/embed.h"'; echo '#include "kernels/support/pathology_data.h"'; \
	  printf '%s\n' $(PATHOLOGY_FILES) | sed -E 's|kernels/(.*)\.ini|EMBED_TEXT(data_\1, "&");|'; \
	  echo 'const struct pathology_file pathology_files[] = {'; \
	  $(foreach name,$(PATHOLOGY_FILES:kernels/%.ini=%),echo '{ "$(subst _,-,$(name))", data_$(name) },';) \
	  echo '{ 0 } };'; } >$@

$(BUILD)/obj/generated/pathology_files.o: $(BUILD)/obj/generated/pathology_files.c
	@$(CC) $(COMPILE) $(CFLAGS) $(SANITIZE) -c -o $@ $<

$(LIBRARY): $(BUILD)/obj/generated/pathology_files.o
