/* Our own signals during a capture. They belong to the process, so there is one relay at a time. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* Before `command` is started: sets up what tells signals to the group from those to us alone. */
void relay_prepare(char *const *command);

/* With a `child`, signals that would end or stop us are its business: it gets those that did not
 * reach it. With 0, they ask for the end of the capture. Ignored signals stay ignored. */
void relay_begin(pid_t child);

/* Restores what was there. Does nothing if the relay has not begun. */
void relay_end(void);

/* The child has ended: its id is about to be free for another process. */
void relay_forget_child(void);

bool relay_asked_to_end(void);

/* To be called often: passes signals on. Returns when it must be called next, or INFINITY. */
double relay_pass_on(void);

/* To be called often. Once Ctrl-Z has stopped the child, stops us too, so that the shell takes
 * over. Returns true when we have been continued from that. */
bool relay_follow_stop(void);
