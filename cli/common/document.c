// SPDX-License-Identifier: MIT
/* Flattens a json-c object into scene variables, within the limits on names and values. */
#include "cli/common/document.h"

#include "cli/common/report.h"

#if WITH_JSON
#include <stdio.h>
#include <string.h>

#include <json.h>
#include <scanout/scene.h>

#include "base/name.h"
#include "base/once.h"
#include "cli/common/scenes.h"

#define REPLACEMENT "\xef\xbf\xbd"

struct walk {
	char name[MAX_NAME + 1];
	FILE *out; /* gets each entry of the list and a NUL; NULL only checks */
	size_t count;
	const char *source; /* the document's text, for the check */
	size_t source_size;
	struct scanout_error *error;
	bool may_clash; /* a key is empty, or has a dot or a replaced character */
};

static void put(struct walk *walk, const char *text)
{
	if (walk->out)
		fputs(text, walk->out);
}

static void end_entry(struct walk *walk)
{
	walk->count++;
	if (walk->out)
		putc('\0', walk->out);
}

static void begin_value(struct walk *walk)
{
	put(walk, walk->name);
	put(walk, "=");
}

static bool end_value(struct walk *walk, size_t length)
{
	end_entry(walk);
	return length <= SCANOUT_MAX_LINE ||
	       fail(walk->error, SCANOUT_ERROR_LIMIT,
		    "the value of %s is over the limit of %d KiB; shorten it, or leave it out",
		    walk->name, SCANOUT_MAX_LINE / 1024);
}

/* A variable cannot hold a NUL, and what follows one must not be lost. */
static bool add_string(struct walk *walk, struct json_object *string)
{
	const char *text = json_object_get_string(string),
		   *end = text + json_object_get_string_len(string);
	size_t length = (size_t)(end - text);

	begin_value(walk);
	for (put(walk, text); (text = strchr(text, '\0')) < end; put(walk, ++text)) {
		put(walk, REPLACEMENT);
		length += strlen(REPLACEMENT) - 1;
	}
	return end_value(walk, length);
}

/* json-c keeps the text of a fraction, but silently clamps an integer to 64 bits. */
static bool check_number(const struct walk *walk, struct json_object *number)
{
	const char *text;

	if (!walk->source || !json_object_is_type(number, json_type_int) ||
	    (json_object_get_uint64(number) < UINT64_MAX &&
	     json_object_get_int64(number) > INT64_MIN))
		return true;
	text = json_object_get_string(number);
	return memmem(walk->source, walk->source_size, text, strlen(text)) ||
	       fail(walk->error, SCANOUT_ERROR_LIMIT,
		    "%s is a whole number of over 64 bits; put it in quotes", walk->name);
}

static bool add_text(struct walk *walk, const char *text)
{
	if (!text)
		return fail_memory(walk->error);
	begin_value(walk);
	put(walk, text);
	return end_value(walk, strlen(text));
}

static bool is_number(struct json_object *value)
{
	return json_object_is_type(value, json_type_int) ||
	       json_object_is_type(value, json_type_double);
}

/* An array of numbers and nulls is also one list, which `plot` takes. */
static bool add_list(struct walk *walk, struct json_object *array)
{
	size_t count = json_object_array_length(array), length = 0;

	for (size_t i = 0; i < count; i++)
		if (json_object_array_get_idx(array, i) &&
		    !is_number(json_object_array_get_idx(array, i)))
			return true;
	begin_value(walk);
	for (size_t i = 0; i < count; i++) {
		const char *text =
			json_object_to_json_string_ext(json_object_array_get_idx(array, i), 0);

		if (!text)
			return fail_memory(walk->error);
		put(walk, i ? " " : "");
		put(walk, text);
		length += !!i + strlen(text);
	}
	return end_value(walk, length);
}

/* Appends the key to the name. Returns the name's previous length, or -1. */
static ptrdiff_t enter(struct walk *walk, const char *key)
{
	size_t length = strlen(walk->name);

	walk->may_clash |= !*key || key[name_length(key)] || strchr(key, '.');
	if (name_append(walk->name, length ? "." : "") && name_append(walk->name, *key ? key : "_"))
		return (ptrdiff_t)length;
	error_set(walk->error, SCANOUT_ERROR_LIMIT,
		  "the name that starts %.60s is over the limit of %d characters; use shorter keys",
		  walk->name, MAX_NAME);
	return -1;
}

static bool add_count(struct walk *walk, size_t count)
{
	ptrdiff_t length = enter(walk, "count");
	char text[24];

	snprintf(text, sizeof(text), "%zu", count);
	if (length < 0 || !add_text(walk, text))
		return false;
	walk->name[length] = '\0';
	return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): it goes MAX_DOCUMENT_DEPTH deep at most */
static bool add_member(struct walk *walk, const char *key, struct json_object *value)
{
	ptrdiff_t length = enter(walk, key);
	bool done = length >= 0;

	if (!done)
		return false;
	if (!length) {
		put(walk, walk->name);
		end_entry(walk);
		if (!strcmp(walk->name, "scanout") || is_own_variable(walk->name))
			return refuse_own_variable(walk->error);
	}
	if (json_object_is_type(value, json_type_object)) {
		struct json_object_iter member;

		json_object_object_foreachC(value, member)
			done = done && add_member(walk, member.key, member.val);
	} else if (json_object_is_type(value, json_type_array)) {
		done = add_list(walk, value) && add_count(walk, json_object_array_length(value));
		for (size_t i = 0; done && i < json_object_array_length(value); i++) {
			char index[24];

			snprintf(index, sizeof(index), "%zu", i);
			done = add_member(walk, index, json_object_array_get_idx(value, i));
		}
	} else if (json_object_is_type(value, json_type_string)) {
		done = add_string(walk, value);
	} else if (is_number(value)) {
		done = check_number(walk, value) && add_text(walk, json_object_get_string(value));
	} else {
		done = add_text(walk, json_object_get_boolean(value) ? "yes" : "");
	}
	walk->name[length] = '\0';
	return done;
}

static bool walk_through(struct walk *walk, struct json_object *object)
{
	struct json_object_iter member;

	json_object_object_foreachC(object, member)
		if (!add_member(walk, member.key, member.val))
			return false;
	return true;
}

bool document_init(struct document *document, struct json_object *parsed, const char *text,
		   size_t size, struct scanout_error *error)
{
	struct walk walk = { .source = text, .source_size = size, .error = error };
	bool is_array = json_object_is_type(parsed, json_type_array);

	document->object = is_array ? json_object_new_object() : parsed;
	if (is_array &&
	    (!document->object || json_object_object_add(document->object, "data", parsed))) {
		json_object_put(parsed);
		fail_memory(error);
	} else if (walk_through(&walk, document->object)) {
		return true;
	}
	document_finish(document);
	return false;
}

void document_finish(struct document *document)
{
	json_object_put(document->object);
	*document = (struct document){ 0 };
}

/* A replaced key moves to the end, since the later of two keys that map to one name wins. */
bool document_merge(struct document *into, struct document *later, struct scanout_error *error)
{
	struct json_object_iter member;
	bool done = true;

	if (!into->object) {
		*into = *later;
		*later = (struct document){ 0 };
		return true;
	}
	json_object_object_foreachC(later->object, member) {
		json_object_object_del(into->object, member.key);
		if (json_object_object_length(into->object) >= MAX_DOCUMENT_VALUES)
			done = fail(error, SCANOUT_ERROR_LIMIT,
				    "the documents have over %d keys between them; reuse keys",
				    MAX_DOCUMENT_VALUES);
		else if (json_object_object_add(into->object, member.key, member.val))
			done = fail_memory(error);
		else
			json_object_get(member.val);
	}
	into->line = later->line;
	document_finish(later);
	return done;
}

bool document_is_superseded(const struct document *document, const struct document *later,
			    size_t count)
{
	struct json_object_iter member;

	json_object_object_foreachC(document->object, member) {
		size_t i = 0;

		while (i < count && !json_object_object_get_ex(later[i].object, member.key, NULL))
			i++;
		if (i == count)
			return false;
	}
	return true;
}

static int compare_entries(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/*
 * Returns an assignment that another entry undoes, or NULL. A later entry has a higher address,
 * and a bare name clears all that is under it.
 */
static const char *find_undone(const char *const *sorted, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		size_t length = strcspn(sorted[i], "=");
		bool clears = !sorted[i][length];

		for (size_t j = i + 1;
		     j < count && !strncmp(sorted[j], sorted[i], length + !clears); j++)
			if (!clears || (sorted[j] < sorted[i] && strchr(sorted[j], '=') &&
					strchr(".=", sorted[j][length])))
				return sorted[j];
	}
	return NULL;
}

static void report_clash(const char *const *list, size_t count)
{
	static struct once reported;
	const char **sorted = allocate(count * sizeof(*sorted), NULL), *undone;
	struct scanout_error clash;

	if (!sorted)
		return;
	qsort(memcpy(sorted, list, count * sizeof(*sorted)), count, sizeof(*sorted),
	      compare_entries);
	if ((undone = find_undone(sorted, count))) {
		refuse(&clash,
		       "two keys lead to ${%.*s}, and only the later one counts; use ASCII letters and digits in keys, or an array",
		       (int)strcspn(undone, "="), undone);
		if (once_is_new(&reported, clash.message, 0))
			report_error(&clash);
	}
	free(sorted);
}

const char **document_variables(const struct document *document, struct scanout_error *error)
{
	char *text = NULL, *at;
	size_t size = 0;
	struct walk walk = { .out = open_memstream(&text, &size), .error = error };
	bool done = walk.out ? !document->object || walk_through(&walk, document->object)
			     : fail_memory(error);
	const char **list = NULL;

	if (walk.out && (ferror(walk.out) | fclose(walk.out)))
		done = fail_memory(error);
	if (done && (list = allocate((walk.count + 1) * sizeof(*list) + size, error))) {
		at = memcpy(list + walk.count + 1, text, size);
		for (size_t i = 0; i < walk.count; i++, at += strlen(at) + 1)
			list[i] = at;
	}
	if (list && walk.may_clash && walk.count > 1)
		report_clash(list, walk.count);
	free(text);
	return list;
}

const char *document_text(const struct document *document)
{
	return json_object_to_json_string_ext(document->object, JSON_C_TO_STRING_NOSLASHESCAPE);
}

#else

/* Without json-c no document can be created, so these stubs see only empty ones. */
void document_finish(struct document *document)
{
	(void)document;
}

bool document_merge(struct document *into, struct document *later, struct scanout_error *error)
{
	(void)into, (void)later;
	return fail_left_out(error, "JSON", "JSON");
}

bool document_is_superseded(const struct document *document, const struct document *later,
			    size_t count)
{
	(void)document, (void)later;
	return count;
}

const char **document_variables(const struct document *document, struct scanout_error *error)
{
	(void)document;
	return allocate(sizeof(char *), error);
}

const char *document_text(const struct document *document)
{
	(void)document;
	return NULL;
}

#endif
