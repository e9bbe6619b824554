// SPDX-License-Identifier: MIT
/*
 * Nothing here waits for one particular event. After each, settle() compares what is on screen with
 * what should be, and a survey comes every two seconds, so no lost event can stall the show.
 */
#include "cli/viewer/viewer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "cli/common/report.h"

#define ONCE_SECONDS 5
/* A large tree is read for this long, and then in full while its first picture is up. */
#define FIRST_SCAN_SECONDS 0.1
/* The picture on screen keeps its place for this long while its file is bad, as during a copy. */
#define REPAIR_SECONDS 1.5
/* A load that is no longer wanted may take this long, so that quick keys start few threads. */
#define STALE_LOAD_SECONDS 2
/* A load is late this long after its turn. It takes far longer to tell a file that hangs from a
 * slow one. */
#define LATE_FOLDER_SECONDS 3
#define LATE_FILE_SECONDS   60

static void start_interval(struct viewer *viewer)
{
	const struct slideshow *slideshow = viewer->slideshow;
	double seconds =
		slideshow->interval < 0 && slideshow->once ? ONCE_SECONDS : slideshow->interval;

	viewer->is_overdue = false;
	viewer->interval.due = seconds >= 0 && !viewer->is_paused ? loop_after(seconds) : NEVER;
}

static void unload(struct loaded *loaded)
{
	scanout_slide_close(loaded->slide);
	place_set(&loaded->place, NULL);
	if (loaded->note)
		loaded->note->holders--;
	*loaded = (struct loaded){ 0 };
}

/* Whether it is ready, and shows the entry's file as that is now. */
static bool is_fresh(const struct loaded *loaded, const struct entry *entry)
{
	return loaded->is_ready && entry->note == loaded->note &&
	       loaded->note->verdict == VERDICT_GOOD &&
	       loaded->note->stamp == loaded->picture->stamp;
}

/* At the end of a single pass there is none. */
static struct entry *entry_after(const struct viewer *viewer, const struct place *from, int *pass)
{
	struct entry *entry = order_step(&viewer->playlist, from, viewer->direction, pass);

	return *pass != from->pass && viewer->slideshow->once ? NULL : entry;
}

static void want(struct viewer *viewer, const struct place *place, int pass)
{
	place_set(&viewer->wanted, place);
	viewer->wanted.pass = pass;
}

static void find_nothing_to_show(struct viewer *viewer)
{
	struct session *session = viewer->session;
	bool waits =
		(viewer->playlist.has_folders || session->has_shown) && !viewer->slideshow->once;

	if (!viewer->has_said_empty && !session->failed)
		playlist_report_empty(&viewer->playlist, waits);
	viewer->has_said_empty = true;
	session_start_duration(session);
	if (!waits)
		session->failed = session->stopped = true;
}

static void want_after(struct viewer *viewer, const struct place *from)
{
	int pass;
	const struct entry *entry = entry_after(viewer, from, &pass);

	/* What a scan has left for the next may be what is to come. */
	if (viewer->playlist.is_cut_short && pass != from->pass)
		entry = NULL;
	want(viewer, entry ? &entry->place : NULL, pass);
	if (viewer->playlist.is_cut_short)
		return;
	if (!entry && !viewer->current.slide)
		find_nothing_to_show(viewer);
	else if (!entry && viewer->slideshow->once && viewer->direction > 0)
		viewer->session->stopped = true;
}

static bool must_move_on(const struct viewer *viewer, const struct entry *current)
{
	if (viewer->is_overdue || viewer->is_displaced)
		return viewer->is_overdue;
	return !current || (!playlist_can_use(&viewer->playlist, current) &&
			    current->note->failing_since <= loop_after(-REPAIR_SECONDS));
}

/* Brings `wanted` up to date, and gives its entry if there is one. */
static struct entry *choose_wanted(struct viewer *viewer)
{
	struct entry *current = playlist_find(&viewer->playlist, &viewer->current.place);
	struct entry *entry = playlist_find(&viewer->playlist, &viewer->wanted);

	if (viewer->wanted.path && !playlist_can_use(&viewer->playlist, entry)) {
		if (entry && entry == current)
			place_set(&viewer->wanted, NULL);
		else
			want_after(viewer, &viewer->wanted);
	}
	if (!viewer->wanted.path && must_move_on(viewer, current))
		want_after(viewer, &viewer->current.place);
	else if (!viewer->wanted.path && !viewer->is_displaced &&
		 playlist_can_use(&viewer->playlist, current))
		want(viewer, &current->place, viewer->current.place.pass);

	entry = playlist_find(&viewer->playlist, &viewer->wanted);
	if (entry && (viewer->is_displaced || !is_fresh(&viewer->current, entry)))
		return entry;
	place_set(&viewer->wanted, NULL);
	return NULL;
}

static struct entry *choose_ahead(const struct viewer *viewer, int *pass)
{
	struct entry *entry =
		viewer->current.slide ? entry_after(viewer, &viewer->current.place, pass) : NULL;

	return entry && !place_equal(&entry->place, &viewer->current.place) ? entry : NULL;
}

static void note_failure(struct viewer *viewer, struct loaded *loaded, uint64_t stamp,
			 const struct scanout_error *error)
{
	struct entry *entry = playlist_find(&viewer->playlist, &loaded->place);
	bool is_on_screen =
		place_equal(&loaded->place, &viewer->current.place) && viewer->session->has_shown;

	if (entry && playlist_note_failure(&viewer->playlist, entry, stamp, error) && !is_on_screen)
		viewer->session->failed = true;
	if (is_on_screen && viewer->repair.due == NEVER)
		viewer->repair.due = loop_after(REPAIR_SECONDS);
	unload(loaded);
}

/* It fails only for lack of memory or of threads, and then the next survey tries again. */
static void load_next(struct viewer *viewer, struct entry *entry, int pass)
{
	struct scanout_error error = { SCANOUT_ERROR_MEMORY, "out of memory" };
	struct picture *picture = allocate(sizeof(*picture), NULL);
	struct loaded *next = &viewer->next;
	struct scanout_slide_options how;

	place_set(&next->place, &entry->place);
	next->place.pass = pass;
	next->note = playlist_note(&viewer->playlist, entry);
	if (next->note)
		next->note->holders++;
	if (picture && next->note && next->place.path) {
		how = picture_init(picture, viewer->playlist.sources, viewer->look);
		picture_choose(picture, entry, order_position(&viewer->playlist, &next->place));
		/*
		 * A file that is cut off is being copied, if a whole one of that name is on screen.
		 */
		picture->accepts_partial &= !place_equal(&entry->place, &viewer->current.place);
		how.release = free;
		next->picture = picture;
		next->slide = scanout_player_load(viewer->session->player, entry->place.path, &how,
						  &error);
	} else {
		free(picture);
	}
	viewer->next_began = loop_now();
	viewer->lateness.due = loop_after(STALE_LOAD_SECONDS);
	if (next->slide)
		return;
	session_warn(viewer->session, &error);
	unload(next);
}

/* Files may have come or gone since the slide was loaded. */
static void renumber(struct viewer *viewer)
{
	struct position now = order_position(&viewer->playlist, &viewer->current.place);

	if (viewer->slideshow->scene && viewer->current.slide &&
	    (now.number != viewer->position.number || now.count != viewer->position.count))
		picture_renumber(viewer->current.slide, now);
	viewer->position = now;
}

static void put_up_next(struct viewer *viewer)
{
	/* A file that is rewritten all the time must not keep its turn for ever. */
	if (viewer->is_displaced || !place_equal(&viewer->next.place, &viewer->current.place)) {
		viewer->is_overdue = viewer->is_displaced = false;
		viewer->interval.due = NEVER;
	}
	unload(&viewer->current);
	viewer->current = viewer->next;
	viewer->current.place.pass = viewer->wanted.pass;
	viewer->position = viewer->current.picture->position;
	viewer->next = (struct loaded){ 0 };
	place_set(&viewer->wanted, NULL);
	viewer->framing =
		(struct framing){ viewer->current.picture->width, viewer->current.picture->height,
				  .fit = look_fit(viewer->look) };
	renumber(viewer);
	if (viewer->shows_status || viewer->shows_help)
		viewer_refresh(viewer);
	scanout_slide_show(viewer->current.slide, viewer->session->target->fade);
}

static void settle(struct viewer *viewer)
{
	struct loaded *next = &viewer->next;
	struct entry *entry;
	int pass;

	if (!viewer->has_surveyed || viewer->session->stopped)
		return;
	entry = choose_wanted(viewer);
	if (entry && is_fresh(next, entry)) {
		put_up_next(viewer);
		entry = NULL;
	}
	viewer->session->is_choosing = entry;
	pass = viewer->wanted.pass;
	if (!entry)
		entry = choose_ahead(viewer, &pass);
	if (next->is_ready ? !entry || !is_fresh(next, entry)
			   : (!entry || entry->note != next->note) &&
				     viewer->next_began <= loop_after(-STALE_LOAD_SECONDS))
		unload(next);
	if (entry && !next->slide && !viewer->session->stopped)
		load_next(viewer, entry, pass);
	if (!next->slide || next->is_ready)
		viewer->lateness.due = NEVER;
}

/* It does so only if that leaves something else to show. */
static void pass_over_next(struct viewer *viewer, size_t prefix_length)
{
	const char *path = viewer->next.place.path;
	size_t i = 0;

	while (i < MAX_LATE_LOADS && viewer->late[i].slide)
		i++;
	if (i == MAX_LATE_LOADS || !path)
		return;
	viewer->playlist.stalled[i] = (struct prefix){ path, prefix_length };
	if (!entry_after(viewer, &viewer->next.place, &(int){ 0 })) {
		viewer->playlist.stalled[i].path = NULL;
		return;
	}
	report("%s: slow to read, so the show goes on until it has come", path);
	viewer->late[i] = viewer->next;
	viewer->next = (struct loaded){ 0 };
}

/* A disk or a server that does not answer holds up all that is in the same folder. */
static void check_lateness(void *context)
{
	struct viewer *viewer = context;
	const struct slideshow *slideshow = viewer->slideshow;
	const char *path = viewer->next.place.path;
	bool is_awaited = place_equal(&viewer->wanted, &viewer->next.place);

	viewer->lateness.due = loop_after(1);
	if (is_awaited && slideshow->interval >= 0 && !slideshow->once &&
	    viewer->next_began <= loop_after(-slideshow->interval - LATE_FOLDER_SECONDS))
		pass_over_next(viewer, (size_t)(basename(path) - path));
	if (is_awaited && viewer->next_began <= loop_after(-LATE_FILE_SECONDS))
		pass_over_next(viewer, strlen(path) + 1);
	settle(viewer);
}

/* It has missed its turn, so it comes at once. */
static void take_in_late(struct viewer *viewer, const struct scanout_slide *slide)
{
	for (size_t i = 0; slide && i < MAX_LATE_LOADS; i++) {
		if (viewer->late[i].slide != slide)
			continue;
		unload(&viewer->next);
		viewer->next = viewer->late[i];
		viewer->late[i] = (struct loaded){ 0 };
		viewer->playlist.stalled[i].path = NULL;
		if (!viewer->is_paused)
			place_set(&viewer->wanted, &viewer->next.place);
	}
}

static void warn_of_flaw(struct viewer *viewer, const struct loaded *loaded,
			 const struct scanout_error *error)
{
	if (error->code != SCANOUT_ERROR_CORRUPT || !loaded->is_ready) {
		session_warn(viewer->session, error);
	} else if (loaded->note->flawed_stamp != loaded->picture->stamp) {
		loaded->note->flawed_stamp = loaded->picture->stamp;
		report_error(error);
	}
}

static void take_own_event(struct viewer *viewer, struct loaded *loaded,
			   const struct scanout_player_event *event)
{
	switch (event->type) {
	case SCANOUT_PLAYER_LOADED:
		loaded->is_ready = true;
		loaded->note->verdict = VERDICT_GOOD;
		loaded->note->stamp = loaded->picture->stamp;
		loaded->note->failing_since = NEVER;
		break;
	case SCANOUT_PLAYER_FAILED:
		/* The current one can fail too, if there was no output to try it on. */
		if (loaded == &viewer->current && !viewer->wanted.path)
			place_set(&viewer->wanted, &loaded->place);
		note_failure(viewer, loaded, loaded->picture->stamp, event->error);
		break;
	case SCANOUT_PLAYER_SHOWN:
		if (!viewer->is_overdue && viewer->interval.due == NEVER)
			start_interval(viewer);
		break;
	default:
		if (event->error)
			warn_of_flaw(viewer, loaded, event->error);
	}
}

bool viewer_take_event(struct viewer *viewer, const struct scanout_player_event *event)
{
	struct loaded *loaded = NULL;

	take_in_late(viewer, event->slide);
	if (event->slide && event->slide == viewer->next.slide)
		loaded = &viewer->next;
	else if (event->slide && event->slide == viewer->current.slide)
		loaded = &viewer->current;
	if (loaded) {
		take_own_event(viewer, loaded, event);
		settle(viewer);
	} else if (event->type == SCANOUT_PLAYER_LOADED) {
		viewer->is_displaced = true;
		place_set(&viewer->wanted, NULL);
		start_interval(viewer);
		settle(viewer);
	} else if (event->type == SCANOUT_PLAYER_OUTPUTS && viewer->has_surveyed) {
		poller_survey_soon(&viewer->poller);
	}
	return loaded;
}

void viewer_move(struct viewer *viewer, int direction)
{
	viewer->direction = direction;
	if (viewer->has_surveyed)
		want_after(viewer, viewer->wanted.path ? &viewer->wanted : &viewer->current.place);
	settle(viewer);
}

void viewer_go_to(struct viewer *viewer, size_t number)
{
	const struct entry *entry =
		order_find(&viewer->playlist, number, viewer->current.place.pass);

	if (!entry)
		return;
	viewer->direction = 1;
	want(viewer, &entry->place, viewer->current.place.pass);
	settle(viewer);
}

void viewer_pause(struct viewer *viewer, bool is_paused)
{
	if (is_paused == viewer->is_paused)
		return;
	if (viewer->is_overdue)
		place_set(&viewer->wanted, NULL);
	viewer->is_paused = is_paused;
	start_interval(viewer);
	settle(viewer);
}

static void describe(struct viewer *viewer, char *text, size_t size)
{
	snprintf(text, size, "%zu/%zu    %d×%d at %.0f%%%s    %s", viewer->position.number,
		 viewer->position.count, viewer->framing.picture_width,
		 viewer->framing.picture_height, framing_scale(&viewer->framing) * 100,
		 viewer->is_paused ? "    paused" : "", viewer->current.place.path);
}

void viewer_refresh(struct viewer *viewer)
{
	const struct scanout_output *output = scanout_display_output(viewer->session->display, 0);
	struct scanout_slide *slide = viewer->current.slide;
	struct scanout_error error;
	char status[1024] = "";

	if (!output || !slide)
		return;
	framing_set_screen(&viewer->framing, output);
	if (viewer->shows_status)
		describe(viewer, status, sizeof(status));
	if (!framing_apply(&viewer->framing, slide, &error) ||
	    !scanout_slide_set(slide, "scanout.status", status, &error) ||
	    !scanout_slide_set(slide, "scanout.help", viewer->shows_help ? "yes" : "", &error))
		session_warn(viewer->session, &error);
}

static void end_interval(void *context)
{
	struct viewer *viewer = context;

	viewer->is_overdue = true;
	viewer->direction = 1;
	settle(viewer);
}

static void end_repair(void *viewer)
{
	settle(viewer);
}

static void *begin_survey(void *context, int inotify)
{
	const struct viewer *viewer = context;
	bool is_hurried = !viewer->has_surveyed && !viewer->slideshow->once;

	return survey_begin(&viewer->playlist, inotify,
			    is_hurried ? loop_after(FIRST_SCAN_SECONDS) : NEVER);
}

static void end_survey(void *context, void *survey)
{
	struct viewer *viewer = context;
	struct session *session = viewer->session;
	const struct scanout_error *error = playlist_take_survey(&viewer->playlist, survey);

	if (error)
		session_warn(session, error);
	if (error && !viewer->has_surveyed)
		session->failed = session->stopped = true;
	viewer->has_surveyed = true;
	playlist_follow(&viewer->playlist, &viewer->current.place);
	renumber(viewer);
	if (viewer->playlist.is_cut_short)
		poller_survey_soon(&viewer->poller);
	settle(viewer);
}

void viewer_start(struct viewer *viewer)
{
	static const struct poller_calls calls = { begin_survey, survey_run, end_survey,
						   survey_destroy };
	struct session *session = viewer->session;

	viewer->direction = 1;
	session->is_choosing = true;
	loop_add(&session->loop, &viewer->interval, -1, end_interval, viewer);
	loop_add(&session->loop, &viewer->lateness, -1, check_lateness, viewer);
	loop_add(&session->loop, &viewer->repair, -1, end_repair, viewer);
	poller_start(&viewer->poller, session, &calls, viewer);
}

void viewer_finish(struct viewer *viewer)
{
	poller_finish(&viewer->poller);
	place_set(&viewer->current.place, NULL);
	place_set(&viewer->next.place, NULL);
	place_set(&viewer->wanted, NULL);
	for (size_t i = 0; i < MAX_LATE_LOADS; i++)
		place_set(&viewer->late[i].place, NULL);
	playlist_finish(&viewer->playlist);
}
