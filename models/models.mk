# The shipped model and the sweeps that it is fitted to; see models/README.md.
SWEEPS ?= models/sweeps
SHIPPED ?= models/shipped.model
SWEEP_HOME := $(abspath $(BUILD))/sweep-home
SWEEP_OPTIONS ?= --variants 3
MODELS_LIMIT := 25000000

.PHONY: models add-sweep workloads-sweep
models: $(BUILD)/advise
	$(BUILD)/advise pool --save $(SHIPPED) $(SWEEPS)/*.sweep
	@[ $$(cat $(SHIPPED) models/workloads.sweep $(SWEEPS)/*.sweep | wc -c) -le $(MODELS_LIMIT) ] || \
		{ echo "the model and its sweeps exceed $(MODELS_LIMIT) bytes; drop a sweep" >&2; false; }

# The sweep has a data folder of its own, which `make clean` empties.
add-sweep: export ADVISE_HOME = $(SWEEP_HOME)
add-sweep: $(BUILD)/advise
	$(BUILD)/advise collect --sources os,probe $(SWEEP_OPTIONS)
	@mkdir -p $(SWEEPS)
	@for cpu in $$($(BUILD)/advise models --format json | jq -r '.sweeps[].cpu'); do \
		$(BUILD)/advise export --no-model --rounded --cpu $$cpu -o $(SWEEPS)/$$cpu.sweep || exit; \
		echo "wrote $(SWEEPS)/$$cpu.sweep; describe it in models/README.md, then run make models"; \
	done

workloads-sweep: export ADVISE_HOME = $(SWEEP_HOME)-workloads
workloads-sweep: $(BUILD)/advise generated-workloads
	workloads/packages/build --folder $(BUILD)/workloads/packages training
	$(BUILD)/advise collect --sources os,probe --no-kernels \
		--workloads $(BUILD)/workloads/generated/workloads.ini \
		--workloads $(BUILD)/workloads/packages/training.ini
	$(BUILD)/advise export --no-model --rounded -o models/workloads.sweep
