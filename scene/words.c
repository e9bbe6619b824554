// SPDX-License-Identifier: MIT
/* Splits lines into templates, and expands templates into words. */
#include "scene/words.h"

#include <string.h>

#include <scanout/scene.h>

#include "base/array.h"
#include "base/name.h"
#include "base/spelling.h"
#include "scene/variables.h"

#define MAX_FILLED_MIB 1
#define NAMED_TOUCH    "${" TOUCH_PREFIX "${"
#define DIGITS	       "0123456789."

struct splitter {
	const char *in;
	char *out;
	struct scanout_error *error;
};

/* No-break spaces and byte-order marks come from web pages and editors, and cannot be seen. */
static size_t blank_length(const char *text)
{
	if (*text && strchr(" \t\f\v", *text))
		return 1;
	if (!strncmp(text, "\xc2\xa0", 2))
		return 2;
	return strncmp(text, "\xef\xbb\xbf", 3) ? 0 : 3;
}

char *with_plain_blanks(const char *text, struct scanout_error *error)
{
	char *copy = allocate(strlen(text) + 1, error);

	for (char *out = copy; out && *text; out++) {
		size_t blank = blank_length(text);

		*out = *(blank ? " " : text);
		text += MAX(blank, 1);
	}
	return copy;
}

static bool at_word_end(const char *text)
{
	return !*text || blank_length(text);
}

static bool split_variable(struct splitter *splitter)
{
	bool names_tap = !strncmp(splitter->in, NAMED_TOUCH, strlen(NAMED_TOUCH));
	const char *name = splitter->in + strlen(names_tap ? NAMED_TOUCH : "${");
	const char *closing = names_tap ? "}}" : "}";
	size_t length = name_length(name);

	if (!length || strncmp(name + length, closing, strlen(closing)) != 0)
		return fail(splitter->error, SCANOUT_ERROR_INVALID,
			    "'%.20s' is not a variable; write ${name}, or \\$ in quotes for a $",
			    splitter->in);
	*splitter->out++ = '\0';
	if (names_tap) {
		*splitter->out++ = PIECE_TOUCH;
		*splitter->out++ = '\0';
	}
	*splitter->out++ = PIECE_VARIABLE;
	splitter->out = mempcpy(splitter->out, name, length);
	*splitter->out++ = '\0';
	*splitter->out++ = PIECE_TEXT;
	splitter->in = name + length + strlen(closing);
	return true;
}

static bool split_word(struct splitter *splitter)
{
	size_t name = name_length(splitter->in);
	bool quoted = false;
	int depth = 0;

	*splitter->out++ = name && splitter->in[name] == '=' ? PIECE_NAMED : PIECE_WORD;
	while (*splitter->in && (quoted || depth || !at_word_end(splitter->in))) {
		const char *in = splitter->in;

		if (in[0] == '$' && in[1] == '{') {
			if (!split_variable(splitter))
				return false;
			continue;
		}
		splitter->in++;
		if (*in == '"') {
			quoted = !quoted;
		} else if (quoted && *in == '\\' && in[1] && strchr("\"\\n$", in[1])) {
			*splitter->out++ = (char)(in[1] == 'n' ? '\n' : in[1]);
			splitter->in++;
		} else {
			if (!quoted)
				depth += (*in == '(') - (*in == ')' && depth);
			*splitter->out++ = *in;
		}
	}
	*splitter->out++ = '\0';
	if (quoted || depth)
		return fail(splitter->error, SCANOUT_ERROR_INVALID, "a closing %s is missing",
			    quoted ? "\"" : ")");
	return true;
}

size_t template_split(const char *line, char *template, struct scanout_error *error)
{
	struct splitter splitter = { line, template, error };

	for (;;) {
		while (blank_length(splitter.in))
			splitter.in += blank_length(splitter.in);
		if (!*splitter.in || (*splitter.in == '#' &&
				      (splitter.out == template || at_word_end(splitter.in + 1))))
			break;
		if (!split_word(&splitter))
			return 0;
	}
	*splitter.out++ = PIECE_END;
	return (size_t)(splitter.out - template);
}

bool template_has_variables(const char *template)
{
	for (; *template != PIECE_END; template = next_piece(template))
		if (*template == PIECE_VARIABLE)
			return true;
	return false;
}

size_t template_size(const char *template)
{
	const char *piece = template;

	while (*piece != PIECE_END)
		piece = next_piece(piece);
	return (size_t)(piece + 1 - template);
}

const char *next_word(const char *piece)
{
	do
		piece = next_piece(piece);
	while (*piece != PIECE_END && *piece != PIECE_WORD && *piece != PIECE_NAMED);
	return piece;
}

static bool start_word(struct words *words, bool named, struct scanout_error *error)
{
	struct word *list = array_reserve(words->list, &words->capacity, words->count + 1,
					  sizeof(*list), error);

	if (!list)
		return false;
	words->list = list;
	list[words->count++] = (struct word){ .named = named };
	words->text_size++; /* for the terminator */
	return true;
}

static bool extend_word(struct words *words, const char *more, struct scanout_error *error)
{
	size_t length = strlen(more);
	char *text;

	if (words->text_size - words->numeric_start + length > MAX_FILLED_MIB << 20)
		return fail(error, SCANOUT_ERROR_LIMIT,
			    "with its variables the line is over the limit of %d MiB; split it",
			    MAX_FILLED_MIB);
	text = array_reserve(words->text, &words->text_capacity, words->text_size + length, 1,
			     error);
	if (!text)
		return false;
	words->text = text;
	memcpy(text + words->text_size - 1, more, length + 1);
	words->text_size += length;
	return true;
}

/* One long value in very many statements would let a short scene take much time and memory. */
static bool count_value(struct words *words, const char *value, struct scanout_error *error)
{
	if (words->filled_bytes <= SCANOUT_MAX_VARIABLE_BYTES)
		words->filled_bytes += strlen(value);
	return words->filled_bytes <= SCANOUT_MAX_VARIABLE_BYTES ||
	       fail(error, SCANOUT_ERROR_LIMIT,
		    "what variables add to the statements is over the limit of %d MiB; "
		    "use long values less often",
		    SCANOUT_MAX_VARIABLE_BYTES >> 20);
}

/* Path data needs nothing between a command and a number. After a z, only a command can come. */
static bool stands_for_coordinate(const char *end, char after)
{
	const char *last = end - 1;

	while (*last == ' ')
		last--;
	return !strchr("zZ", *last) && !strchr(DIGITS, end[-1]) &&
	       !(after && strchr(DIGITS, after));
}

/* A variable is a number in 100%-${gap} or rgb(${red},0,0), but not in 5${unit} or ${shade}red. */
static bool stands_for_number(const struct words *words, const char *next)
{
	const char *end = words->text + words->text_size - 1;
	const char *before = end > words->text ? end - 1 : "";
	const char *after = *next == PIECE_TEXT ? next + 1 : "";

	if (words->count == 2 && !words->list[1].named && word_equals(words->text, "path"))
		return stands_for_coordinate(end, *after) && *next != PIECE_VARIABLE;
	return strchr("=+-,(xX \t", *before) && strchr("%+-,)xX \t", *after) &&
	       *next != PIECE_VARIABLE;
}

static const char *read_touch(const char *tap, variable_reader *read, void *context,
			      unsigned *origin)
{
	char name[MAX_NAME + 1] = TOUCH_PREFIX;
	const char *touched = read(context, TOUCHED_TAP, origin);

	if (!tap || (touched && strcmp(touched, tap) != 0) || !name_append(name, tap))
		return NULL;
	return read(context, name, origin);
}

/* Appends every word with its terminator. In the numeric pass, an empty number is spelt 0. */
static bool spell(struct words *words, const char *template, variable_reader *read, void *context,
		  struct scanout_error *error)
{
	bool names_tap = false;

	words->count = 0;
	for (const char *piece = template; *piece != PIECE_END; piece = next_piece(piece)) {
		const char *text = piece + 1;

		names_tap |= *piece == PIECE_TOUCH;
		if (*piece == PIECE_WRITTEN || *piece == PIECE_TOUCH)
			continue;
		if (*piece == PIECE_VARIABLE) {
			struct word *word = &words->list[words->count - 1];

			word->live = true;
			word->variable = text;
			text = read(context, text, &word->origin);
			if (names_tap)
				text = read_touch(text, read, context, &word->origin);
			names_tap = false;
			if (!text || !*text) {
				bool is_gap = stands_for_number(words, next_piece(piece));

				text = words->numeric_start && is_gap ? "0" : "";
				words->has_gap |= is_gap;
			} else if (!words->numeric_start && !count_value(words, text, error)) {
				return false;
			}
		} else if (*piece != PIECE_TEXT &&
			   !start_word(words, *piece == PIECE_NAMED, error)) {
			return false;
		}
		if (!extend_word(words, text, error))
			return false;
	}
	return true;
}

bool words_fill(struct words *words, const char *template, variable_reader *read, void *context,
		struct scanout_error *error)
{
	const char *text, *numeric;

	words->text_size = words->numeric_start = 0;
	words->has_gap = false;
	if (!spell(words, template, read, context, error))
		return false;
	if (words->has_gap) {
		words->numeric_start = words->text_size;
		if (!spell(words, template, read, context, error))
			return false;
	}
	/* Only now has the text stopped moving. */
	text = words->text;
	numeric = text ? text + words->numeric_start : NULL;
	for (size_t i = 0; text && i < words->count; i++) {
		words->list[i].text = text;
		words->list[i].numeric = numeric;
		text += strlen(text) + 1;
		numeric += strlen(numeric) + 1;
	}
	return true;
}

void words_finish(struct words *words)
{
	free(words->list);
	free(words->text);
}

bool words_copy(struct words *words, const struct words *from, struct scanout_error *error)
{
	words->list = allocate(from->count * sizeof(*from->list), error);
	words->text = allocate(from->text_size, error);
	if (!words->list || !words->text)
		return false;
	words->place = from->place;
	words->count = from->count;
	words->text_size = from->text_size;
	memcpy(words->text, from->text, from->text_size);
	for (size_t i = 0; i < from->count; i++) {
		words->list[i] = from->list[i];
		words->list[i].variable = NULL;
		words->list[i].text = words->text + (from->list[i].text - from->text);
		words->list[i].numeric = words->text + (from->list[i].numeric - from->text);
	}
	return true;
}

struct saved_words {
	struct place place;
	size_t text_size, count;
	char bytes[]; /* the text, then a byte of flags for each word */
};

static char flags_of(const struct word *word)
{
	return (char)(word->named + 2 * word->origin);
}

struct saved_words *words_save(const struct words *words, struct scanout_error *error)
{
	struct saved_words *saved = malloc(sizeof(*saved) + words->text_size + words->count);

	if (!saved) {
		fail_memory(error);
		return NULL;
	}
	*saved = (struct saved_words){ words->place, words->text_size, words->count };
	memcpy(saved->bytes, words->text, words->text_size);
	for (size_t i = 0; i < words->count; i++)
		saved->bytes[words->text_size + i] = flags_of(&words->list[i]);
	return saved;
}

bool words_match(const struct words *words, const struct saved_words *saved)
{
	bool same = saved && saved->text_size == words->text_size && saved->count == words->count &&
		    places_equal(&saved->place, &words->place) &&
		    !memcmp(saved->bytes, words->text, words->text_size);

	for (size_t i = 0; same && i < words->count; i++)
		same = saved->bytes[words->text_size + i] == flags_of(&words->list[i]);
	return same;
}

bool saved_words_equal(const struct saved_words *a, const struct saved_words *b)
{
	return a == b || (a && b && a->text_size == b->text_size && a->count == b->count &&
			  places_equal(&a->place, &b->place) &&
			  !memcmp(a->bytes, b->bytes, a->text_size + a->count));
}
