# A sweep's rows are tied to the source of the kernels that they were measured on.
FINGERPRINTS := $(BUILD)/kernel-fingerprints

$(FINGERPRINTS): kernels/support/fingerprints $(wildcard kernels/*.[ch] kernels/*/*.[ch]) \
		kernels kernels/healthy
	@mkdir -p $(@D)
	@$< $(KERNEL_SOURCES) >$@

$(BUILD)/obj/kernels/support/fingerprint.o: $(FINGERPRINTS)
$(BUILD)/obj/kernels/support/fingerprint.o: COMPILE += -DFINGERPRINTS='"$(file <$(FINGERPRINTS))"'
lint: LANGUAGE += -DFINGERPRINTS='""'
