// SPDX-License-Identifier: MIT
#include "cli/player/act.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/report.h"

static void keep_warning(void *context, const char *message)
{
	struct act *act = context;

	if (!*act->warning.message)
		fail(&act->warning, "%s", message);
}

struct act *act_create(const struct options *options, struct scanout_error *error)
{
	struct act *act = allocate(sizeof(*act), error);

	if (act)
		act->scene_options = (struct scanout_scene_options){
			.variables = options->variables,
			.ignore_profiles = options->ignore_profiles,
			.accept_partial = true,
			.warn = keep_warning,
			.warn_context = act,
		};
	return act;
}

void act_destroy(struct act *act)
{
	if (!act)
		return;
	while (act->views)
		act_forget(act, act->views->output);
	scanout_scene_destroy(act->scene);
	free(act);
}

struct act *act_load(const struct options *options, const char *path, struct scanout_error *error)
{
	struct act *act = act_create(options, error);

	if (act)
		act->scene = scanout_scene_load(path, &act->scene_options, error);
	if (act && act->scene)
		return act;
	act_destroy(act);
	return NULL;
}

bool act_set(struct act *act, const char *const *variables, struct scanout_error *error)
{
	for (; variables && *variables; variables += 2)
		if (!scanout_scene_set(act->scene, variables[0], variables[1], error))
			return false;
	return true;
}

bool act_append(struct act *act, const char *text, struct scanout_error *error)
{
	return scanout_scene_feed(act->scene, text, strlen(text), error) &&
	       scanout_scene_finish(act->scene, error);
}

bool act_script(struct act *act, const char *text, const char *const *variables,
		struct scanout_error *error)
{
	act->scene = scanout_scene_create(NULL, &act->scene_options, error);
	return act->scene && act_set(act, variables, error) && act_append(act, text, error);
}

bool act_picture(struct act *act, const struct options *options, const char *path,
		 enum scanout_fit fit, struct scanout_error *error)
{
	static const char scene[] =
		"background ${scanout.background}\n"
		"image ${scanout.picture} 50%+${scanout.x} 50%+${scanout.y} anchor=center "
		"size=${scanout.size} fit=${scanout.fit} rotate=${scanout.turn} "
		"filter=${scanout.filter}\n";
	const char *variables[][2] = {
		{ "scanout.picture", path },
		{ "scanout.size", "100%x100%" },
		{ "scanout.fit", fit_name(fit_or(options, fit)) },
		{ "scanout.background", options->background ? options->background : "black" },
		{ "scanout.filter", options->filter ? options->filter : "smooth" },
	};
	bool done = act_script(act, scene, NULL, error);

	for (size_t i = 0; done && i < ARRAY_SIZE(variables); i++)
		done = scanout_scene_set(act->scene, variables[i][0], variables[i][1], error);
	return done;
}

bool is_named_like_a_picture(const char *path)
{
	static const char *const patterns[] = { "*.jpg",  "*.jpeg", "*.png",	   "*.gif",
						"*.webp", "*.bmp",  "*.p[bgpna]m", "*.tga" };

	for (size_t i = 0; i < ARRAY_SIZE(patterns); i++)
		if (!fnmatch(patterns[i], path, FNM_CASEFOLD))
			return true;
	return false;
}

bool act_is_for(const struct act *act, const struct scanout_output *output)
{
	return !*act->connector || !strcasecmp(act->connector, scanout_output_name(output));
}

struct act_view *act_find_view(const struct act *act, const struct scanout_output *output)
{
	struct act_view *view = act ? act->views : NULL;

	while (view && view->output != output)
		view = view->next;
	return view;
}

struct act_view *act_view_for(struct act *act, const struct scanout_output *output,
			      struct scanout_error *error)
{
	struct act_view *view = act_find_view(act, output);

	if (!view) {
		view = allocate(sizeof(*view), error);
		if (view)
			view->view = scanout_view_create(act->scene, error);
		if (!view || !view->view) {
			free(view);
			return NULL;
		}
		view->output = output;
		view->next = act->views;
		act->views = view;
	}
	view->screen.width = scanout_output_width(output);
	view->screen.height = scanout_output_height(output);
	view->screen.refresh = scanout_output_refresh(output);
	scanout_output_primaries(output, view->screen.primaries);
	snprintf(view->connector, sizeof(view->connector), "%s", scanout_output_name(output));
	view->screen.connector = view->connector;
	return view;
}

void act_forget(struct act *act, const struct scanout_output *output)
{
	struct act_view *view = act_find_view(act, output), **link;

	if (!view)
		return;
	for (link = &act->views; *link != view;)
		link = &(*link)->next;
	*link = view->next;
	scanout_view_destroy(view->view);
	free(view);
}

/* With no output yet, a fault should still show now, while there is a last good act to keep. */
static bool rehearse(struct act *act, struct scanout_error *error)
{
	struct scanout_screen screen = { .width = 320, .height = 240 };
	struct scanout_view *view = scanout_view_create(act->scene, error);
	bool done = view && scanout_view_update(view, &screen, error);

	scanout_view_destroy(view);
	return done;
}

bool act_prepare(struct act *act, struct scanout_error *error)
{
	if (!act->views)
		return rehearse(act, error);
	for (struct act_view *view = act->views; view; view = view->next)
		if (!scanout_view_update(view->view, &view->screen, error))
			return false;
	return true;
}
