/* Text from programs, files and users, made safe to show. */
#pragma once

/* A copy as valid UTF-8, with U+FFFD for each character that could steer a terminal.
 * Tabs become spaces and NULL becomes "". The caller g_free()s it. */
char *text_printable(const char *text);
