// SPDX-License-Identifier: MIT
/* Scans the playlist on an event loop of its own, and saves one picture without a display. */
#include "cli/sources/first_picture.h"

#include <poll.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "cli/common/report.h"
#include "cli/common/scenes.h"
#include "cli/common/still.h"
#include "cli/sources/playlist.h"

struct search {
	struct playlist playlist;
	struct picture *picture;
	int epoll;
	bool has_failed;
};

static void report_problem(void *context, const struct scanout_error *error, bool is_fatal)
{
	struct search *search = context;

	if (!search->has_failed)
		report_error(error);
	search->has_failed |= is_fatal;
}

static bool start_search(struct search *search, const struct options *options,
			 struct scanout_error *error)
{
	struct tree *tree = &search->playlist.tree;

	if (!(tree->workers = workers_create(search->epoll, SECOND, error)) ||
	    !(tree->watcher = watcher_create(search->epoll, error)))
		return false;
	watcher_forgo_events(tree->watcher);
	return playlist_start(&search->playlist, options, error);
}

/* Waits even for a slow folder, since there is no screen to keep updated. */
static bool find_entries(struct search *search)
{
	struct playlist *playlist = &search->playlist;
	struct tree *tree = &playlist->tree;

	while (!search->has_failed) {
		int64_t due = playlist_update(playlist), next;

		if (playlist->is_complete && !playlist->has_stalled && !tree->is_stale)
			return true;
		next = workers_prepare(tree->workers);
		due = MIN(due, next);
		next = watcher_prepare(tree->watcher, true);
		poll(&(struct pollfd){ search->epoll, POLLIN, 0 }, 1,
		     milliseconds_until(MIN(due, next)));
		workers_collect(tree->workers);
		watcher_collect(tree->watcher);
	}
	return false;
}

static struct scanout_scene *make_scene(void *context, const char *path,
					const struct scanout_scene_options *options,
					struct scanout_error *error)
{
	const struct search *search = context;

	(void)path;
	return picture_make_scene(search->playlist.options, search->picture, options, error);
}

static bool paint_entry(struct search *search, struct still *still, struct spot spot,
			struct scanout_error *error)
{
	struct probe *probe = playlist_probe(&search->playlist, spot.entry, false, error);
	struct scanout_slide_options how = loading_by(make_scene, search);
	bool done;

	if (!probe)
		return false;
	probe_run(probe);
	spot.entry->version = stamp_version(&probe->stamp);
	search->picture = &probe->picture;
	if (search->playlist.options->slideshow.scene && !probe->error.code)
		probe->picture.position = order_position(&search->playlist.order, spot);
	done = probe->error.code ? fail_with(error, &probe->error)
				 : still_load(still, "", &how, error);
	probe_destroy(probe);
	return done;
}

/* A named file that fails ends the search, and so does a mistake in the scene, which has a line. */
static bool paint_first(struct search *search, struct still *still)
{
	struct playlist *playlist = &search->playlist;
	struct scanout_error error;
	struct spot spot = { 0 };

	if (!playlist_spares_output(playlist, &error))
		return report_error(&error);
	while ((spot = order_step(&playlist->order, spot, 1)).entry) {
		if (paint_entry(search, still, spot, &error))
			return true;
		if (entry_note_failure(spot.entry, &error) || error.code == SCANOUT_ERROR_BUSY)
			report_error(&error);
		if ((spot.entry->is_named && playlist_has_failed(playlist)) ||
		    (error.line && error.code == SCANOUT_ERROR_INVALID))
			return false;
	}
	return playlist_report_empty(playlist, false);
}

bool save_first_picture(const struct options *options)
{
	struct search search = { .epoll = epoll_create1(EPOLL_CLOEXEC) };
	struct tree *tree = &search.playlist.tree;
	struct scanout_error error;
	struct still still;
	bool done = still_open(&still, &options->target);

	*tree = (struct tree){ .report = report_problem, .context = &search };
	done = done && (start_search(&search, options, &error) || report_error(&error));
	done = done && find_entries(&search) && paint_first(&search, &still) && still_save(&still);
	playlist_finish(&search.playlist);
	watcher_destroy(tree->watcher);
	workers_close(tree->workers);
	if (search.epoll >= 0)
		close(search.epoll);
	still_close(&still);
	return done;
}
