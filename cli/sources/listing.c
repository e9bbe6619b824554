// SPDX-License-Identifier: MIT
/* Builds listings from a folder's names or a list's lines. */
#include "cli/sources/listing.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "base/array.h"
#include "base/path.h"
#include "cli/common/report.h"

#define DIGITS	    "0123456789"
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

bool listing_add(struct listing *listing, char letter, const char *start, const char *end,
		 struct scanout_error *error)
{
	char **items = array_reserve(listing->items, &listing->capacity, listing->count + 1,
				     sizeof(*items), error);
	size_t size = strlen(start) + strlen(end) + 2;

	if (!items)
		return false;
	listing->items = items;
	if (listing->count == MAX_ENTRIES)
		return fail(error, SCANOUT_ERROR_LIMIT,
			    "%s%s: over the limit of %d files; show fewer at a time", start, end,
			    MAX_ENTRIES);
	if (!(items[listing->count] = allocate(size, error)))
		return false;
	snprintf(items[listing->count++], size, "%c%s%s", letter, start, end);
	return true;
}

void listing_finish(struct listing *listing)
{
	while (listing->count)
		free(listing->items[--listing->count]);
	free(listing->items);
	*listing = (struct listing){ 0 };
}

/* Not strverscmp(), which is case-sensitive and puts "010" before "9". */
static int compare_naturally(const char *a, const char *b)
{
	while (*a || *b) {
		int order = tolower((unsigned char)*a) - tolower((unsigned char)*b);
		size_t length = 1;

		if (isdigit((unsigned char)*a) && isdigit((unsigned char)*b)) {
			a += strspn(a, "0");
			b += strspn(b, "0");
			length = strspn(a, DIGITS);
			order = ORDER(length, strspn(b, DIGITS));
			if (!order)
				order = strncmp(a, b, length);
		}
		if (order)
			return order;
		a += length;
		b += length;
	}
	return 0;
}

static int compare_items(const void *first, const void *second)
{
	const char *a = base_name(*(char *const *)first), *b = base_name(*(char *const *)second);
	int order = compare_naturally(a, b);

	return order ? order : strcmp(a, b);
}

bool listing_of_folder(struct listing *listing, const char *path, const struct scan_result *scan,
		       struct scanout_error *error)
{
	char start[PATH_MAX + 1];

	snprintf(start, sizeof(start), "%s%s", path, path[strlen(path) - 1] == '/' ? "" : "/");
	for (size_t at = 0; at < scan->names_size; at += strlen(scan->names + at) + 1) {
		const char *name = scan->names + at;

		/* Synology's servers keep thumbnails in @eaDir. */
		if (strcmp(name + 1, "@eaDir") != 0 &&
		    !listing_add(listing, *name, start, name + 1, error))
			return false;
	}
	if (listing->count)
		qsort(listing->items, listing->count, sizeof(*listing->items), compare_items);
	return true;
}

/*
 * A relative line is tried from the working directory, as `find >list` writes it, and then from the
 * list's own folder, for a list that is kept with its pictures.
 */
static bool add_line(struct listing *listing, const char *list, const char *line,
		     struct scanout_error *error)
{
	char beside[2 * PATH_MAX];

	if (strlen(line) >= PATH_MAX)
		return refuse(error, "%s: a line is too long for a path; list one file a line",
			      input_name(list));
	snprintf(beside, sizeof(beside), "%.*s%s", (int)(base_name(list) - list), list, line);
	if (*line == '/' || !access(line, F_OK))
		return listing_add(listing, NAME_OF_LINE, "", line, error);
	if (!access(beside, F_OK))
		return listing_add(listing, NAME_OF_LINE, "", beside, error);
	listing->has_unresolved |= *line != '#';
	return *line == '#' || listing_add(listing, NAME_OF_LINE, "", line, error);
}

bool listing_of_list(struct listing *listing, const char *path, struct scanout_error *error)
{
	struct contents contents = { 0 };
	char *rest = contents_read(&contents, path, error) ? contents_text(&contents, path, error)
							   : NULL;
	bool done = rest;

	for (char *line; done && (line = strsep(&rest, "\r\n"));) {
		size_t length = strlen(line += strspn(line, " \t"));

		while (length && strchr(" \t", line[length - 1]))
			line[--length] = '\0';
		done = !length || add_line(listing, path, line, error);
	}
	free(contents.bytes);
	return done;
}
