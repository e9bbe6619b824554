/* SPDX-License-Identifier: MIT */
/* A document is one JSON object, and stands for the variables that docs/data.md names. */
#ifndef CLI_COMMON_DOCUMENT_H
#define CLI_COMMON_DOCUMENT_H

#include <scanout/base.h>

#define MAX_DOCUMENT_MIB    8
#define MAX_DOCUMENT_DEPTH  64
#define MAX_DOCUMENT_VALUES 100000

struct json_object;

/* All zero is none. */
struct document {
	struct json_object *object;
	uint64_t line; /* that it starts on */
};

/* Takes the object or array over, even on failure. `text` is what it was parsed from. */
bool document_init(struct document *document, struct json_object *parsed, const char *text,
		   size_t size, struct scanout_error *error);
void document_finish(struct document *document);

/* Makes `into`, which may be none, do what both would in turn. It takes `later` over. */
bool document_merge(struct document *into, struct document *later, struct scanout_error *error);

/* Whether the later ones replace all of it between them. */
bool document_is_outdone(const struct document *document, const struct document *later,
			 size_t count);

/* The list for scanout_player_set_all(), in one block for free(). */
const char **document_variables(const struct document *document, struct scanout_error *error);

/* As one line of JSON, which lasts as long as the document. NULL is a lack of memory. */
const char *document_text(const struct document *document);

#endif
