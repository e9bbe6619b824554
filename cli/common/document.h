/* SPDX-License-Identifier: MIT */
/* A document is one JSON object, and stands for the variables that docs/data.md names. */
#ifndef CLI_COMMON_DOCUMENT_H
#define CLI_COMMON_DOCUMENT_H

#include <scanout/base.h>

#define MAX_DOCUMENT_MIB    8
#define MAX_DOCUMENT_DEPTH  64
#define MAX_DOCUMENT_VALUES 100000

struct json_object;

/* A zeroed document is empty. */
struct document {
	struct json_object *object;
	uint64_t line; /* where it starts in the input */
};

/* Takes ownership of the object or array, even on failure. `text` is its source. */
bool document_init(struct document *document, struct json_object *parsed, const char *text,
		   size_t size, struct scanout_error *error);
void document_finish(struct document *document);

/* Merges `later` into `into`, which may be empty, as if applied in turn. Consumes `later`. */
bool document_merge(struct document *into, struct document *later, struct scanout_error *error);

/* Whether the `count` later documents together replace every key of this one. */
bool document_is_superseded(const struct document *document, const struct document *later,
			    size_t count);

/*
 * Returns the list for scanout_player_set_all(), in one block that the caller frees. Reports a
 * value that is lost because two keys lead to one name.
 */
const char **document_variables(const struct document *document, struct scanout_error *error);

/* Returns one line of JSON, owned by the document, or NULL if out of memory. */
const char *document_text(const struct document *document);

#endif
