# The aarch64 build, and its tests in QEMU. They take minutes, so `make test` leaves them out.
CROSS := $(BUILD)/aarch64

.PHONY: guest-setup cross guest-test
guest-setup:
	@tests/guest/setup

cross: guest-setup
	@PKG_CONFIG_LIBDIR=/usr/lib/aarch64-linux-gnu/pkgconfig $(MAKE) BUILD=$(CROSS) FLAVOURS=O2 \
		CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar \
		GSL_LIBS='-l:libgsl.so.27 -l:libgslcblas.so.0' $(CROSS)/advise $(CROSS_EXTRAS:%=$(CROSS)/%)

guest-test: CROSS_EXTRAS = $(basename $(wildcard tests/unit/aarch64/*.c)) tests/tools/pattern_rates
guest-test: cross $(BUILD)/tests/tools/pattern_rates
	@BUILD=$(BUILD) TEST_SECONDS=1800 tests/run $(sort $(wildcard tests/guest/*.sh))
