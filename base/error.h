/* Functions return a negative errno, and leave the words for the user here. */
#pragma once

/* Keeps this thread's message, which names the cause and then the fix. Returns `code`. */
int error_set(int code, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The last message, valid until this thread's next error_set(); "" before the first. */
const char *error_text(void);

/* Prints one line on stderr behind "advise: ", with control characters made harmless. */
void error_print(const char *format, ...) __attribute__((format(printf, 1, 2)));
