// SPDX-License-Identifier: MIT
#include "cli/viewer/place.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "cli/common/stamp.h"

#define DIGITS	    "0123456789"
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* A slash comes first, so that "trip" and all that is in it come before "trip 2". */
static int weight_of(char character)
{
	return character == '/' ? 1 : tolower((unsigned char)character);
}

/* Not strverscmp(), which minds letter case and puts "010" before "9". */
static int compare_naturally(const char *a, const char *b)
{
	while (*a || *b) {
		int order = weight_of(*a) - weight_of(*b);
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

int place_compare(const struct place *a, const struct place *b)
{
	int order = ORDER(a->source, b->source);

	if (!order)
		order = compare_naturally(a->path, b->path);
	return order ? order : strcmp(a->path, b->path);
}

bool place_equal(const struct place *a, const struct place *b)
{
	return a->path && b->path && !place_compare(a, b);
}

uint64_t place_hash(const struct place *place)
{
	uint64_t hash = hash_mix(1, place->source);

	for (const char *at = place->path; *at; at++)
		hash = hash_mix(hash, (unsigned char)*at);
	return hash;
}

void place_set(struct place *place, const struct place *to)
{
	char *old = place->path;

	*place = to ? *to : (struct place){ 0 };
	if (place->path)
		place->path = strdup(place->path);
	free(old);
}
