// SPDX-License-Identifier: MIT
/* Combines --set and --data into one list of variables, as a player would apply them. */
#include "cli/common/given.h"

#include <string.h>

#include "base/error.h"
#include "cli/common/document_reader.h"

/* A key of the document replaces all that is under it, as it would in a player. */
static bool is_replaced(const char *assignment, const char *const *list)
{
	for (; *list; list++) {
		size_t length = strcspn(*list, "=");

		if (!(*list)[length] && !strncmp(assignment, *list, length) &&
		    (assignment[length] == '.' || assignment[length] == '='))
			return true;
	}
	return false;
}

bool given_init(struct given *given, const struct target *target, int64_t deadline,
		struct scanout_error *error)
{
	struct document document = { 0 };
	size_t count = 0;

	*given = (struct given){ 0 };
	if (!target->data || document_load(&document, target->data, deadline, error))
		given->from_data = document_variables(&document, error);
	document_finish(&document);
	if (!given->from_data)
		return false;
	while (given->from_data[count])
		count++;
	given->variables =
		allocate((target->variable_count + count + 1) * sizeof(*given->variables), error);
	if (!given->variables)
		return false;
	count = 0;
	for (const char *const *each = target->variables; *each; each++)
		if (!is_replaced(*each, given->from_data))
			given->variables[count++] = *each;
	for (const char *const *each = given->from_data; *each; each++)
		if (strchr(*each, '='))
			given->variables[count++] = *each;
	return true;
}

void given_finish(struct given *given)
{
	free(given->variables);
	free(given->from_data);
}
