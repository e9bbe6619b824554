// SPDX-License-Identifier: MIT
/* The error queue, as a linked list of bounded length. */
#include "base/errors.h"

#include <stdlib.h>

#include "base/error.h"

#define MAX_ERRORS 256

struct queued_error {
	struct queued_error *next;
	struct scanout_error error;
};

void errors_add(struct errors *errors, const struct scanout_error *error)
{
	struct queued_error **link = &errors->first;

	while (*link)
		link = &(*link)->next;
	if (errors->count == MAX_ERRORS || !(*link = malloc(sizeof(**link))))
		return;
	**link = (struct queued_error){ .error = *error };
	errors->count++;
}

bool errors_take(struct errors *errors, struct scanout_error *error)
{
	struct queued_error *first = errors->first;

	if (!first)
		return false;
	error_copy(error, &first->error);
	errors->first = first->next;
	errors->count--;
	free(first);
	return true;
}

void errors_clear(struct errors *errors)
{
	while (errors_take(errors, NULL))
		continue;
}
