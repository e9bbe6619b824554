// SPDX-License-Identifier: MIT
#include "cli/viewer/picture.h"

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
	const struct stream *stream = picture->stream;
	struct scanout_image *image =
		stream ? scanout_image_open_memory(stream->bytes, stream->size, path, error)
		       : scanout_image_open(path, error);

	if (!image)
		return false;
	picture->width = scanout_image_width(image);
	picture->height = scanout_image_height(image);
	scanout_image_close(image);
	return true;
}

static struct scanout_scene *make_scene(void *context, const char *path,
					const struct scanout_scene_options *options,
					struct scanout_error *error)
{
	struct picture *picture = context;
	const struct stream *stream = picture->stream;
	struct scanout_scene_options changed = look_options(picture->look, options);
	struct scanout_scene *scene;

	picture->stamp = stream ? 1 : file_stamp(path);
	if (!measure(picture, path, error))
		return NULL;
	/* A look at it that failed by chance must not match the file's absence later. */
	picture->stamp |= 1;
	/* In a folder, a cut-off file is one that is still being copied. */
	changed.accept_partial = picture->accepts_partial;
	scene = scanout_scene_of_picture(path, &changed, error);
	return scene_if(
		scene && look_apply(picture->look, scene, error) &&
			(!scanout_has_part("text") || scene_append(scene, overlay, error)) &&
			(!stream ||
			 scanout_scene_attach(scene, path, stream->bytes, stream->size, error)),
		scene);
}

struct scanout_slide_options picture_init(struct picture *picture, const struct entry *entry,
					  const struct look *look)
{
	*picture = (struct picture){ look, entry->stream, .accepts_partial = entry->is_named };
	/* The playlist follows the file, and loads it afresh when it changes. */
	return (struct scanout_slide_options){ .ignore_changes = true,
					       .make = make_scene,
					       .context = picture };
}
