// SPDX-License-Identifier: MIT
/* Feeds json-c piece by piece, locates errors, and resynchronises after a bad document. */
#include "cli/common/document_reader.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/array.h"
#include "cli/common/contents.h"
#include "cli/common/report.h"

#if WITH_JSON
#include <json.h>

#define PIECE 65536
/* After a pause this long, input is not part of a bad document, even on the same line. */
#define PAUSE		(250 * MILLISECOND)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

struct document_reader {
	const char *name;
	struct json_tokener *tokener;
	char *text;
	size_t size, capacity;
	bool has_ended;
	int failure; /* a read's errno, until it is reported */

	/* Text before `start` is consumed. The tokener has been fed up to `parsed`. */
	size_t start, parsed;
	uint64_t line; /* at `start` */
	size_t column;
	bool is_open; /* a document begins at `start` */

	/* Values are counted in the text, since json-c would allocate them all first. */
	size_t values;
	bool in_string, is_escaped;

	/*
	 * After a bad document, parsing resumes at its second line, where a writer that was cut
	 * short may have restarted. The rest of the bad document is skipped silently.
	 */
	uint64_t quiet_until; /* no errors up to this line */
	bool skips_line, follows_bad;
	const char *remains; /* first characters of leftover lines, or NULL */
	int64_t read_at;
};

struct document_reader *document_reader_create(const char *name, struct scanout_error *error)
{
	struct document_reader *reader = allocate(sizeof(*reader), error);

	if (!reader)
		return NULL;
	*reader = (struct document_reader){ name, json_tokener_new_ex(MAX_DOCUMENT_DEPTH + 1),
					    .line = 1 };
	if (!reader->tokener) {
		free(reader);
		fail_memory(error);
		return NULL;
	}
	return reader;
}

void document_reader_destroy(struct document_reader *reader)
{
	if (!reader)
		return;
	json_tokener_free(reader->tokener);
	free(reader->text);
	free(reader);
}

static char *make_room(struct document_reader *reader, size_t size)
{
	char *text;

	if (reader->start)
		memmove(reader->text, reader->text + reader->start, reader->size - reader->start);
	reader->size -= reader->start;
	reader->parsed -= reader->start;
	reader->start = 0;
	text = array_reserve(reader->text, &reader->capacity, reader->size + size, 1, NULL);
	if (text)
		reader->text = text;
	return text ? text + reader->size : NULL;
}

void document_reader_read(struct document_reader *reader, int fd)
{
	char *room = make_room(reader, PIECE);
	ssize_t got = room ? read(fd, room, PIECE) : -1;
	int64_t now = clock_now();

	if (got < 0 && (errno == EAGAIN || errno == EINTR))
		return;
	reader->failure = got < 0 ? errno : 0;
	if (!reader->size && (reader->has_ended || now > reader->read_at + PAUSE)) {
		reader->skips_line = false;
		reader->remains = NULL;
		reader->quiet_until = 0;
	}
	reader->read_at = now;
	reader->has_ended = got <= 0;
	reader->size += got > 0 ? (size_t)got : 0;
}

bool document_reader_has_ended(const struct document_reader *reader)
{
	return reader->has_ended;
}

static bool is_one_of(const char *set, char c)
{
	return c && strchr(set, c);
}

/* Columns count characters, as an editor's do. */
static void count_place(const char *from, const char *to, uint64_t *line, size_t *column)
{
	for (; from < to; from++) {
		*line += *from == '\n';
		*column = *from == '\n' ? 0 : *column + ((*from & 0xc0) != 0x80);
	}
}

static void pass(struct document_reader *reader, size_t end)
{
	count_place(reader->text + reader->start, reader->text + end, &reader->line,
		    &reader->column);
	reader->start = reader->parsed = end;
	reader->is_open = false;
}

/* An array that opens with a lone [ may have unindented elements on lines of their own. */
static bool is_lone_bracket(const struct document_reader *reader)
{
	const char *at = reader->text + reader->start;

	return at[0] == '[' && is_one_of("\r\n", at[1]);
}

/* Adds the position to `error` and skips the bad document. Returns whether to report it. */
static bool skip_bad_document(struct document_reader *reader, struct scanout_error *error,
			      bool has_column)
{
	bool should_report = reader->line > reader->quiet_until;
	uint64_t line = reader->line;
	size_t column = reader->column;

	count_place(reader->text + reader->start, reader->text + reader->parsed, &line, &column);
	if (has_column)
		error_prefix(error, "at column %zu", column + 1);
	if (reader->line > 1 && line > reader->line) {
		char remark[64];

		snprintf(remark, sizeof(remark), ", in the document from line %" PRIu64,
			 reader->line);
		error_append(error, remark);
	}
	error_locate(error, reader->name, line);
	if (line > reader->line && !reader->remains)
		reader->remains = is_lone_bracket(reader) ? " \t\"]},{" : " \t\"]},";
	/* A document that starts where this one went wrong is not part of it. */
	reader->quiet_until = MAX(reader->quiet_until, line - !column);
	reader->skips_line = reader->follows_bad = true;
	pass(reader, reader->start);
	return should_report;
}

/* Skips blanks, byte-order marks and leftovers. Returns false if the text runs out first. */
static bool find_start(struct document_reader *reader)
{
	for (; reader->start < reader->size; pass(reader, reader->start + 1)) {
		const char *at = reader->text + reader->start;
		size_t left = reader->size - reader->start;

		if (reader->remains && !reader->column && is_one_of(reader->remains, *at)) {
			reader->skips_line = true;
			if (*at == ']')
				reader->remains = NULL;
		}
		if (reader->skips_line || is_one_of(" \t\r\n", *at)) {
			reader->skips_line &= *at != '\n';
		} else if (memcmp(at, BYTE_ORDER_MARK, MIN(left, 3)) != 0 ||
			   (left < 3 && reader->has_ended)) {
			return true;
		} else if (left < 3) {
			return false;
		} else {
			reader->start += 2;
		}
	}
	return false;
}

static bool open_document(struct document_reader *reader, struct scanout_error *error)
{
	const char *at = reader->text + reader->start;

	if (*at != '{' && *at != '[')
		return refuse(
			error, "%s",
			*at == '<' ? "this is HTML or XML and not JSON; check what the server sent"
			: (*at & 0xfe) == 0xfe || !*at
				? "not UTF-8 text (UTF-16?); save it as UTF-8"
				: "a JSON document starts with { or [");
	json_tokener_reset(reader->tokener);
	reader->is_open = true;
	reader->values = 1;
	reader->in_string = reader->is_escaped = false;
	return true;
}

static void count_values(struct document_reader *reader, const char *at, const char *end)
{
	for (; at < end; at++) {
		reader->values += !reader->in_string && (*at == ',' || *at == '[' || *at == '{');
		reader->in_string ^= *at == '"' && !reader->is_escaped;
		reader->is_escaped = *at == '\\' && !reader->is_escaped;
	}
}

static bool is_ascii(char c)
{
	return !(c & 0x80);
}

/*
 * A piece lies within one line, and is all ASCII or all non-ASCII. It ends on a character boundary,
 * since json-c rejects a character that is split between calls.
 */
static size_t piece_length(const struct document_reader *reader)
{
	const char *at = reader->text + reader->parsed;
	size_t left = reader->size - reader->parsed, most = MIN(left, 4096), length = 0;

	while (length < most && is_ascii(at[length]) == is_ascii(*at))
		if (at[length++] == '\n')
			return length;
	if (length < most || (reader->has_ended && length == left))
		return length;
	for (size_t back = 1; back <= MIN(length, 4); back++)
		if ((at[length - back] & 0xc0) != 0x80)
			return is_ascii(at[length - back]) ? length : length - back;
	return length;
}

static bool explain(enum json_tokener_error cause, const char *at, size_t length,
		    struct scanout_error *error)
{
	if (cause == json_tokener_error_depth)
		return fail(error, SCANOUT_ERROR_LIMIT,
			    "the JSON is over the limit of %d levels deep; flatten it",
			    MAX_DOCUMENT_DEPTH);
	if (cause == json_tokener_error_parse_utf8_string)
		return refuse(error, "not UTF-8 text; save it as UTF-8");
	if (cause == json_tokener_error_parse_number)
		return refuse(
			error,
			"not valid JSON: a number is malformed or too long; put it in quotes");
	return refuse(error, "not valid JSON: %s%s", json_tokener_error_desc(cause),
		      memchr(at, '\'', length) && !memchr(at, '"', length)
			      ? "; its strings take double quotes"
			      : "");
}

/* On success `parsed` is still NULL if the document is incomplete. */
static bool parse_piece(struct document_reader *reader, size_t length, struct json_object **parsed,
			struct scanout_error *error)
{
	const char *at = reader->text + reader->parsed;
	enum json_tokener_error cause;

	/* When it is strict, json-c 0.18 takes every byte beyond ASCII for a control character. */
	json_tokener_set_flags(reader->tokener, (is_ascii(*at) ? JSON_TOKENER_STRICT : 0) |
							JSON_TOKENER_ALLOW_TRAILING_CHARS |
							JSON_TOKENER_VALIDATE_UTF8);
	*parsed = json_tokener_parse_ex(reader->tokener, at, (int)length);
	cause = json_tokener_get_error(reader->tokener);
	reader->parsed += cause == json_tokener_continue
				  ? length
				  : json_tokener_get_parse_end(reader->tokener);
	count_values(reader, at, reader->text + reader->parsed);
	if (!*parsed && cause != json_tokener_continue)
		return explain(cause, at, length, error);
	if (reader->values <= MAX_DOCUMENT_VALUES &&
	    reader->parsed - reader->start <= MAX_DOCUMENT_MIB << 20)
		return true;
	json_object_put(*parsed);
	return fail(error, SCANOUT_ERROR_LIMIT,
		    "the document is over the limit of %d values or %d MiB; "
		    "pick out what is shown, as jq can",
		    MAX_DOCUMENT_VALUES, MAX_DOCUMENT_MIB);
}

/* An element of a bad array that has a line to itself looks like a document, but for its comma. */
static bool is_followed_by_more(const struct document_reader *reader)
{
	return reader->parsed < reader->size && reader->text[reader->parsed - 1] != '\n' &&
	       is_one_of(",]}", reader->text[reader->parsed]);
}

static enum document_status take_open(struct document_reader *reader, struct document *document,
				      struct scanout_error *error)
{
	struct json_object *parsed = NULL;

	for (size_t length; !parsed && (length = piece_length(reader));)
		if (!parse_piece(reader, length, &parsed, error))
			return DOCUMENT_BAD;
	if (!parsed && !reader->has_ended)
		return DOCUMENT_AWAITED;
	if (!parsed || is_followed_by_more(reader)) {
		refuse(error,
		       parsed ? "not valid JSON: the document has ended already"
			      : "the JSON stops short; it is cut off, or still being written");
		if (parsed && reader->follows_bad)
			reader->quiet_until = reader->line;
		json_object_put(parsed);
		while (!parsed && is_one_of("\r\n", reader->text[reader->parsed - 1]))
			reader->parsed--;
		return DOCUMENT_BAD;
	}
	if (!document_init(document, parsed, reader->text + reader->start,
			   reader->parsed - reader->start, error)) {
		error_locate(error, reader->name, reader->line);
		pass(reader, reader->parsed);
		return DOCUMENT_BAD;
	}
	document->line = reader->line;
	reader->remains = NULL;
	reader->follows_bad = false;
	pass(reader, reader->parsed);
	return DOCUMENT_GOOD;
}

enum document_status document_reader_take(struct document_reader *reader, struct document *document,
					  struct scanout_error *error)
{
	if (reader->failure) {
		error_set_errno(error, reader->failure, "%s: cannot read it", reader->name);
		reader->failure = 0;
		return DOCUMENT_BAD;
	}
	while (reader->is_open || find_start(reader)) {
		bool was_opened = reader->is_open || open_document(reader, error);
		enum document_status news =
			was_opened ? take_open(reader, document, error) : DOCUMENT_BAD;

		/* Valid JSON that was refused is already skipped, and its error located. */
		if (news != DOCUMENT_BAD || (was_opened && !reader->is_open) ||
		    skip_bad_document(reader, error, was_opened))
			return news;
	}
	return DOCUMENT_AWAITED;
}

static bool push(struct document_reader *reader, const char *text, struct scanout_error *error)
{
	char *room = make_room(reader, strlen(text) + 1);

	if (!room)
		return fail_memory(error);
	reader->size += (size_t)(stpcpy(room, text) - room);
	return reader->has_ended = true;
}

#else

struct document_reader *document_reader_create(const char *name, struct scanout_error *error)
{
	(void)name;
	fail_left_out(error, "JSON", "JSON");
	return NULL;
}

/* With no reader, nothing calls these. */
void document_reader_destroy(struct document_reader *reader)
{
	(void)reader;
}

void document_reader_read(struct document_reader *reader, int fd)
{
	(void)reader, (void)fd;
}

bool document_reader_has_ended(const struct document_reader *reader)
{
	return !reader;
}

enum document_status document_reader_take(struct document_reader *reader, struct document *document,
					  struct scanout_error *error)
{
	(void)reader, (void)document, (void)error;
	return DOCUMENT_AWAITED;
}

static bool push(struct document_reader *reader, const char *text, struct scanout_error *error)
{
	(void)reader, (void)text;
	return fail_left_out(error, "JSON", "JSON");
}

#endif

static bool merge_all(struct document_reader *reader, struct document *all,
		      struct scanout_error *error)
{
	struct document next;
	enum document_status news;

	while ((news = document_reader_take(reader, &next, error)) == DOCUMENT_GOOD)
		if (!document_merge(all, &next, error))
			return false;
	return news == DOCUMENT_AWAITED;
}

static bool conclude(struct document_reader *reader, struct document *all, const char *name,
		     bool done, struct scanout_error *error)
{
	document_reader_destroy(reader);
	if (done && !all->object)
		return fail(error, SCANOUT_ERROR_BUSY, "%s: empty, where a JSON document should be",
			    name);
	if (!done)
		document_finish(all);
	return done;
}

bool document_load(struct document *document, const char *path, int64_t deadline,
		   struct scanout_error *error)
{
	struct document_reader *reader = document_reader_create(input_name(path), error);
	struct pollfd input = { .fd = reader ? open_stream(path, false, error) : -1,
				.events = POLLIN };
	bool done = input.fd >= 0;

	*document = (struct document){ 0 };
	while (done && !document_reader_has_ended(reader) &&
	       poll(&input, 1, milliseconds_until(deadline)) > 0) {
		document_reader_read(reader, input.fd);
		done = merge_all(reader, document, error);
		if (document->object && clock_now() >= deadline)
			break;
	}
	if (input.fd >= 0)
		close(input.fd);
	return conclude(reader, document, input_name(path), done, error);
}

bool document_parse(struct document *document, const char *name, const char *text,
		    struct scanout_error *error)
{
	struct document_reader *reader = document_reader_create(name, error);

	*document = (struct document){ 0 };
	return conclude(reader, document, name,
			reader && push(reader, text, error) && merge_all(reader, document, error),
			error);
}
