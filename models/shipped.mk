# The compiler does not list a file that the assembler includes.
$(BUILD)/obj/models/shipped.o: models/shipped.model models/workloads.sweep
