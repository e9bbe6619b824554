// SPDX-License-Identifier: MIT
#include "cli/viewer/slide.h"

#include <errno.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "cli/report.h"

bool slide_init(struct slide *slide, struct scanout_error *error)
{
	*slide = (struct slide){ .done = eventfd(0, EFD_CLOEXEC) };
	return slide->done >= 0 || fail(error, "cannot make an eventfd: %s", strerror(errno));
}

static void drop_act(struct slide *slide)
{
	act_destroy(slide->act);
	slide->act = NULL;
}

void slide_clear(struct slide *slide)
{
	drop_act(slide);
	place_set(&slide->place, NULL);
}

void slide_finish(struct slide *slide)
{
	if (slide->busy)
		slide_join(slide);
	slide_clear(slide);
	if (slide->done >= 0)
		close(slide->done);
}

static bool measure(struct slide *slide)
{
	const struct stream *stream = slide->stream;
	const char *path = slide->place.path;
	struct scanout_image *image =
		stream ? scanout_image_open_memory(stream->bytes, stream->size, path, &slide->error)
		       : scanout_image_open(path, &slide->error);

	if (!image)
		return false;
	slide->framing.picture_width = scanout_image_width(image);
	slide->framing.picture_height = scanout_image_height(image);
	scanout_image_close(image);
	return true;
}

static void *prepare(void *context)
{
	struct slide *slide = context;

	if (slide->act && !(act_prepare(slide->act, &slide->error) && measure(slide)))
		drop_act(slide);
	eventfd_write(slide->done, 1);
	return NULL;
}

static bool make_act(struct slide *slide, const struct entry *entry, const struct player *player)
{
	const struct options *options = player->options;
	const struct stream *stream = entry->stream;
	struct scanout_error *error = &slide->error;

	if (!slide->place.path)
		return fail(error, "out of memory");
	slide->act = act_create(options, error);
	if (!slide->act)
		return false;
	/* In a folder, a cut-off file is one that is still being copied. */
	slide->act->scene_options.accept_partial = entry->named;
	slide->act->may_vanish = !entry->named;
	return act_picture(slide->act, options, entry->place.path, slide->framing.fit, error) &&
	       overlay_add(slide->act, error) &&
	       (!stream || scanout_scene_attach(slide->act->scene, entry->place.path, stream->bytes,
						stream->size, error)) &&
	       player_cast(player, slide->act, error);
}

void slide_start(struct slide *slide, const struct entry *entry, const struct player *player)
{
	slide_clear(slide);
	place_set(&slide->place, &entry->place);
	slide->stream = entry->stream;
	slide->stamp = file_stamp(entry->place.path);
	slide->framing = (struct framing){ .fit = fit_or(player->options, SCANOUT_FIT_CONTAIN) };
	if (!make_act(slide, entry, player))
		drop_act(slide);
	slide->busy = true;
	slide->has_thread = !pthread_create(&slide->thread, NULL, prepare, slide);
	if (!slide->has_thread)
		prepare(slide);
}

void slide_join(struct slide *slide)
{
	eventfd_read(slide->done, &(eventfd_t){ 0 });
	if (slide->has_thread)
		pthread_join(slide->thread, NULL);
	slide->busy = false;
}
