/* A model as one versioned, checksummed text file. docs/formats.md describes it. */
#pragma once

#include "models/model.h"

enum {
	MODEL_FILE_VERSION = 2,
	MODEL_FILE_LIMIT = 256 << 20, /* bytes, with the payload */
	MODEL_JSON_LIMIT = 16 << 20,  /* bytes of the model itself, without its weights */
};

/* `payload` is bytes that travel with the model, such as its sweep. Writers take NULL for none.
 * Readers take NULL to ignore it, or set *payload, to NULL if there is none.
 * A file with a payload may have a NULL model; only readers that take the payload accept it.
 * Every int result is 0 or a negative errno. */

/* The file's text. The caller g_free()s it. */
char *model_file_format(const struct model *model, GBytes *payload);
/* Checks all of the text. `name` is for messages. */
int model_file_parse(struct model **out, GBytes **payload, const char *text, size_t size,
		     const char *name);

/* Replaces the file whole or not at all. */
int model_file_save(const char *path, const struct model *model, GBytes *payload);
int model_file_load(struct model **out, GBytes **payload, const char *path);
