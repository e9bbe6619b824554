// SPDX-License-Identifier: MIT
/* Tracks open groups while parsing, and expands each= into cells. */
#include "scene/groups.h"

#include <stdio.h>

#include "base/error.h"
#include "base/name.h"
#include "base/spelling.h"
#include "scene/timed.h"

#define MAX_REPEATED_MIB 16

uint64_t groups_open_line(const struct groups *groups)
{
	if (groups->wrong_count)
		return groups->wrong_line;
	return groups->count ? groups->gathered.list[groups->open[groups->count - 1].first]->line
			     : 0;
}

/* Returns the number of open groups up to the innermost one with each=, or 0. */
static size_t count_to_cell(const struct groups *groups)
{
	size_t count = groups->count;

	while (count && !*groups->open[count - 1].each)
		count--;
	return count;
}

bool groups_are_repeating(const struct groups *groups)
{
	return groups->wrong_count || count_to_cell(groups);
}

/* A local belongs to its cell, whatever plain groups lie between. */
bool groups_add(struct groups *groups, struct statement *statement, struct scanout_error *error)
{
	struct open_group *group;

	if (!statement || groups->wrong_count) {
		free(statement);
		return groups->wrong_count;
	}
	if (!groups->count)
		return statements_add(&groups->gathered, statement, error);
	group = &groups->open[(statement->kind->evaluate ? count_to_cell(groups) : groups->count) -
			      1];
	if (statement->kind->evaluate && group->local_count++ >= MAX_TIMED) {
		free(statement);
		return fail(error, SCANOUT_ERROR_LIMIT,
			    "over the limit of %d variables that a cell makes; use fewer",
			    MAX_TIMED);
	}
	statement->depth = group->depth;
	statement->live = true;
	return statements_add(&groups->gathered, statement, error);
}

static void read_name(struct args *args, const char *key, const char *example, char *name)
{
	const struct word *word = option(args, key);
	const char *text = word ? word->text : example;

	if (args->failed)
		return;
	if ((word && word->live) || !*text || text[name_length(text)] ||
	    strlen(text) > MAX_ARRAY_NAME)
		args->failed = !fail(args->error, SCANOUT_ERROR_INVALID,
				     "%s= takes a bare name of up to %d characters, as in %s=%s",
				     key, MAX_ARRAY_NAME, key, example);
	else
		memcpy(name, text, strlen(text) + 1);
}

static size_t read_count(struct args *args, const char *key)
{
	const struct word *word = option(args, key);

	if (word && word->live && !args->failed)
		args->failed =
			!fail(args->error, SCANOUT_ERROR_INVALID,
			      "%s= takes a plain number, since the cells are made only once; "
			      "give the most that there is room for",
			      key);
	return (size_t)read_integer(args, word, 1, SCANOUT_MAX_REPEATED, 1);
}

static bool read_cells(const struct groups *groups, struct args *args, struct open_group *group)
{
	uint64_t cells;

	if (!option(args, "each"))
		return !(option(args, "rows") || option(args, "columns") || option(args, "as")) ||
		       fail(args->error, SCANOUT_ERROR_INVALID,
			    "rows=, columns= and as= need each=NAME, the array that fills the cells");
	read_name(args, "each", "trains", group->each);
	read_name(args, "as", "item", group->as);
	group->rows = read_count(args, "rows");
	group->columns = read_count(args, "columns");
	group->depth++;
	cells = (uint64_t)group->rows * group->columns;
	for (size_t i = 0; i < groups->count; i++)
		cells *= groups->open[i].rows * groups->open[i].columns;
	if (!option(args, "rows") && !option(args, "columns"))
		args->warning =
			"without rows= or columns= there is one cell, for the first element";
	return !args->failed &&
	       (cells <= SCANOUT_MAX_REPEATED ||
		fail(args->error, SCANOUT_ERROR_LIMIT,
		     "over the limit of %d cells, with the groups around it; use fewer rows and columns",
		     SCANOUT_MAX_REPEATED));
}

bool groups_open(struct groups *groups, struct statement *statement, struct args *args)
{
	struct open_group group = { groups->gathered.count, .rows = 1, .columns = 1 };
	bool is_valid = statement;

	group.depth = (uint8_t)(groups->count ? groups->open[groups->count - 1].depth + 1 : 1);
	if (groups->count == SCANOUT_MAX_GROUP_DEPTH && !groups->wrong_count)
		is_valid =
			fail(args->error, SCANOUT_ERROR_LIMIT,
			     "over the limit of %d groups inside one another; is an 'end' missing?",
			     SCANOUT_MAX_GROUP_DEPTH);
	if (!is_valid || !read_cells(groups, args, &group)) {
		free(statement);
		return false;
	}
	if (!groups_add(groups, statement, args->error))
		return false;
	if (groups->wrong_count)
		groups->wrong_count++;
	else
		groups->open[groups->count++] = group;
	return true;
}

void groups_open_wrong(struct groups *groups, uint64_t line)
{
	if (!groups->wrong_count++)
		groups->wrong_line = line;
}

/* Returns what follows `word` if the piece is ${word} or ${word.FIELD}, or else NULL. */
static const char *field_of(const char *piece, const char *word)
{
	size_t length = strlen(word);

	if (*piece != PIECE_VARIABLE || strncmp(piece + 1, word, length) != 0)
		return NULL;
	piece += 1 + length;
	return !*piece || *piece == '.' ? piece : NULL;
}

/* Writes a piece, or only measures it if `out` is NULL. Returns the offset of the next. */
static size_t put_piece(char *out, size_t at, char type, const char *start, const char *rest)
{
	if (out) {
		out[at] = type;
		memcpy(stpcpy(out + at + 1, start), rest, strlen(rest) + 1);
	}
	return at + strlen(start) + strlen(rest) + 2;
}

/* Copies the template with ${word} renamed to ${element}. Returns the size of the copy. */
static size_t rename_into(char *out, const char *template, const char *word, const char *element)
{
	char before = PIECE_END;
	size_t at = 0;

	for (const char *piece = template; *piece != PIECE_END; piece = next_piece(piece)) {
		const char *field = field_of(piece, word);

		if (field && before != PIECE_WRITTEN)
			at = put_piece(out, at, PIECE_WRITTEN, piece + 1, "");
		at = put_piece(out, at, *piece, field ? element : piece + 1, field ? field : "");
		before = *piece;
	}
	return at + 1;
}

static struct statement *copy_for_cell(const struct statement *model, const char *word,
				       const char *element, struct scanout_error *error)
{
	struct statement *copy =
		statement_create(model->kind, model->line, NULL,
				 rename_into(NULL, model->template, word, element), error);

	if (!copy)
		return NULL;
	rename_into(copy->template, model->template, word, element);
	copy->depth = model->depth;
	copy->live = copy->is_repeated = true;
	return copy;
}

static bool is_option_for_cells(const char *word, const char *end, const char *as)
{
	static const char *const names[] = { "tap=", "if=", "unless=", "opacity=" };
	bool suits = false, uses_element = false;

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		suits |= *word == PIECE_NAMED && word_starts_with(word + 1, names[i]);
	for (; word < end; word = next_piece(word))
		uses_element |= field_of(word, as) != NULL;
	return suits && uses_element;
}

/*
 * Moves options such as tap=${item} from the group's own line to `options`. They can only be meant
 * for each cell, unless an outer group has an element of that name.
 */
static void take_options_for_cells(struct groups *groups, const struct open_group *group,
				   char *options)
{
	char *word = groups->gathered.list[group->first]->template;

	for (size_t i = 0; i < groups->count; i++)
		if (!strcmp(groups->open[i].as, group->as))
			return;
	while (*word != PIECE_END) {
		size_t length = (size_t)(next_word(word) - word);

		if (is_option_for_cells(word, word + length, group->as)) {
			options = mempcpy(options, word, length);
			memmove(word, word + length, template_size(word + length));
			groups->gathered.bytes -= length;
		} else {
			word += length;
		}
	}
}

/* The array's name is left as it is, for a group around this one to rename. */
static struct statement *make_cell(const struct statement *head, const struct open_group *group,
				   size_t index, const char *options, const char *element,
				   struct scanout_error *error)
{
	const size_t numbers[] = { index, group->rows, group->columns };
	char start[MAX_ARRAY_NAME + 100], number[24];
	size_t at = put_piece(start, 0, PIECE_WORD, cell_kind.name, "");
	struct statement *cell;

	at = put_piece(start, at, PIECE_WORD, "", "");
	at = put_piece(start, at, PIECE_VARIABLE, group->each, ".count");
	for (size_t i = 0; i < ARRAY_SIZE(numbers); i++) {
		snprintf(number, sizeof(number), "%zu", numbers[i]);
		at = put_piece(start, at, PIECE_WORD, number, "");
	}
	cell = statement_create(&cell_kind, head->line, NULL,
				at + rename_into(NULL, options, group->as, element), error);
	if (!cell)
		return NULL;
	rename_into(mempcpy(cell->template, start, at), options, group->as, element);
	cell->depth = (uint8_t)(head->depth + 1);
	cell->live = cell->is_repeated = true;
	return cell;
}

static bool fill_cells(struct statements *gathered, const struct open_group *group,
		       const struct statements *body, const char *options,
		       struct scanout_error *error)
{
	const struct statement *head = gathered->list[group->first];
	uint64_t cells = (uint64_t)group->rows * group->columns;
	struct statements all = {
		.repeated_count = (size_t)MIN(cells * (body->count + 1), SCANOUT_MAX_REPEATED + 1),
	};
	bool done = statements_have_room(gathered, &all, error);

	/* A short scene must not stand for a very long one. */
	if (done && cells * body->bytes + gathered->bytes > MAX_REPEATED_MIB << 20)
		return fail(
			error, SCANOUT_ERROR_LIMIT,
			"what each= makes is over the limit of %d MiB; use fewer rows and columns, or shorter lines",
			MAX_REPEATED_MIB);
	for (size_t index = 0; done && index < cells; index++) {
		char element[MAX_ARRAY_NAME + 24];

		snprintf(element, sizeof(element), "%s.%zu", group->each, index);
		done = statements_add(
			gathered, make_cell(head, group, index, options, element, error), error);
		for (size_t i = 0; done && i < body->count; i++)
			done = statements_add(
				gathered, copy_for_cell(body->list[i], group->as, element, error),
				error);
	}
	return done;
}

static bool repeat(struct groups *groups, const struct open_group *group,
		   struct scanout_error *error)
{
	struct statements *gathered = &groups->gathered, body = { 0 };
	char *options = allocate(template_size(gathered->list[group->first]->template), error);
	bool done = options && statements_move(&body, gathered, group->first + 1, error);

	if (done) {
		take_options_for_cells(groups, group, options);
		done = fill_cells(gathered, group, &body, options, error);
	}
	statements_finish(&body);
	free(options);
	return done;
}

/* A local can be read from the next statement to the end of its cell. */
static void link_locals(struct statements *statements, size_t first)
{
	const struct statement *last = NULL;

	for (size_t i = first; i < statements->count; i++) {
		struct statement *statement = statements->list[i];

		while (last && last->depth > statement->depth)
			last = last->last_local;
		statement->last_local = last;
		if (!statement->kind->evaluate)
			continue;
		statement->local_index = (uint32_t)statements->local_count++;
		last = statement;
	}
}

bool groups_end(struct groups *groups, struct statements *scene, struct scanout_error *error)
{
	size_t first = scene->count;
	const struct open_group *group;

	if (groups->wrong_count) {
		groups->wrong_count--;
		return true;
	}
	if (!groups->count)
		return fail(error, SCANOUT_ERROR_INVALID, "this 'end' has no 'group' before it");
	group = &groups->open[--groups->count];
	if ((*group->each && !repeat(groups, group, error)) ||
	    (!groups->count && !statements_move(scene, &groups->gathered, 0, error))) {
		statements_cut(&groups->gathered, group->first);
		return false;
	}
	link_locals(scene, first);
	return true;
}

void groups_finish(struct groups *groups)
{
	statements_finish(&groups->gathered);
	groups->count = groups->wrong_count = 0;
}
