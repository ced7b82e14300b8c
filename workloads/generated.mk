# Builds the training programs of workloads/templates; see workloads/README.md.
.PHONY: generated-workloads
generated-workloads:
	@workloads/generate --folder $(BUILD)/workloads/generated --jobs $(JOBS) $(GENERATE)
