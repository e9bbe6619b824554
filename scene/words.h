/* SPDX-License-Identifier: MIT */
/*
 * A line is split into words once, and kept as a template. Variables are filled in afterwards,
 * which is why a value can never be syntax.
 */
#ifndef SCENE_WORDS_H
#define SCENE_WORDS_H

#include <string.h>

#include "scene/place.h"

/* A template is a run of pieces, each one of these bytes and then a string, up to PIECE_END. */
enum piece {
	PIECE_END,
	PIECE_WORD,	/* starts a word */
	PIECE_NAMED,	/* starts a word with a bare "name=", which may be an option */
	PIECE_VARIABLE, /* the name of a variable to substitute */
	PIECE_TEXT,	/* more text of the same word */
	PIECE_TOUCH,	/* the next variable names a tap, as in ${touch.${name}} */
	PIECE_WRITTEN,	/* the original spelling of the next piece, a cell's variable */
};

/* The worst line is one-letter words, with three bytes for every two. */
#define TEMPLATE_ROOM(line_length) (2 * (line_length) + 4)

/* Returns the template's size, or 0 on failure. A blank line or a comment has no pieces. */
size_t template_split(const char *line, char *template, struct scanout_error *error);
bool template_has_variables(const char *template);
size_t template_size(const char *template);

/* A copy, which the caller frees, with a plain space for each blank that would part two words. */
char *with_plain_blanks(const char *text, struct scanout_error *error);

static inline const char *next_piece(const char *piece)
{
	return piece + strlen(piece) + 1;
}

/* Returns the first piece of the next word, or the PIECE_END. */
const char *next_word(const char *piece);

/* Where some of a word came from. */
enum origin {
	FROM_TIME = 1 << 0, /* an `animate` or a `clock` */
	FROM_ANIMATE = 1 << 1,
};

struct word {
	const char *text;
	const char *numeric; /* the text, with 0 for each empty variable in a number */
	bool named;	     /* began as PIECE_NAMED */
	bool live;	     /* contains a variable */
	unsigned origin;
	const char *variable; /* the name of its last one, in the template; NULL in a copy */
};

/* Words are a filled-in template. They start as all zero, and serve one line after another. */
struct words {
	struct place place; /* set by the owner; compared along with the words */
	struct word *list;
	size_t count, capacity;
	char *text;
	size_t text_size, text_capacity;
	size_t filled_bytes;  /* bytes substituted since the owner last cleared this */
	bool has_gap;	      /* the numeric spellings differ, and follow the others in `text` */
	size_t numeric_start; /* their offset in `text`, or 0 */
};

/* Returns a variable's value, or NULL if it is unset. May add flags to `origin`. */
typedef const char *variable_reader(void *context, const char *name, unsigned *origin);

bool words_fill(struct words *words, const char *template, variable_reader *read, void *context,
		struct scanout_error *error);
void words_finish(struct words *words);

/* Returns a snapshot for words_match(), which the caller frees. */
struct saved_words *words_save(const struct words *words, struct scanout_error *error);
/* A whole copy, for another thread. `words` starts as all zero. */
bool words_copy(struct words *words, const struct words *from, struct scanout_error *error);
bool words_match(const struct words *words, const struct saved_words *saved);
/* Either may be NULL. */
bool saved_words_equal(const struct saved_words *a, const struct saved_words *b);

#endif
