// SPDX-License-Identifier: MIT
/* Schedules and paints each output's frames: fades, page flipping and waits for pictures. */
#include "player/frames.h"

#include "base/error.h"
#include "drm/painter.h"
#include "raster/rect.h"

/* How long a change waits for its pictures. After that it is shown with the old ones. */
#define HOLDING_TIME (100 * MILLISECOND)
/* A frame is large, and could visibly tear, if it damages over 1/LARGE_SHARE of the screen. */
#define LARGE_SHARE 50
/* Large frames this close together count as motion, and are page-flipped. */
#define MOTION_GAP SECOND
/* An animation counts as played this long before its end, so that frame 0 never flashes up. */
#define LAST_MOMENT (20 * MILLISECOND)

static int64_t fade_end(const struct scanout_slide *slide)
{
	return slide->put_up_at + (int64_t)(slide->fade * (double)SECOND);
}

static void choose_flipping(const struct lineup *lineup, struct screen *screen,
			    const struct scanout_view *view, bool fades)
{
	bool follows_large =
		screen->last_large_at && lineup->now < screen->last_large_at + MOTION_GAP;
	int64_t area = 0;

	for (size_t i = 0; i < view->damage.count; i++)
		area += rect_area(view->damage.rects[i]);
	if (fades || area * LARGE_SHARE > rect_area(view->screen)) {
		screen->flips |= fades || follows_large;
		screen->last_large_at = lineup->now;
		output_prefer_flipping(screen->output, screen->flips);
	}
}

/* An idle screen gets no further frame, so its second buffer has to be freed from here. */
static void end_flipping(struct lineup *lineup, struct screen *screen)
{
	if (!screen->flips || !lineup_has_reached(lineup, screen->last_large_at + MOTION_GAP))
		return;
	screen->flips = false;
	output_prefer_flipping(screen->output, false);
	output_drop_spare_buffer(screen->output);
}

static bool paint(struct lineup *lineup, struct screen *screen, struct scanout_canvas *canvas,
		  const struct scanout_slide *slide, const struct scanout_view *leaving,
		  struct scanout_error *error)
{
	struct scanout_output *output = screen->output;
	struct scanout_paint_options how = {
		.buffer_age = scanout_output_buffer_age(output),
		.rotation = output_painter_rotation(output),
		.mix = leaving,
		.threads = lineup->threads,
	};
	struct scanout_damage damage;

	if (leaving)
		how.mix_share =
			(double)(fade_end(slide) - lineup->now) / (slide->fade * (double)SECOND);
	if (screen->sync < lineup->sync || screen->is_owed_end)
		output_allow_borrowing(output);
	if (!scanout_view_paint(slide_view(slide, screen), canvas, &how, &damage, error))
		return false;
	lineup->has_painted_lately |= damage.count > 0;
	return scanout_output_present(output, damage.rects, damage.count, error);
}

static void note_frame(struct lineup *lineup, struct screen *screen, struct scanout_slide *slide,
		       bool is_mixed)
{
	screen->is_ready = screen->is_owed_end = false;
	screen->holds_until = 0;
	if (!slide_view(slide, screen)->loading_count)
		screen->sync = lineup->sync;
	lineup->has_painted = true;
	if (!is_mixed)
		slide_announce(slide, SCANOUT_PLAYER_SHOWN);
}

/* Retries later if out of memory. Other errors are fatal: the display handles driver refusals. */
static bool recover(struct lineup *lineup, struct scanout_slide *slide,
		    const struct scanout_error *cause, struct scanout_error *error)
{
	if (cause->code != SCANOUT_ERROR_MEMORY || !lineup->has_painted)
		return fail_with(error, cause);
	live_scene_report(slide->live, &slide->live->warnings, cause);
	lineup_has_reached(lineup, lineup->now + RETRY_DELAY);
	return true;
}

/*
 * Changes accumulate until the previous ones are painted, so a fast script costs one update a
 * frame, and motion that nobody can see costs nothing.
 */
static bool needs_update(struct lineup *lineup, struct screen *screen,
			 const struct scanout_slide *slide)
{
	const struct scanout_view *view = slide_ready_view(slide, screen);

	if (!view)
		return slide_is_behind(slide, screen);
	if (display_is_released(lineup->display) && view->motion != SCANOUT_MOTION_FINISHED) {
		screen->is_owed_end |= view->due != SCANOUT_NEVER;
		return true;
	}
	return (screen->is_ready || !view->damage.count) &&
	       (view_is_behind(view) ||
		lineup_has_reached(lineup, slide_moment_of(slide, view->due)));
}

static bool is_held(struct lineup *lineup, const struct screen *screen)
{
	const struct scanout_slide *slide = lineup_shown(lineup, screen);
	const struct scanout_view *view = slide ? slide_view(slide, screen) : NULL;

	return view && view->loading_count && !lineup_has_reached(lineup, screen->holds_until);
}

/* Both slides of a fade are updated together, so that they show the same moment. */
static bool update(struct lineup *lineup, struct screen *screen, struct scanout_slide *slide,
		   struct scanout_slide *leaving, struct scanout_error *error)
{
	const struct scanout_view *view = slide_view(slide, screen);
	bool has_changed = view && view->revision != scanout_scene_revision(slide->live->scene);

	if (!leaving && !needs_update(lineup, screen, slide))
		return true;
	if (has_changed && !screen->holds_until)
		screen->holds_until = lineup->now + HOLDING_TIME;
	return (lineup_update(lineup, slide, screen) &&
		(!leaving || lineup_update(lineup, leaving, screen))) ||
	       fail_memory(error);
}

static bool draw(struct lineup *lineup, struct screen *screen, struct scanout_slide *slide,
		 struct scanout_error *error)
{
	struct scanout_slide *leaving = *slide->connector ? NULL : lineup_leaving(lineup);
	const struct scanout_view *view, *mix = leaving ? slide_ready_view(leaving, screen) : NULL;
	struct scanout_canvas *canvas;

	if (!update(lineup, screen, slide, mix && screen->is_ready ? leaving : NULL, error))
		return false;
	if (!(view = slide_ready_view(slide, screen)) || is_held(lineup, screen))
		return true;
	if (screen->is_ready) {
		choose_flipping(lineup, screen, view, mix);
		canvas = scanout_output_begin(screen->output, error);
		/* If the driver refused the mode, a smaller one is set and the view is stale. */
		if (canvas && screen_is_outdated(screen)) {
			scanout_output_request_frame(screen->output);
			return true;
		}
		if (!canvas || !paint(lineup, screen, canvas, slide, mix, error))
			return false;
		note_frame(lineup, screen, slide, mix);
	}
	if (view->damage.count || !slide_has_had(slide, SCANOUT_PLAYER_SHOWN) ||
	    (screen->sync < lineup->sync && !view->loading_count))
		scanout_output_request_frame(screen->output);
	else if (lineup_has_reached(lineup, slide_moment_of(slide, view->due)))
		lineup->due = lineup->now;
	return true;
}

static void note_played(struct lineup *lineup, struct scanout_slide *slide)
{
	int64_t played_at = 0;

	for (const struct slide_view *each = slide->views; each; each = each->next)
		played_at = MAX(played_at, each->view->played_at);
	if (slide_has_had(slide, SCANOUT_PLAYER_SHOWN) && played_at != SCANOUT_NEVER &&
	    lineup_has_reached(lineup, slide_moment_of(slide, played_at) - LAST_MOMENT))
		slide_announce(slide, SCANOUT_PLAYER_PLAYED);
}

bool frames_draw(struct lineup *lineup, struct scanout_error *error)
{
	struct scanout_slide *leaving = lineup_leaving(lineup), *slide;
	struct scanout_error cause;

	if (leaving && lineup_has_reached(lineup, fade_end(lineup_shown(lineup, NULL))))
		leaving->state = SLIDE_ASIDE;
	for_each_screen(screen, &lineup->screens) {
		if (!scanout_display_is_on(lineup->display) ||
		    !(slide = lineup_shown(lineup, screen)))
			continue;
		if (!draw(lineup, screen, slide, &cause) && !recover(lineup, slide, &cause, error))
			return false;
		note_played(lineup, slide);
		end_flipping(lineup, screen);
	}
	return true;
}

bool frames_are_held(struct lineup *lineup)
{
	for_each_screen(screen, &lineup->screens)
		if (is_held(lineup, screen))
			return true;
	return false;
}

bool frames_have_caught_up(const struct lineup *lineup, uint64_t sync)
{
	for_each_screen(screen, &lineup->screens)
		if (display_is_seen(lineup->display) && lineup_shown(lineup, screen) &&
		    screen->sync < sync)
			return false;
	return true;
}
