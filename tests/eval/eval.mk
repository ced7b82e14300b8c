# make eval [ONLY='PATTERN...'] [EVAL_FLAGS=...], or one step: eval-build, -time, -record, -score.
# make eval-spots scores the first hot spot, and takes the same variables.
EVALUATE = BUILD=$(BUILD) tests/eval/evaluate
EVAL_CASES = $(foreach pattern,$(ONLY),'$(pattern)') $(EVAL_FLAGS)
BASELINES := $(BUILD)/eval/baselines
DEMO := scan_profile
DEMO_TWIN_SIZE = $(shell sed -n 's/^ \* twin-size: //p' tests/programs/core/$(DEMO).c)

.PHONY: eval eval-build eval-time eval-record eval-score eval-spots demo
# The baselines are fitted to the sweep that `advise train` leaves; without one they are left out.
eval: $(BUILD)/advise
	@mkdir -p $(BASELINES)
	@for fit in single linear; do \
		model=$(BASELINES)/$$fit.model; \
		if $(BUILD)/advise train --no-collect --fit $$fit --save $$model >/dev/null; \
		then set -- "$$@" --baseline $$model; \
		else echo "The $$fit baseline is left out; it needs the sweep of advise train." >&2; fi; \
	done; \
	$(EVALUATE) all $(EVAL_CASES) "$$@"

eval-build eval-time: eval-%:
	@$(EVALUATE) $* $(EVAL_CASES)

eval-record eval-score: eval-%: $(BUILD)/advise
	@$(EVALUATE) $* $(EVAL_CASES)

eval-spots: $(BUILD)/advise $(BUILD)/tests/tools/deny_perf
	@$(EVALUATE) spots $(EVAL_CASES)

demo: $(BUILD)/advise
	@$(EVALUATE) build $(DEMO)
	@echo "A program that walks an image column by column (tests/programs/core/$(DEMO).c):"
	$(BUILD)/advise $(BUILD)/eval/bin/$(DEMO)
	@echo; echo "Its fixed twin, which walks row by row, on more pages:"
	$(BUILD)/advise $(BUILD)/eval/bin/$(DEMO)-fixed $(DEMO_TWIN_SIZE)
