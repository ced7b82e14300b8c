/* A sysfs tree in a temporary folder, which the product reads through $SYSFS_PATH. */
#pragma once

#define FAKE_DEVICES "bus/event_source/devices/"

/* Starts an empty tree, in place of any earlier one. */
void fake_sysfs_begin(void);
/* Writes a file, and the folders above it. */
void fake_sysfs_write(const char *text, const char *path, ...)
	__attribute__((format(printf, 2, 3)));
/* Shows a real file or folder at that path of the tree. */
void fake_sysfs_link(const char *real, const char *path);
/* Removes the tree, if this process began it. */
void fake_sysfs_end(void);
