# make eval [ONLY='PATTERN...'] [EVAL_FLAGS=...], or one step: eval-build, -time, -record, -score.
EVALUATE = BUILD=$(BUILD) tests/eval/evaluate
EVAL_CASES = $(foreach pattern,$(ONLY),'$(pattern)') $(EVAL_FLAGS)
BASELINES := $(BUILD)/eval/baselines
DEMO := scan_profile

.PHONY: eval run-demo
# The baselines are fitted to the sweep that `advise train` leaves; without one they are left out.
eval: $(BUILD)/advise $(BUILD)/tests/tools/baselines
	@mkdir -p $(BASELINES)
	@if $(BUILD)/tests/tools/baselines $(BASELINES); then \
		set -- --baseline $(BASELINES)/single.model --baseline $(BASELINES)/linear.model; \
	else echo "The baselines are left out: run advise train first to see them." >&2; fi; \
	$(EVALUATE) all $(EVAL_CASES) "$$@"

eval-build eval-time: eval-%:
	@$(EVALUATE) $* $(EVAL_CASES)

eval-record eval-score: eval-%: $(BUILD)/advise
	@$(EVALUATE) $* $(EVAL_CASES)

run-demo: $(BUILD)/advise
	@$(EVALUATE) build $(DEMO)
	@echo "A program that walks an image column by column (tests/programs/core/$(DEMO).c):"
	$(BUILD)/advise $(BUILD)/eval/bin/$(DEMO)
	@echo; echo "Its fixed twin, which walks row by row, on more pages:"
	$(BUILD)/advise $(BUILD)/eval/bin/$(DEMO)-fixed \
		$(shell sed -n 's/^ \* twin-size: //p' tests/programs/core/$(DEMO).c)
