// SPDX-License-Identifier: MIT
#include "cli/viewer/picture.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "cli/common/report.h"
#include "cli/common/scenes.h"
#include "cli/common/stamp.h"

static const char overlay[] =
	"rect 0 100% 100% 4.6% #000000c0 anchor=bottom-left if=${scanout.status}\n"
	"text ${scanout.status} 1% 97.7% white size=2.3% anchor=left if=${scanout.status}\n"
	"rect 0 18% 100% 64% #0c0f19e8 if=${scanout.help}\n"
	"text \"Space  PgDn\\nBackspace  PgUp\\nN g\\n+  −\\ns   N s\\na   c\\narrows\\nr   l\\np\\nv   h\\nq  Esc\" "
	"46% 50% #46d2ff size=3.6% anchor=right if=${scanout.help}\n"
	"text \"next\\nprevious\\npicture N\\nzoom\\n100%, N%\\nfit, cover\\npan\\nturn\\npause\\nstatus, help\\nquit\" "
	"50% 50% white size=3.6% anchor=left if=${scanout.help}\n";

static bool measure(struct picture *picture, const char *path, struct scanout_error *error)
{
	const struct contents *contents = picture->contents;
	struct scanout_image *image =
		contents ? scanout_image_open_memory(contents->bytes, contents->size, path, error)
			 : scanout_image_open(path, error);

	if (!image)
		return false;
	picture->width = scanout_image_width(image);
	picture->height = scanout_image_height(image);
	if (scanout_image_date(image))
		snprintf(picture->date, sizeof(picture->date), "%s", scanout_image_date(image));
	scanout_image_close(image);
	return true;
}

/* A picture with no date of its own has its file's, and one from a pipe has today's. */
static void find_date(struct picture *picture, const char *path)
{
	struct stat status;
	struct tm day;

	if (picture->contents || stat(path, &status))
		status.st_mtime = time(NULL);
	if (!*picture->date && localtime_r(&status.st_mtime, &day))
		strftime(picture->date, sizeof(picture->date), "%F", &day);
}

/* The path starts at the root, or the scene would look for it from its own folder. */
static bool set_facts(struct scanout_scene *scene, struct picture *picture, const char *path,
		      struct scanout_error *error)
{
	char folder[PATH_MAX], real[PATH_MAX] = "", whole[2 * PATH_MAX], number[24], count[24];
	const char *name = basename(path);

	snprintf(folder, sizeof(folder), "%.*s.", (int)(name - path), path);
	if (!picture->contents && !realpath(folder, real))
		*real = '\0';
	snprintf(whole, sizeof(whole), "%s/%s", real, name);
	snprintf(number, sizeof(number), "%zu", picture->position.number);
	snprintf(count, sizeof(count), "%zu", picture->position.count);
	find_date(picture, path);
	return scanout_scene_set(scene, "picture.path",
				 picture->contents || *path == '/' ? path : whole, error) &&
	       scanout_scene_set(scene, "picture.name", name, error) &&
	       scanout_scene_set(scene, "picture.folder", basename(real), error) &&
	       scanout_scene_set(scene, "picture.date", picture->date, error) &&
	       scanout_scene_set(scene, "picture.number", number, error) &&
	       scanout_scene_set(scene, "picture.count", count, error);
}

/* The scene's own lines were warned of at the start, and only the picture's flaws are news. */
static void pass_warning_on(void *context, const char *message)
{
	const struct picture *picture = context;

	if (picture->warn)
		picture->warn(picture->warn_context, message);
}

static struct scanout_scene *make_framed(struct picture *picture, const char *path,
					 const struct scanout_scene_options *options,
					 struct scanout_error *error)
{
	const struct sources *sources = picture->sources;
	struct scanout_scene_options quiet = *options;
	struct scanout_scene *scene;
	bool done;

	quiet.warn = pass_warning_on;
	quiet.warn_context = picture;
	scene = scanout_scene_create(sources->slideshow->scene, &quiet, error);
	done = scene && set_facts(scene, picture, path, error) &&
	       scene_append(scene, sources->scene.bytes, error);
	picture->warn = options->warn;
	picture->warn_context = options->warn_context;
	return scene_if(done, scene);
}

void picture_renumber(struct scanout_slide *slide, struct position position)
{
	char text[24];

	snprintf(text, sizeof(text), "%zu", position.number);
	scanout_slide_set(slide, "picture.number", text, NULL);
	snprintf(text, sizeof(text), "%zu", position.count);
	scanout_slide_set(slide, "picture.count", text, NULL);
}

static struct scanout_scene *make_scene(void *context, const char *path,
					const struct scanout_scene_options *options,
					struct scanout_error *error)
{
	struct picture *picture = context;
	const struct contents *contents = picture->contents;
	struct scanout_scene_options changed = look_options(picture->look, options);
	struct scanout_scene *scene;

	picture->stamp = contents ? 1 : file_stamp(path);
	if (!measure(picture, path, error))
		return NULL;
	/* A look at it that failed by chance must not match the file's absence later. */
	picture->stamp |= 1;
	/* In a folder, a cut-off file is one that is still being copied. */
	changed.accept_partial = picture->accepts_partial;
	changed.refuse_damaged = picture->is_live;
	scene = picture->sources->scene.bytes ? make_framed(picture, path, &changed, error)
					      : scanout_scene_of_picture(path, &changed, error);
	return scene_if(scene && look_apply(picture->look, scene, error) &&
				(!scanout_has_part("text") || picture->is_live ||
				 scene_append(scene, overlay, error)) &&
				(!contents || scanout_scene_attach(scene, path, contents->bytes,
								   contents->size, error)),
			scene);
}

void picture_choose(struct picture *picture, const struct entry *entry, struct position position)
{
	picture->contents = entry->contents;
	picture->accepts_partial = entry->is_named;
	picture->position = position;
}

struct scanout_slide_options picture_init(struct picture *picture, const struct sources *sources,
					  const struct look *look)
{
	*picture = (struct picture){ .sources = sources, .look = look };
	/* The playlist follows the file, and loads it afresh when it changes. */
	return (struct scanout_slide_options){ .ignore_changes = true,
					       .make = make_scene,
					       .context = picture };
}
