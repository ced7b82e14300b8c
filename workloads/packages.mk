# make eval-packages [ONLY='PATTERN...'] [EVAL_FLAGS=...] scores the held-out packages.
.PHONY: eval-packages
eval-packages: $(BUILD)/advise $(BUILD)/tests/tools/deny_perf
	@workloads/packages/build --folder $(BUILD)/workloads/packages held-out
	@BUILD=$(BUILD) tests/eval/packages all $(EVAL_CASES)
