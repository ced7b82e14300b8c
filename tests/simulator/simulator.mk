# build/tests/advise-simulated, and the unit tests named test_simulated_*, run on a simulated PMU.
SIMULATOR := $(call objects,$(filter-out %/environment.c,$(call sources,tests/simulator)))
SIMULATED_CALLS := perf_open read ioctl mmap close clock_gettime pfm_initialize host_cpu \
	pfm_get_pmu_info perf_tables_read \
	ring_refresh workload_run_kernel \
	variant_new variant_free variant_params variant_time variant_run
SIMULATED_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_simulated_*.c))

$(BUILD)/tests/advise-simulated $(SIMULATED_TESTS): LDFLAGS += $(SIMULATED_CALLS:%=-Wl,--wrap=%)
$(SIMULATED_TESTS): $(SIMULATOR)

$(BUILD)/tests/advise-simulated: $(call objects,$(CLI_SOURCES) tests/simulator/environment.c) \
		$(SIMULATOR) $(KERNEL_OBJECTS) $(TEST_SUPPORT) $(LIBRARY)
	@mkdir -p $(@D)
	@$(LINK)

test: $(BUILD)/tests/advise-simulated
