// SPDX-License-Identifier: MIT
#include "cli/viewer/viewer.h"

#include <sys/param.h>

#include "cli/report.h"

/* A copy of many files is one change, not many. */
#define SETTLE_SECONDS 0.1
#define RETRY_SECONDS  2
#define ONCE_SECONDS   5

/* Negative when only keys move on. */
static double interval_of(const struct options *options)
{
	if (options->interval >= 0 || !options->once)
		return options->interval;
	return options->output ? 0 : ONCE_SECONDS;
}

static void start_interval(struct viewer *viewer)
{
	double seconds = interval_of(viewer->player.options);

	viewer->interval.due = seconds >= 0 && !viewer->paused ? loop_after(seconds) : NEVER;
}

static void scan_within(struct viewer *viewer, double seconds)
{
	int64_t due = loop_after(seconds);

	viewer->rescan.due = MIN(viewer->rescan.due, due);
}

static void after_scan(struct viewer *viewer)
{
	viewer->scanned = true;
	viewer->changes.fd = viewer->playlist.changes;
	if (viewer->playlist.incomplete)
		scan_within(viewer, RETRY_SECONDS);
}

static void scan(struct viewer *viewer)
{
	struct scanout_error error;

	if (!playlist_scan(&viewer->playlist, &error))
		player_warn(&viewer->player, &error);
	after_scan(viewer);
}

/* NULL at the end of a single pass. */
static struct entry *entry_after(struct viewer *viewer, const struct place *from)
{
	bool wrapped;
	struct entry *entry = playlist_step(&viewer->playlist, from, viewer->direction, &wrapped);

	/* Each pass looks again, for the list and for network folders, which send no events. */
	if (wrapped && !viewer->scanned) {
		scan(viewer);
		entry = playlist_step(&viewer->playlist, from, viewer->direction, &wrapped);
	}
	return wrapped && viewer->player.options->once ? NULL : entry;
}

static void find_nothing_to_show(struct viewer *viewer)
{
	struct player *player = &viewer->player;
	const struct options *options = player->options;
	bool waits = viewer->playlist.has_folders && !options->output && !options->once;

	if (!viewer->said_empty && !player->failed)
		report("%s: no pictures there%s",
		       options->operand_count ? options->operands[0] : stream_name(options->list),
		       waits ? " yet; waiting for one" : "");
	viewer->said_empty = true;
	if (!waits)
		player->failed = player->stopped = true;
}

static bool has_changed(const struct viewer *viewer, const struct entry *current)
{
	return !current->stream && file_stamp(current->place.path) != viewer->current_stamp;
}

static void want_after(struct viewer *viewer, const struct place *from)
{
	struct entry *entry = entry_after(viewer, from);

	place_set(&viewer->wanted, entry ? &entry->place : NULL);
	if (!entry && !viewer->current.path) {
		find_nothing_to_show(viewer);
	} else if (!entry && viewer->player.options->once && viewer->direction > 0) {
		player_end_input(&viewer->player);
		player_stop(&viewer->player);
	} else if (!entry ||
		   (place_equal(&entry->place, &viewer->current) && !has_changed(viewer, entry))) {
		/* There is no other, so this one has another turn. */
		place_set(&viewer->wanted, NULL);
		viewer->scanned = false;
		start_interval(viewer);
		if (viewer->interval.due != NEVER)
			viewer->interval.due =
				MAX(viewer->interval.due, loop_after(SETTLE_SECONDS));
	}
}

static void on_shown(void *context)
{
	start_interval(context);
}

static void put_up(struct viewer *viewer, struct entry *entry)
{
	const struct options *options = viewer->player.options;
	struct act *act = viewer->next.act;

	act->warned = entry->warned && entry->stamp == viewer->next.stamp;
	entry->warned = *act->warning.message;
	entry->stamp = viewer->current_stamp = viewer->next.stamp;
	viewer->framing = viewer->next.framing;
	place_set(&viewer->current, &entry->place);
	place_set(&viewer->wanted, NULL);
	viewer->next.act = NULL;
	slide_clear(&viewer->next);
	viewer->scanned = false;
	viewer->interval.due = NEVER;
	player_play(&viewer->player, act);
	viewer_update_overlay(viewer);

	if (!options->output)
		return;
	if (options->once || (options->interval >= 0 && options->duration >= 0))
		start_interval(viewer);
	else
		player_end_input(&viewer->player);
}

/* The entry that should be decoded now: the one that is wanted, or else the next. */
static struct entry *choose(struct viewer *viewer)
{
	struct entry *entry;

	while (viewer->wanted.path) {
		entry = playlist_find(&viewer->playlist, &viewer->wanted);
		if (entry && !entry->bad)
			return entry;
		/* When a bad file replaces the one on screen, the last good picture stays up. */
		if (entry && place_equal(&viewer->wanted, &viewer->current))
			place_set(&viewer->wanted, NULL);
		else
			want_after(viewer, &viewer->wanted);
	}
	entry = viewer->current.path ? entry_after(viewer, &viewer->current) : NULL;
	return entry && !place_equal(&entry->place, &viewer->current) ? entry : NULL;
}

/* Every event ends here. It takes the next step, if there is one to take. */
static void settle(struct viewer *viewer)
{
	struct slide *next = &viewer->next;

	while (!next->busy && !viewer->player.stopped) {
		struct entry *entry = choose(viewer);

		if (!entry || viewer->player.stopped) {
			slide_clear(next);
			return;
		}
		if (!next->act || !place_equal(&next->place, &entry->place) ||
		    (!entry->stream && next->stamp != file_stamp(entry->place.path)))
			slide_start(next, entry, &viewer->player);
		else if (viewer->wanted.path)
			put_up(viewer, entry);
		else
			return;
	}
}

static void pass_over(struct viewer *viewer, struct entry *entry)
{
	const struct scanout_error *error = &viewer->next.error;
	bool is_stray = error->code == SCANOUT_ERROR_NOT_PICTURE &&
			!is_named_like_a_picture(entry->place.path);

	entry->bad = true;
	entry->stamp = viewer->next.stamp;
	if (entry->stamp != file_stamp(entry->place.path))
		scan_within(viewer, RETRY_SECONDS);
	/* A watched folder may go and come back, which is worth a word but is no failure. */
	if (entry->named && (entry->stamp || !viewer->playlist.has_folders)) {
		viewer->player.failed = true;
		viewer->player.stopped |= !!viewer->player.options->output;
	} else if (!entry->named && (is_stray || !file_stamp(entry->place.path))) {
		return;
	}
	if (!entry->warned)
		report_error(error);
	entry->warned = true;
}

static void on_decoded(void *context)
{
	struct viewer *viewer = context;
	struct entry *entry;

	slide_join(&viewer->next);
	entry = playlist_find(&viewer->playlist, &viewer->next.place);
	if (entry && !viewer->next.act)
		pass_over(viewer, entry);
	settle(viewer);
}

void viewer_move(struct viewer *viewer, int direction)
{
	viewer->direction = direction;
	viewer->interval.due = NEVER;
	want_after(viewer, viewer->wanted.path ? &viewer->wanted : &viewer->current);
	settle(viewer);
}

void viewer_go_to(struct viewer *viewer, size_t number)
{
	const struct entries *entries = &viewer->playlist.entries;

	if (!entries->count)
		return;
	viewer->direction = 1;
	place_set(&viewer->wanted, &entries->list[MIN(MAX(number, 1), entries->count) - 1].place);
	settle(viewer);
}

void viewer_toggle_pause(struct viewer *viewer)
{
	viewer->paused = !viewer->paused;
	start_interval(viewer);
}

static void on_interval(void *context)
{
	struct viewer *viewer = context;

	if (viewer->wanted.path)
		start_interval(viewer);
	else
		viewer_move(viewer, 1);
}

static void on_changes(void *context)
{
	struct viewer *viewer = context;

	playlist_drain_changes(&viewer->playlist);
	scan_within(viewer, SETTLE_SECONDS);
}

static void on_rescan(void *context)
{
	struct viewer *viewer = context;
	const struct entry *entry;

	scan(viewer);
	entry = playlist_find(&viewer->playlist, &viewer->current);
	if (!viewer->wanted.path && !entry)
		want_after(viewer, &viewer->current);
	else if (!viewer->wanted.path && has_changed(viewer, entry))
		place_set(&viewer->wanted, &entry->place);
	settle(viewer);
}

static bool play(struct viewer *viewer)
{
	struct player *player = &viewer->player;

	player->hooks.on_key = viewer_take_key;
	player->hooks.on_shown = on_shown;
	player->context = viewer;
	loop_add(&player->loop, &viewer->decoded, viewer->next.done, on_decoded, viewer);
	loop_add(&player->loop, &viewer->interval, -1, on_interval, viewer);
	loop_add(&player->loop, &viewer->changes, -1, on_changes, viewer);
	loop_add(&player->loop, &viewer->rescan, -1, on_rescan, viewer);
	after_scan(viewer);
	viewer_move(viewer, 1);
	/* --duration is time on screen, so it starts once the first picture is decoded. */
	while (viewer->next.busy && !player->act && !player->stopped)
		if (!loop_turn(&player->loop))
			return false;
	return player_run(player);
}

bool viewer_run(const struct options *options)
{
	struct viewer viewer = { .next.done = -1 };
	struct scanout_error error;
	bool done = false;

	if (playlist_init(&viewer.playlist, options, &error) && slide_init(&viewer.next, &error)) {
		done = player_open(&viewer.player, options) && play(&viewer);
		/* First, so that the console does not wait for a picture that is being decoded. */
		player_close(&viewer.player);
	} else {
		report_error(&error);
	}
	slide_finish(&viewer.next);
	playlist_finish(&viewer.playlist);
	place_set(&viewer.current, NULL);
	place_set(&viewer.wanted, NULL);
	return done;
}
