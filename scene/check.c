// SPDX-License-Identifier: MIT
/* scanout_scene_check(): parses and lays out a scene, and reports every mistake in it. */
#include <string.h>

#include "base/error.h"
#include "scene/unset.h"
#include "scene/view.h"

#define MAX_MISTAKES 1000

struct check {
	const struct scanout_scene_options *options;
	int mistakes;
};

static void report_mistake(struct check *check, const struct scanout_error *error)
{
	if (check->mistakes++ < MAX_MISTAKES && check->options)
		scene_report(check->options, error);
}

static void handle_fault(void *context, const struct scanout_error *error, enum fault fault)
{
	struct check *check = context;

	if (fault != FAULT_FLAW)
		report_mistake(check, error);
	else if (check->options)
		scene_report(check->options, error);
}

/* Feeds a byte at a time, since an error discards the rest of the buffer that was fed. */
static void read_text(struct check *check, struct scanout_scene *scene, const char *text,
		      size_t size)
{
	struct scanout_error error;

	scene->whole_file = true;
	for (size_t i = 0; i < size && check->mistakes < MAX_MISTAKES; i++) {
		if (scanout_scene_feed(scene, text + i, 1, &error))
			continue;
		report_mistake(check, &error);
		/* Binary data: every line would be an error. */
		if (memchr(text, '\0', size))
			return;
	}
	if (!scanout_scene_finish(scene, &error)) {
		report_mistake(check, &error);
		scene_present(scene);
	}
}

bool scanout_scene_check(const char *name, const char *text, size_t size,
			 const struct scanout_scene_options *options,
			 const struct scanout_screen *screen)
{
	struct check check = { options, 0 };
	struct scanout_error error;
	struct scanout_scene *scene = scanout_scene_create(name, options, &error);
	struct scanout_view *view = scene ? scanout_view_create(scene, &error) : NULL;

	if (view) {
		scene->max_warnings = MAX_MISTAKES;
		read_text(&check, scene, text, size);
		view->on_fault = handle_fault;
		view->fault_context = &check;
	}
	if (!view || !scanout_view_update(view, screen, &error) ||
	    (scene->options.warn_unset && !unset_warn(view, &error)))
		report_mistake(&check, &error);
	scanout_view_destroy(view);
	scanout_scene_destroy(scene);
	return !check.mistakes;
}
