# The names of this architecture's system calls, from the kernel's headers.
$(BUILD)/obj/generated/system_calls.c: collector/collector.mk
	@mkdir -p $(@D)
	@{ echo '#include <sys/syscall.h>'; echo '#include "collector/os/calls.h"'; \
	  echo 'const char *const system_call_names[] = {'; \
	  echo '#include <sys/syscall.h>' | $(CC) $(CPPFLAGS) -E -dM -x c - | \
	  sed -n 's/^#define SYS_\([a-z0-9_]*\) .*/[SYS_\1] = "\1",/p' | sort; echo '};'; \
	  echo 'const size_t system_call_count = G_N_ELEMENTS(system_call_names);'; } >$@

$(BUILD)/obj/generated/system_calls.o: $(BUILD)/obj/generated/system_calls.c
	@$(CC) $(COMPILE) $(CFLAGS) $(SANITIZE) -c -o $@ $<

$(LIBRARY): $(BUILD)/obj/generated/system_calls.o
