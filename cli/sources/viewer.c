// SPDX-License-Identifier: MIT
/*
 * Decides when to change the picture, and to which. The logic is level-triggered: before each wait
 * it compares what is on screen with what should be, and the watcher polls every two seconds, so a
 * lost event cannot stall the show.
 */
#include "cli/sources/viewer.h"

#include "cli/common/json.h"
#include "cli/common/report.h"
#include "cli/run/request.h"

#define ONCE_SECONDS 5
/* The show starts after scanning a large tree for this long, and the scan goes on behind it. */
#define FIRST_SCAN_SECONDS 0.1
/* The picture on screen keeps its place for this long while its file is bad, as during a copy. */
#define REPAIR_TIME (1500 * MILLISECOND)
/* An animation may go on for this long past its interval, to get to its end. */
#define LONGEST_OVERRUN (60 * SECOND)

static struct viewer *viewer_of(struct source *source)
{
	return CONTAINER_OF(source, struct viewer, source);
}

/* With -o and --once alone, nobody sees any picture but the last. */
static bool skips_intervals(const struct viewer *viewer)
{
	return viewer->options->target.saving == SAVE_AT_END &&
	       viewer->options->slideshow.interval < 0;
}

static void start_interval(struct viewer *viewer)
{
	const struct slideshow *slideshow = &viewer->options->slideshow;
	double seconds =
		slideshow->interval < 0 && slideshow->once ? ONCE_SECONDS : slideshow->interval;

	viewer->turn.ends_at = seconds >= 0 && !viewer->is_paused
				       ? clock_after(skips_intervals(viewer) ? 0 : seconds)
				       : NEVER;
}

/* Makes the entry after `from` the next one. With --once there is none after the last. */
static void choose_after(struct viewer *viewer, struct spot from)
{
	struct spot spot = order_step(&viewer->playlist.order, from, viewer->direction);

	if (viewer->options->slideshow.once && spot.pass != from.pass)
		spot = (struct spot){ 0 };
	if (spot.entry != viewer->next.spot.entry)
		entry_load_start(&viewer->next, spot);
	viewer->next.spot.pass = spot.pass;
	viewer->revision = viewer->playlist.tree.revision;
}

static bool is_up_to_date(const struct viewer *viewer)
{
	return !viewer->turn.is_displaced &&
	       entry_load_is_fresh(&viewer->current, viewer->source.runner);
}

/* Returns when the current picture is due to be replaced. */
static int64_t end_of_turn(const struct viewer *viewer)
{
	const struct node *entry = viewer->current.spot.entry;
	const struct turn *turn = &viewer->turn;
	int64_t end = turn->is_playing && turn->ends_at != NEVER ? turn->ends_at + LONGEST_OVERRUN
								 : turn->ends_at;

	if (turn->is_displaced)
		return turn->ends_at;
	if (!entry || entry->is_gone || entry->kind != NODE_FILE)
		return 0;
	return entry->verdict > VERDICT_GOOD ? MIN(end, entry->failing_since + REPAIR_TIME) : end;
}

/* Skips the current entry too, which a shuffle may repeat before the others have been tried. */
static void skip_next(struct viewer *viewer)
{
	choose_after(viewer, viewer->next.spot);
	if (viewer->next.spot.entry && viewer->next.spot.entry == viewer->current.spot.entry)
		choose_after(viewer, viewer->next.spot);
}

/* A reload waits for a fade, which it would cut short. The player updates the pixels meanwhile. */
static enum switch_reason find_reason(const struct viewer *viewer)
{
	const struct turn *turn = &viewer->turn;

	if (end_of_turn(viewer) <= clock_now())
		return SWITCH_DUE;
	if (turn->is_displaced || (turn->is_fading && viewer->current.slide) ||
	    !entry_is_usable(viewer->current.spot.entry) || is_up_to_date(viewer))
		return SWITCH_NONE;
	return SWITCH_RELOAD;
}

static void choose_next(struct viewer *viewer)
{
	struct node *current = viewer->current.spot.entry;
	bool has_changed = viewer->revision != viewer->playlist.tree.revision;
	enum switch_reason before = viewer->reason;

	if (before != SWITCH_REQUESTED)
		viewer->reason = find_reason(viewer);
	if (viewer->reason == SWITCH_RELOAD) {
		if (viewer->next.spot.entry != current)
			entry_load_start(&viewer->next, viewer->current.spot);
		viewer->next.spot = viewer->current.spot;
		return;
	}
	if (viewer->reason == SWITCH_DUE && viewer->direction < 0) {
		viewer->direction = 1;
		has_changed = true;
	}
	/* Keep a choice that is awaited, or a file that keeps changing could starve the rest. */
	if (before == SWITCH_RELOAD ||
	    (has_changed && (viewer->reason == SWITCH_NONE || !viewer->next.spot.entry ||
			     viewer->next.spot.entry == current)))
		choose_after(viewer, viewer->current.spot);
	else if (viewer->next.spot.entry && !entry_is_usable(viewer->next.spot.entry))
		skip_next(viewer);
}

static void show_next(struct viewer *viewer)
{
	const struct options *options = viewer->options;
	struct node *entry = viewer->next.spot.entry;

	/* A file that is rewritten all the time must not keep its turn for ever. */
	if (viewer->turn.is_displaced || entry != viewer->current.spot.entry)
		viewer->turn = (struct turn){ NEVER, .is_playing = !skips_intervals(viewer) };
	viewer->turn.is_fading = options->target.fade > 0;
	viewer->turn.may_warn = !entry->has_been_warned_of;
	entry_load_clear(&viewer->current);
	viewer->current = viewer->next;
	viewer->next = (struct entry_load){ 0 };
	viewer->reason = SWITCH_NONE;
	viewer->revision--;
	viewer->framing = (struct framing){ viewer->current.width, viewer->current.height,
					    .fit = look_fit(&options->look) };
	scanout_slide_show(viewer->current.slide,
			   options->target.saving == SAVE_AT_END ? 0 : options->target.fade);
	if (skips_intervals(viewer))
		start_interval(viewer);
}

static bool has_entry_to_retry(const struct order *order)
{
	for (size_t i = 0; i < order->count; i++)
		if (order->entries[i]->verdict == VERDICT_RETRY)
			return true;
	return false;
}

/* Keeps waiting if a folder may fill or a slideshow's system error may pass, and else fails. */
static void handle_empty_playlist(struct viewer *viewer)
{
	const struct slideshow *slideshow = &viewer->options->slideshow;
	const struct playlist *playlist = &viewer->playlist;
	struct runner *runner = viewer->source.runner;

	if (viewer->has_reported_empty || !playlist->is_complete || playlist->tree.is_stale ||
	    playlist->has_stalled)
		return;
	viewer->has_reported_empty =
		!slideshow->once &&
		(playlist->tree.has_folders || runner->has_shown ||
		 (slideshow->interval >= 0 && has_entry_to_retry(&playlist->order)));
	if (!playlist_has_failed(playlist))
		playlist_report_empty(playlist, viewer->has_reported_empty);
	runner_start_duration(runner);
	if (!viewer->has_reported_empty)
		runner_give_up(runner, NULL);
}

/* A missing argument ends the run before anything is shown, and a single pass needs every file. */
static bool has_begun(struct viewer *viewer)
{
	const struct playlist *playlist = &viewer->playlist;
	bool has_picture = false;
	struct scanout_error error;

	if (!viewer->begins_by)
		return true;
	for (size_t i = 0; !has_picture && i < playlist->sure_count; i++)
		has_picture = playlist->order.entries[i]->is_counted;
	if (!playlist->has_all_arguments || !viewer->source.runner->pattern ||
	    (!playlist->is_complete &&
	     (viewer->options->slideshow.once || viewer->options->target.output || !has_picture ||
	      clock_now() < viewer->begins_by)))
		return false;
	viewer->begins_by = 0;
	if (!playlist_spares_output(playlist, &error))
		runner_give_up(viewer->source.runner, &error);
	return !runner_is_stopped(viewer->source.runner);
}

static void renumber(struct viewer *viewer)
{
	const struct entry_load *loads[] = { &viewer->current, &viewer->next };

	for (size_t i = 0; viewer->options->slideshow.scene && i < ARRAY_SIZE(loads); i++)
		if (loads[i]->slide)
			picture_renumber(loads[i]->slide,
					 order_position(&viewer->playlist.order, loads[i]->spot));
}

static void make_early_moves(struct viewer *viewer)
{
	int direction = viewer->early_moves < 0 ? -1 : 1;

	for (; viewer->early_moves; viewer->early_moves -= direction)
		viewer_move(viewer, direction);
}

/* Returns the time of the next step. */
static int64_t advance(struct viewer *viewer)
{
	struct node *next = viewer->next.spot.entry;
	bool is_current = next && next == viewer->current.spot.entry;
	int64_t due;

	if (next && !(is_current && is_up_to_date(viewer))) {
		due = entry_load_advance(&viewer->next, &viewer->loader, is_current,
					 viewer->reason);
		viewer->source.is_choosing = viewer->reason;
		if (!viewer->reason || !viewer->next.is_ready)
			return due;
		show_next(viewer);
		make_early_moves(viewer);
		return clock_now();
	}
	viewer->early_moves = 0;
	if (viewer->reason && !next && viewer->options->slideshow.once && viewer->current.slide &&
	    viewer->direction > 0)
		runner_stop_after_frame(viewer->source.runner);
	else if (!next && !viewer->current.slide)
		handle_empty_playlist(viewer);
	viewer->reason = viewer->reason == SWITCH_REQUESTED ? SWITCH_NONE : viewer->reason;
	viewer->source.is_choosing = !viewer->current.slide && !viewer->playlist.is_complete;
	return NEVER;
}

static int64_t prepare(struct source *source)
{
	struct viewer *viewer = viewer_of(source);
	uint64_t revision = viewer->playlist.tree.revision;
	int64_t due = playlist_update(&viewer->playlist), next;

	if (!has_begun(viewer))
		return clock_now() < viewer->begins_by ? MIN(due, viewer->begins_by) : due;
	if (revision != viewer->playlist.tree.revision)
		renumber(viewer);
	choose_next(viewer);
	next = advance(viewer);
	due = MIN(due, next);
	next = viewer->playlist.tree.is_stale ? viewer->playlist.next_walk_at : NEVER;
	due = MIN(due, next);
	next = end_of_turn(viewer);
	return next > clock_now() || viewer->reason == SWITCH_NONE ? MIN(due, next) : due;
}

/*
 * A flaw in a picture that still loads is reported once per version. A file that has gone bad is
 * left for the probe to report, unless a zoom now lacks its pixels. An error with a line number is
 * about the scene's own files.
 */
static void warn_of(struct viewer *viewer, const struct scanout_error *error)
{
	bool is_flaw = !error->file_length;

	if (is_flaw ? viewer->turn.may_warn : error->line || viewer->framing.zoom > 0)
		runner_warn(viewer->source.runner, error);
	viewer->current.spot.entry->has_been_warned_of |= is_flaw;
}

static void take_own_event(struct viewer *viewer, struct entry_load *load,
			   const struct scanout_player_event *event)
{
	switch (event->type) {
	case SCANOUT_PLAYER_LOADED:
		load->is_ready = true;
		entry_note_success(load->spot.entry);
		break;
	case SCANOUT_PLAYER_FAILED:
		/* The current slide can fail too, if there was no output to try it on. */
		entry_load_fail(load, &viewer->loader, event->error);
		break;
	case SCANOUT_PLAYER_SHOWN:
		viewer->turn.is_fading = false;
		if (viewer->turn.ends_at == NEVER)
			start_interval(viewer);
		break;
	case SCANOUT_PLAYER_PLAYED:
		viewer->turn.is_playing = false;
		break;
	case SCANOUT_PLAYER_WARNING:
		warn_of(viewer, event->error);
		break;
	default:
		if (event->error)
			runner_warn(viewer->source.runner, event->error);
	}
}

static bool take_event(struct source *source, const struct scanout_player_event *event)
{
	struct viewer *viewer = viewer_of(source);

	if (event->slide &&
	    (event->slide == viewer->next.slide || event->slide == viewer->current.slide)) {
		take_own_event(viewer,
			       event->slide == viewer->next.slide ? &viewer->next
								  : &viewer->current,
			       event);
		return true;
	}
	if (event->type == SCANOUT_PLAYER_LOADED && event->slide) {
		viewer->turn.is_displaced = true;
		viewer->reason = SWITCH_NONE;
		start_interval(viewer);
	}
	return false;
}

void viewer_move(struct viewer *viewer, int direction)
{
	if (viewer->begins_by || (!viewer->current.spot.entry && viewer->next.spot.entry)) {
		viewer->early_moves += direction;
		return;
	}
	viewer->direction = direction;
	choose_after(viewer, viewer->reason == SWITCH_REQUESTED && viewer->next.spot.entry
				     ? viewer->next.spot
				     : viewer->current.spot);
	viewer->reason = SWITCH_REQUESTED;
	viewer->source.is_choosing = true;
}

void viewer_go_to(struct viewer *viewer, size_t number)
{
	struct spot spot = order_find(&viewer->playlist.order, number, viewer->current.spot.pass);

	if (!spot.entry)
		return;
	entry_load_start(&viewer->next, spot);
	viewer->revision = viewer->playlist.tree.revision;
	viewer->direction = 1;
	viewer->reason = SWITCH_REQUESTED;
}

void viewer_pause(struct viewer *viewer, bool is_paused)
{
	if (is_paused == viewer->is_paused)
		return;
	viewer->is_paused = is_paused;
	start_interval(viewer);
}

static void run_move(const struct request *request)
{
	viewer_move(viewer_of(request->source), request->command->detail);
	reply_after_frame(request);
}

static void run_pause(const struct request *request)
{
	viewer_pause(viewer_of(request->source), request->command->detail);
}

static void describe(struct source *source, FILE *body)
{
	struct viewer *viewer = viewer_of(source);
	struct position position = order_position(&viewer->playlist.order, viewer->current.spot);

	fprintf(body, "\"paused\": %s, ", viewer->is_paused ? "true" : "false");
	if (!viewer->current.slide || viewer->turn.is_displaced)
		return;
	fputs("\"picture\": {\"path\": ", body);
	json_print_string(body, entry_name(viewer->current.spot.entry));
	fprintf(body, ", \"number\": %zu, \"count\": %zu}, ", position.number, position.count);
}

static void report_problem(void *context, const struct scanout_error *error, bool is_fatal)
{
	struct runner *runner = context;

	if (is_fatal && !runner->has_loaded && !runner_is_stopped(runner))
		runner_give_up(runner, error);
	else if (!runner_is_stopped(runner))
		runner_warn(runner, error);
}

static void start(struct source *source)
{
	struct viewer *viewer = viewer_of(source);
	struct runner *runner = source->runner;
	struct scanout_error error;

	viewer->playlist.tree = (struct tree){ runner->watcher, runner->workers,
					       .report = report_problem, .context = runner };
	viewer->loader = (struct entry_loader){ runner, .playlist = &viewer->playlist };
	viewer->begins_by = clock_after(FIRST_SCAN_SECONDS);
	source->is_choosing = true;
	if (!playlist_start(&viewer->playlist, viewer->options, &error))
		runner_give_up(runner, &error);
}

static void stop(struct source *source)
{
	struct viewer *viewer = viewer_of(source);

	if (playlist_has_failed(&viewer->playlist))
		runner_note_failure(source->runner);
	playlist_finish(&viewer->playlist);
}

void viewer_add(struct runner *runner, struct viewer *viewer, const struct options *options)
{
	static const struct command commands[] = {
		{ "next", 0, 0, run_move, 1 },
		{ "previous", 0, 0, run_move, -1 },
		{ "pause", 0, 0, run_pause, true },
		{ "resume", 0, 0, run_pause, false },
		{ 0 },
	};
	static const struct source_kind kind = { start, prepare,  take_event, stop,
						 NULL,	commands, describe };

	*viewer = (struct viewer){ .options = options, .direction = 1, .turn.ends_at = NEVER };
	runner_add(runner, &viewer->source, &kind);
}
