// SPDX-License-Identifier: MIT
/* Lists the files that a scene names, without laying it out. */
#include <scanout/needs.h>

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/path.h"
#include "scene/args.h"
#include "scene/kind.h"
#include "scene/scene.h"
#include "scene/zone.h"
#include "text/font_name.h"

/* Placeholders in a name, for a value that varies with time and for one that is not set yet. */
#define TIMED	"\1"
#define UNKNOWN "\2"

struct listing {
	const struct scanout_scene *scene;
	void (*take)(void *context, const char *path);
	void *context;
	struct scanout_error *error;
	const struct statement *statement;
	char **values; /* of each local that is a `set` and is not hidden */
	struct words words;
	int shorter_side;
	bool is_mono;
};

static const char *read_variable(void *context, const char *name, unsigned *origin)
{
	const struct listing *listing = context;
	const char *value = variables_get_for(&listing->scene->variables, name,
					      listing->shorter_side, listing->is_mono);

	for (const struct statement *local = listing->statement;
	     (local = statement_find_local(local, name));) {
		if (local->kind != &set_kind)
			return TIMED;
		if (listing->values[local->local_index])
			return listing->values[local->local_index];
	}
	if (!scene_has_timed(listing->scene, name))
		return value ? value : UNKNOWN;
	*origin |= FROM_TIME;
	return TIMED;
}

static void take_matches(const struct listing *listing, const char *path)
{
	char pattern[2 * PATH_MAX], *end = pattern;
	glob_t found = { 0 };

	for (; *path; path++) {
		if (strchr("*?[\\", *path))
			*end++ = '\\';
		*end++ = *(strchr(TIMED UNKNOWN, *path) ? "*" : path);
	}
	*end = '\0';
	glob(pattern, GLOB_MARK, NULL, &found);
	for (size_t i = 0; i < found.gl_pathc; i++)
		if (!*base_name(found.gl_pathv[i]) == !*base_name(pattern))
			listing->take(listing->context, found.gl_pathv[i]);
	globfree(&found);
}

static void take_name(const struct listing *listing, const char *name)
{
	const char *from = listing->scene->name && *name != '/' ? listing->scene->name : "";
	int folder = (int)(base_name(from) - from);
	char path[PATH_MAX];

	if (!*name || scene_attachment(listing->scene, name) ||
	    snprintf(path, sizeof(path), "%.*s%s", folder, from, name) >= PATH_MAX)
		return;
	if (strchr(path, *UNKNOWN))
		path[base_name(path) - path] = '\0';
	if (strpbrk(path, TIMED UNKNOWN))
		take_matches(listing, path);
	else
		listing->take(listing->context, *path ? path : "./");
}

/* A zone that is not yet known is left out, since its folder has them all. */
static void take_zone(const struct listing *listing, const struct word *name)
{
	char path[PATH_MAX];

	if (name && zone_path(path, name->text))
		listing->take(listing->context, path);
}

static bool may_be_shown(const struct args *args)
{
	const struct word *needed = option(args, "if"), *barred = option(args, "unless");

	return (!needed || needed->text[strspn(needed->text, UNKNOWN)]) &&
	       !(barred && barred->text[strspn(barred->text, UNKNOWN TIMED)]);
}

static bool keep_value(struct listing *listing, const struct args *args)
{
	char **value = &listing->values[listing->statement->local_index];

	free(*value);
	*value = NULL;
	return !may_be_shown(args) || (*value = strdup(args->words[1].text)) ||
	       fail_memory(listing->error);
}

static bool list_statement(struct listing *listing, const struct statement *statement)
{
	struct args args = { .error = listing->error };
	const struct word *font;

	listing->statement = statement;
	listing->words.filled_bytes = 0;
	if (!words_fill(&listing->words, statement->template, read_variable, listing,
			listing->error) ||
	    !args_sort(&args, statement->kind, &listing->words))
		return scene_fail_at(listing->scene, statement->line, listing->error);
	if (statement->kind == &set_kind)
		return keep_value(listing, &args);
	if (statement->kind == &image_kind)
		take_name(listing, args.words[0].text);
	take_zone(listing, option(&args, "zone"));
	font = option(&args, "font");
	if (font && (font_name_is_file(font->text) || strchr(font->text, *UNKNOWN)))
		take_name(listing, font->text);
	return true;
}

static bool list_for_side(struct listing *listing, int shorter_side)
{
	const struct scanout_scene *scene = listing->scene;
	const struct statements *statements = &scene->statements;

	listing->shorter_side = shorter_side;
	for (int mono = 0; mono <= 1; mono++) {
		listing->is_mono = mono;
		for (size_t i = 0; i < scene->timed_count; i++)
			if (scene->timed[i].shown &&
			    !list_statement(listing, scene->timed[i].shown))
				return false;
		for (size_t i = 0; i < statements->count; i++)
			if (!list_statement(listing, statements->list[i]))
				return false;
	}
	return true;
}

bool scanout_scene_list_needs(const struct scanout_scene *scene,
			      void (*take)(void *context, const char *path), void *context,
			      struct scanout_error *error)
{
	struct listing listing = { scene, take, context, .error = error };
	size_t local_count = scene->statements.local_count;
	bool done;

	if (!(listing.values = allocate((local_count + 1) * sizeof(char *), error)))
		return false;
	done = list_for_side(&listing, INT_MAX);
	/* Each variant such as NAME@240 marks a size at which the names may change. */
	for (size_t i = 0; done && i < scene->variables.count; i++)
		if (scene->variables.list[i]->under > 0)
			done = list_for_side(&listing, scene->variables.list[i]->under - 1);
	for (size_t i = 0; i < local_count; i++)
		free(listing.values[i]);
	free(listing.values);
	words_finish(&listing.words);
	return done;
}
