// SPDX-License-Identifier: MIT
/* Looks up dotted names in a sorted list of patterns, and suggests corrections. */
#include "scene/known_names.h"

#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "base/spelling.h"

#define MAX_OFFERS 1000000

struct known_name {
	bool is_empty;
	char pattern[];
};

static bool is_index(const char *part)
{
	size_t digits = strspn(part, "0123456789");

	return digits && (!part[digits] || part[digits] == '.');
}

/* The digits of a tap's name are no index. */
void name_pattern(char pattern[MAX_NAME + 1], const char *name)
{
	bool has_indices = strncmp(name, TOUCH_PREFIX, strlen(TOUCH_PREFIX)) != 0;
	size_t length = 0;

	for (; *name && length < MAX_NAME; length++) {
		bool skips = has_indices && length && name[-1] == '.' && is_index(name);

		pattern[length] = *(skips ? "#" : name);
		name += skips ? strcspn(name, ".") : 1;
	}
	pattern[length] = '\0';
}

bool known_names_add(struct known_names *names, const char *name, bool is_empty,
		     struct scanout_error *error)
{
	struct known_name **list = array_reserve(names->list, &names->capacity, names->count + 1,
						 sizeof(struct known_name *), error);
	struct known_name *known;

	if (!list)
		return false;
	names->list = list;
	if (!(known = allocate(sizeof(*known) + strlen(name) + 1, error)))
		return false;
	known->is_empty = is_empty;
	name_pattern(known->pattern, name);
	list[names->count++] = known;
	return true;
}

static int compare(const void *a, const void *b)
{
	return strcmp((*(struct known_name *const *)a)->pattern,
		      (*(struct known_name *const *)b)->pattern);
}

void known_names_sort(struct known_names *names)
{
	size_t kept = 0;

	if (names->count)
		qsort(names->list, names->count, sizeof(struct known_name *), compare);
	for (size_t i = 0; i < names->count; i++) {
		if (!kept || compare(&names->list[kept - 1], &names->list[i])) {
			names->list[kept++] = names->list[i];
			continue;
		}
		names->list[kept - 1]->is_empty |= names->list[i]->is_empty;
		free(names->list[i]);
	}
	names->count = kept;
}

/* Returns the index of the first pattern that begins with `start` + `rest`, or `count`. */
static size_t find_start(const struct known_names *names, const char *start, const char *rest)
{
	size_t low = 0, high = names->count;
	char text[MAX_NAME + sizeof(".count")];

	snprintf(text, sizeof(text), "%s%s", start, rest);
	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (strcmp(names->list[middle]->pattern, text) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low < names->count && !strncmp(names->list[low]->pattern, text, strlen(text))
		       ? low
		       : names->count;
}

static const struct known_name *find(const struct known_names *names, const char *start,
				     const char *rest)
{
	size_t index = find_start(names, start, rest);

	return index < names->count && !names->list[index]->pattern[strlen(start) + strlen(rest)]
		       ? names->list[index]
		       : NULL;
}

static bool has_children(const struct known_names *names, const char *pattern)
{
	return find_start(names, pattern, ".") < names->count;
}

/* The data cannot tell what would lie under a null, or in an array that is empty. */
static bool is_open(const struct known_names *names, const char *parent, const char *part)
{
	const struct known_name *known = find(names, parent, "");

	if (is_index(part))
		return find(names, parent, ".count");
	return known && known->is_empty && !has_children(names, parent);
}

struct search {
	struct suggestion suggestion;
	char nearest[MAX_NAME + 1];
};

/* Keys may have capitals, which suggestion_offer() does not expect. */
static void offer(struct search *search, const char *part)
{
	size_t length = strcspn(part, "."), distance = search->suggestion.distance;
	bool had_one = search->suggestion.nearest;
	char small[MAX_NAME + 1];

	for (size_t i = 0; i < length; i++)
		small[i] = (char)(part[i] >= 'A' && part[i] <= 'Z' ? part[i] - 'A' + 'a' : part[i]);
	small[length] = '\0';
	suggestion_offer(&search->suggestion, small);
	if (!search->suggestion.nearest || (had_one && search->suggestion.distance == distance))
		return;
	snprintf(search->nearest, sizeof(search->nearest), "%.*s", (int)length, part);
	search->suggestion.nearest = search->nearest;
}

static void offer_children(struct known_names *names, struct search *search, const char *parent)
{
	size_t length = strlen(parent), skipped = length + !!length;

	for (size_t i = find_start(names, parent, length ? "." : "");
	     i < names->count && names->offers < MAX_OFFERS; i++, names->offers++) {
		const char *pattern = names->list[i]->pattern;

		if (length && (strncmp(pattern, parent, length) != 0 || pattern[length] != '.'))
			break;
		if (pattern[skipped] != '#')
			offer(search, pattern + skipped);
	}
}

/* "late" is one letter from "gate", but is no slip for it. */
static bool is_typo(const struct search *search)
{
	const char *typed = search->suggestion.typed;

	return search->suggestion.distance <= 1 + (size_t)(strlen(typed) >= 8) &&
	       word_starts_with(typed, (char[]){ *search->nearest, '\0' }) && strlen(typed) > 2;
}

/* Appends a dotted part, truncating at MAX_NAME. */
static void append(char *name, const char *part)
{
	size_t length = strlen(name);

	if (length && length < MAX_NAME)
		name[length++] = '.';
	*(char *)mempcpy(name + length, part, strnlen(part, MAX_NAME - length)) = '\0';
}

static bool leads_on(const struct known_names *names, const char *mended, const char *part)
{
	char name[MAX_NAME + 1], pattern[MAX_NAME + 1];

	memcpy(name, mended, sizeof(name));
	append(name, part);
	name_pattern(pattern, name);
	return find(names, pattern, "") || has_children(names, pattern);
}

/* Each part that leads nowhere is replaced by its nearest sibling. */
struct name_match known_names_match(struct known_names *names, const char *name, const char *alias)
{
	struct name_match match = { NAME_KNOWN, .is_typo = true };
	char part[MAX_NAME + 1], pattern[MAX_NAME + 1];

	if (strlen(name) > MAX_NAME)
		return (struct name_match){ NAME_UNKNOWN, .known_length = strlen(name) };
	name_pattern(pattern, name);
	if (find(names, pattern, ""))
		return match;
	if (has_children(names, pattern))
		return (struct name_match){ NAME_PARENT, .known_length = strlen(name) };
	for (const char *at = name; at; at = strchr(at, '.') ? strchr(at, '.') + 1 : NULL) {
		struct search search = { .suggestion.typed = part };

		snprintf(part, sizeof(part), "%.*s", (int)strcspn(at, "."), at);
		name_pattern(pattern, match.nearest);
		if (leads_on(names, match.nearest, part)) {
			append(match.nearest, part);
			continue;
		}
		if (is_open(names, pattern, part)) {
			append(match.nearest, at);
			return match;
		}
		if (match.standing == NAME_KNOWN)
			match.known_length = (size_t)(at - name);
		match.standing = NAME_UNKNOWN;
		if (at == name && alias)
			offer(&search, alias);
		offer_children(names, &search, pattern);
		if (!search.suggestion.nearest || !strcmp(search.nearest, part))
			return (struct name_match){ NAME_UNKNOWN,
						    .known_length = match.known_length };
		match.is_typo &= is_typo(&search);
		append(match.nearest, search.nearest);
		if (at == name && alias && !strcmp(search.nearest, alias) && at[strlen(part)]) {
			append(match.nearest, at + strlen(part) + 1);
			break;
		}
	}
	return match;
}

void known_names_finish(struct known_names *names)
{
	for (size_t i = 0; i < names->count; i++)
		free(names->list[i]);
	free(names->list);
}
