#!/bin/bash
# The AArch64 executor's unit test that needs no Arm CPU.
exec "${BUILD:-build}/sanitized/tests/aarch64_machine"
