# make bench [BENCH_FLAGS='SECTION... --repeats N']; `tests/bench/bench -h` lists the choices.
BENCH := $(BUILD)/bench/bin
BENCH_PLAIN := $(BENCH)/load $(BENCH)/stopwatch
BENCH_LINKED := $(BENCH)/made_up_sweep $(BENCH)/sweep_parts $(BENCH)/with_counters

.PHONY: bench bench-programs
bench: bench-programs
	@BUILD=$(BUILD) tests/bench/bench $(BENCH_FLAGS)

bench-programs: $(BUILD)/advise $(BENCH_PLAIN) $(BENCH_LINKED) $(BENCH)/sweep_parts-simulated
test: bench-programs

# With frame pointers, which `perf record -g` needs.
$(BENCH_PLAIN): $(BENCH)/%: tests/bench/programs/%.c tests/programs/workload.h base/clock.h
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE) $(WARNINGS) -O2 -g -fno-omit-frame-pointer -pthread -o $@ $<

$(BENCH_LINKED): $(BENCH)/%: $(BUILD)/obj/tests/bench/programs/%.o $(KERNEL_OBJECTS) $(LIBRARY)
	@mkdir -p $(@D)
	@$(LINK)

$(BENCH)/sweep_parts-simulated: LDFLAGS += $(SIMULATED_CALLS:%=-Wl,--wrap=%)
$(BENCH)/sweep_parts-simulated: $(call objects,tests/bench/programs/sweep_parts.c \
		$(call sources,tests/simulator)) $(KERNEL_OBJECTS) $(TEST_SUPPORT) $(LIBRARY)
	@mkdir -p $(@D)
	@$(LINK)
