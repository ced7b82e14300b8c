/* Frames that exported profiles add inside a stack's innermost, for time outside its code. */
#pragma once

#define KERNEL_FRAME "[kernel]"
#define WAITING_FRAME "[waiting]"
