// SPDX-License-Identifier: MIT
/* Opens scenes and pictures, and applies --background, --fit, --filter and --profile. */
#include "cli/common/scenes.h"

#include <string.h>

#include "cli/common/report.h"
#include "cli/common/save.h"

struct scanout_scene_options look_options(const struct look *look,
					  const struct scanout_scene_options *options)
{
	struct scanout_scene_options changed = *options;

	changed.ignore_profiles = look->ignore_profiles;
	changed.live_sets = look->live_sets;
	changed.output = save_path(look->output);
	return changed;
}

static bool set_if_given(struct scanout_scene *scene, const char *name, const char *value,
			 struct scanout_error *error)
{
	return !value || scanout_scene_set(scene, name, value, error);
}

bool look_apply(const struct look *look, struct scanout_scene *scene, struct scanout_error *error)
{
	return set_if_given(scene, "scanout.background", look->background, error) &&
	       set_if_given(scene, "scanout.fit", look->fit, error) &&
	       set_if_given(scene, "scanout.filter", look->filter, error);
}

struct scanout_scene *look_open(const struct look *look, const char *path,
				const struct scanout_scene_options *options, bool *is_picture,
				struct scanout_error *error)
{
	struct scanout_scene_options changed = look_options(look, options);
	struct scanout_scene *scene = scanout_scene_open(path, &changed, is_picture, error);

	return scene_if(scene && (!*is_picture || look_apply(look, scene, error)), scene);
}

bool scene_append(struct scanout_scene *scene, const char *text, struct scanout_error *error)
{
	return scanout_scene_feed(scene, text, strlen(text), error) &&
	       scanout_scene_finish(scene, error);
}

struct scanout_scene *scene_if(bool is_complete, struct scanout_scene *scene)
{
	if (is_complete)
		return scene;
	scanout_scene_destroy(scene);
	return NULL;
}

static struct scanout_scene *make_either(void *look, const char *path,
					 const struct scanout_scene_options *options,
					 struct scanout_error *error)
{
	return look_open(look, path, options, &(bool){ false }, error);
}

struct scanout_slide_options loading_by(scene_maker *make, const void *context)
{
	return (struct scanout_slide_options){ .make = make, .context = as_writable(context) };
}

struct scanout_slide_options loading_with(const struct look *look)
{
	return loading_by(make_either, look);
}

bool is_own_variable(const char *name)
{
	return !strncmp(name, "scanout.", strlen("scanout."));
}

bool refuse_own_variable(struct scanout_error *error)
{
	return refuse(error, "names that start with 'scanout.' are scanout's own; use another");
}
