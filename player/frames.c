// SPDX-License-Identifier: MIT
#include "player/frames.h"

#include "base/error.h"
#include "base/trigger.h"
#include "drm/output.h"
#include "scene/view.h"

static int64_t fade_end(const struct scanout_slide *slide)
{
	return slide->put_up_at + (int64_t)(slide->fade * (double)SECOND);
}

static bool paint(const struct lineup *lineup, struct screen *screen, struct scanout_canvas *canvas,
		  const struct scanout_slide *slide, const struct scanout_view *leaving,
		  struct scanout_error *error)
{
	struct scanout_output *output = screen->output;
	int age = scanout_output_buffer_age(output);
	struct scanout_paint_options how = {
		.buffer_age = age <= screen->slide_frames ? age : 0,
		.rotation = lineup->display->options.unrotated ? scanout_output_rotation(output)
							       : SCANOUT_ROTATE_0,
		.mix = leaving,
		.threads = lineup->threads,
	};
	struct scanout_damage damage;

	if (leaving)
		how.mix_share =
			(double)(fade_end(slide) - lineup->now) / (slide->fade * (double)SECOND);
	output->may_borrow |= screen->sync < slide->sync || screen->is_owed_end;
	return scanout_view_paint(slide_view_for(slide, screen), canvas, &how, &damage, error) &&
	       scanout_output_present(output, damage.rects, damage.count, error);
}

static void note_frame(struct screen *screen, struct scanout_slide *slide, bool is_mixed)
{
	screen->is_ready = false;
	screen->sync = slide->sync;
	screen->slide_frames = MIN(screen->slide_frames + 1, 2);
	screen->is_owed_end = false;
	for (struct scanout_error warning; faults_take(&slide->warnings, &warning);)
		faults_add(&slide->faults, SCANOUT_PLAYER_WARNING, &warning, 0);
	if (!is_mixed && !slide->has_been_painted) {
		slide->has_been_painted = true;
		slide->news |= 1U << SCANOUT_PLAYER_SHOWN;
	}
}

/* Only a lack of memory may pass, since the display deals with a driver's refusals. */
static bool survive(struct lineup *lineup, struct screen *screen, struct scanout_slide *slide,
		    const struct scanout_error *cause, struct scanout_error *error)
{
	if (cause->code != SCANOUT_ERROR_MEMORY || !lineup->display->shown)
		return fail(error, cause->code, "%s", cause->message);
	faults_add(&slide->faults, SCANOUT_PLAYER_WARNING, cause, 0);
	screen->slide_frames = 0;
	lineup_has_reached(lineup, lineup->now + RETRY_DELAY);
	return true;
}

static bool draw(struct lineup *lineup, struct screen *screen, struct scanout_error *error)
{
	struct scanout_slide *slide = lineup_shown(lineup, screen);
	const struct scanout_slide *leaving;
	const struct scanout_view *view, *mix;
	struct scanout_error cause;

	if (!slide || slide->task.is_busy || slide->is_unfit || slide->trial == TRIAL_UNDER_WAY ||
	    !(view = slide_view_for(slide, screen)))
		return true;
	leaving = *slide->connector ? NULL : lineup_leaving(lineup);
	if (leaving && leaving->task.is_busy)
		return true;
	mix = leaving ? slide_view_for(leaving, screen) : NULL;
	if (!lineup_is_behind(lineup, slide))
		slide->sync = lineup->sync;

	if (screen->is_ready) {
		struct scanout_canvas *canvas = scanout_output_begin(screen->output, &cause);

		/* A driver that refuses the mode gets a smaller one, and the view is then out of
		 * date. */
		if (canvas && screen_is_outdated(screen)) {
			scanout_output_request_frame(screen->output);
			return true;
		}
		if (!canvas || !paint(lineup, screen, canvas, slide, mix, &cause))
			return survive(lineup, screen, slide, &cause, error);
		note_frame(screen, slide, mix);
	}
	if (view_has_damage(view) || !screen->slide_frames || screen->sync < slide->sync)
		scanout_output_request_frame(screen->output);
	return true;
}

bool frames_draw(struct lineup *lineup, struct scanout_error *error)
{
	struct scanout_slide *leaving = lineup_leaving(lineup);

	if (leaving && lineup_has_reached(lineup, fade_end(lineup_shown(lineup, NULL))))
		leaving->stage = SLIDE_ASIDE;
	for_each_screen(screen, &lineup->screens)
		if (scanout_display_is_on(lineup->display) && !draw(lineup, screen, error))
			return false;
	return true;
}

bool frames_have_caught_up(const struct lineup *lineup, uint64_t sync)
{
	for_each_screen(screen, &lineup->screens)
		if (display_is_seen(lineup->display) && lineup_shown(lineup, screen) &&
		    screen->sync < sync)
			return false;
	return true;
}
