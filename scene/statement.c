// SPDX-License-Identifier: MIT
/* Allocates statements, and keeps their lists within the scene's limits. */
#include "scene/statement.h"

#include "base/array.h"
#include "scene/kind.h"
#include "scene/words.h"

struct statement *statement_create(const struct kind *kind, uint64_t line, const char *template,
				   size_t size, struct scanout_error *error)
{
	struct statement *statement = allocate(sizeof(*statement) + size, error);

	if (!statement)
		return NULL;
	statement->kind = kind;
	statement->line = line;
	if (template) {
		statement->live = template_has_variables(template);
		memcpy(statement->template, template, size);
	}
	return statement;
}

const char *statement_name(const struct statement *statement)
{
	const char *piece = next_piece(statement->template);

	while (*piece != PIECE_WORD)
		piece = next_piece(piece);
	return piece + 1;
}

const struct statement *statement_find_local(const struct statement *statement, const char *name)
{
	do
		statement = statement->last_local;
	while (statement && strcmp(statement_name(statement), name) != 0);
	return statement;
}

bool statements_have_room(const struct statements *statements, const struct statements *more,
			  struct scanout_error *error)
{
	bool has_background = statements->count && statements->list[0]->kind == &background_kind;

	if (statements->repeated_count + more->repeated_count > SCANOUT_MAX_REPEATED)
		return fail(error, SCANOUT_ERROR_LIMIT,
			    "over the limit of %d statements that each= makes since the last "
			    "'background'; use fewer rows and columns",
			    SCANOUT_MAX_REPEATED);
	if (statements->count - has_background + more->count > SCANOUT_MAX_STATEMENTS ||
	    statements->bytes + more->bytes > MAX_SCENE_MIB << 20)
		return fail(error, SCANOUT_ERROR_LIMIT,
			    "over the limit of %d statements or %d MiB; "
			    "start each frame with 'background', or change variables instead",
			    SCANOUT_MAX_STATEMENTS, MAX_SCENE_MIB);
	return true;
}

static void count_in(struct statements *statements, const struct statement *statement)
{
	statements->count++;
	statements->bytes += template_size(statement->template);
	statements->repeated_count += statement->is_repeated;
}

static struct statement *take_last(struct statements *statements)
{
	struct statement *statement = statements->list[--statements->count];

	statements->bytes -= template_size(statement->template);
	statements->repeated_count -= statement->is_repeated;
	return statement;
}

static bool reserve(struct statements *statements, const struct statements *more,
		    struct scanout_error *error)
{
	struct statement **list;

	if (!statements_have_room(statements, more, error))
		return false;
	list = array_reserve(statements->list, &statements->capacity,
			     statements->count + more->count, sizeof(struct statement *), error);
	if (list)
		statements->list = list;
	return list;
}

bool statements_add(struct statements *statements, struct statement *statement,
		    struct scanout_error *error)
{
	struct statements one = { 0 };

	if (!statement)
		return false;
	count_in(&one, statement);
	if (!reserve(statements, &one, error)) {
		free(statement);
		return false;
	}
	statements->list[statements->count] = statement;
	count_in(statements, statement);
	return true;
}

bool statements_move(struct statements *to, struct statements *from, size_t first,
		     struct scanout_error *error)
{
	struct statements moved = { 0 };

	for (size_t i = first; i < from->count; i++)
		count_in(&moved, from->list[i]);
	if (!reserve(to, &moved, error))
		return false;
	for (size_t i = first; i < from->count; i++) {
		to->list[to->count] = from->list[i];
		count_in(to, from->list[i]);
	}
	while (from->count > first)
		take_last(from);
	return true;
}

void statements_cut(struct statements *statements, size_t first)
{
	while (statements->count > first)
		free(take_last(statements));
}

void statements_finish(struct statements *statements)
{
	for (size_t i = 0; i < statements->count; i++)
		free(statements->list[i]);
	free(statements->list);
	*statements = (struct statements){ 0 };
}
