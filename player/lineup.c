// SPDX-License-Identifier: MIT
/* Moves slides through their states: laid out, put up, faded out and freed. */
#include "player/lineup.h"

#include <strings.h>

#include "base/error.h"
#include "drm/painter.h"
#include "scene/difference.h"

bool lineup_has_reached(struct lineup *lineup, int64_t time)
{
	if (time > lineup->now)
		lineup->due = MIN(lineup->due, time);
	return time <= lineup->now;
}

struct scanout_slide *lineup_shown(const struct lineup *lineup, const struct screen *screen)
{
	struct scanout_slide *for_all = NULL;

	for_each_slide(slide, lineup) {
		if (slide->state != SLIDE_UP)
			continue;
		if (!*slide->connector)
			for_all = slide;
		else if (screen && slide_is_for(slide, screen))
			return slide;
	}
	return for_all;
}

struct scanout_slide *lineup_leaving(const struct lineup *lineup)
{
	for_each_slide(slide, lineup)
		if (slide->state == SLIDE_LEAVING)
			return slide;
	return NULL;
}

static bool needs_view(const struct lineup *lineup, const struct scanout_slide *slide,
		       const struct screen *screen)
{
	if (slide->state == SLIDE_UP)
		return lineup_shown(lineup, screen) == slide;
	/* A preloaded slide keeps its views. One that has been shown already gives them up. */
	return slide_is_for(slide, screen) && slide->state != SLIDE_FAILED &&
	       (slide->state != SLIDE_ASIDE || (!slide->put_up_at && !slide->is_closed)) &&
	       (slide->is_variation || !slide->live->options.is_pattern) && slide->live->scene &&
	       scanout_scene_revision(slide->live->scene);
}

bool lineup_has_slide_coming(const struct lineup *lineup)
{
	bool is_first = !lineup_shown(lineup, NULL);

	for_each_slide(slide, lineup) {
		if (slide->state == SLIDE_WANTED && is_first && !slide->live->scene)
			return true;
		for_each_screen(screen, &lineup->screens) {
			const struct scanout_view *view = slide_view(slide, screen);

			if (slide->state == SLIDE_WANTED && needs_view(lineup, slide, screen) &&
			    (is_first || !view || view->loading_count))
				return true;
		}
	}
	return false;
}

/* Returns the ready view of the slide on that screen if it shares this one's scene, or NULL. */
static struct scanout_view *sibling_view(const struct lineup *lineup,
					 const struct scanout_slide *slide,
					 const struct screen *screen)
{
	const struct scanout_slide *shown = lineup_shown(lineup, screen);

	return shown && shown != slide && shown->live == slide->live
		       ? slide_ready_view(shown, screen)
		       : NULL;
}

bool lineup_update(struct lineup *lineup, struct scanout_slide *slide, struct screen *screen)
{
	/* A released display shows few frames, and any of them may be the last. */
	enum scanout_motion motion = display_is_released(lineup->display) ? SCANOUT_MOTION_FINISHED
									  : SCANOUT_MOTION_LIVE;

	return slide_add_view(slide, screen,
			      slide->is_variation ? sibling_view(lineup, slide, screen) : NULL) &&
	       slide_update(slide, screen, lineup->now, motion);
}

static bool is_replaced_by(const struct scanout_slide *old, const struct scanout_slide *slide)
{
	return old->order < slide->order &&
	       (!*slide->connector || !strcasecmp(old->connector, slide->connector));
}

/* Gives the slide's view the motion and the buffer contents of the view that it replaces. */
static void take_over(struct lineup *lineup, struct scanout_slide *slide, struct screen *screen,
		      const struct scanout_slide *last)
{
	const struct scanout_view *old = last ? slide_view(last, screen) : NULL;
	struct scanout_view *view = slide_view(slide, screen);

	if (old && last->live == slide->live)
		view_take_motion(view, old);
	lineup_update(lineup, slide, screen);
	if (old)
		view_inherit_damage(view, old);
	scanout_output_request_frame(screen->output);
}

static void put_up(struct lineup *lineup, struct scanout_slide *slide)
{
	const struct scanout_slide *last = lineup_shown(lineup, NULL);
	bool fades = slide->fade > 0 && !*slide->connector && last &&
		     slide_has_had(last, SCANOUT_PLAYER_SHOWN);

	slide->live->epoch = slide->live->epoch ? slide->live->epoch : lineup->now;
	slide->put_up_at = lineup->now;
	slide->history &= ~(1U << SCANOUT_PLAYER_SHOWN | 1U << SCANOUT_PLAYER_PLAYED);
	for_each_screen(screen, &lineup->screens) {
		const struct scanout_slide *shown = lineup_shown(lineup, screen);

		if (!slide_is_for(slide, screen) ||
		    (shown && *shown->connector && !is_replaced_by(shown, slide)))
			continue;
		/* Up for its own update only, or lineup_shown() would find it for later screens. */
		slide->state = SLIDE_UP;
		take_over(lineup, slide, screen, shown);
		slide->state = SLIDE_WANTED;
	}
	for_each_slide(old, lineup)
		if (old->state != SLIDE_FAILED && is_replaced_by(old, slide))
			old->state = fades && old == last ? SLIDE_LEAVING : SLIDE_ASIDE;
	slide->state = SLIDE_UP;
}

/* Returns whether the slide is ready on every screen that it needs a view for. */
static bool lay_out(struct lineup *lineup, struct scanout_slide *slide)
{
	struct scanout_error error;
	bool is_ready = slide->live->scene;

	if (live_scene_has_failed(slide->live))
		slide_fail(slide, &slide->live->failure);
	for_each_screen(screen, &lineup->screens) {
		/* A preloaded slide catches up when it is wanted, not at every change. */
		if (!needs_view(lineup, slide, screen) ||
		    (slide->state == SLIDE_ASIDE && slide_ready_view(slide, screen)))
			continue;
		if (slide_is_behind(slide, screen) && !lineup_update(lineup, slide, screen)) {
			fail_memory(&error);
			slide_fail(slide, &error);
		}
		is_ready &= !!slide_ready_view(slide, screen);
	}
	return is_ready && slide->state != SLIDE_FAILED;
}

static bool has_any_view(const struct lineup *lineup, const struct scanout_slide *slide)
{
	for_each_screen(screen, &lineup->screens)
		if (needs_view(lineup, slide, screen))
			return true;
	return false;
}

void lineup_prepare(struct lineup *lineup)
{
	for_each_slide(slide, lineup) {
		if ((slide->state != SLIDE_ASIDE && slide->state != SLIDE_WANTED) ||
		    !lay_out(lineup, slide))
			continue;
		slide_announce(slide, SCANOUT_PLAYER_LOADED);
		if (slide->state != SLIDE_WANTED)
			continue;
		/* A loaded slide supersedes those wanted before it, even with no output. */
		for_each_slide(old, lineup)
			if (old->state == SLIDE_WANTED && is_replaced_by(old, slide))
				old->state = SLIDE_ASIDE;
		if (has_any_view(lineup, slide))
			put_up(lineup, slide);
	}
}

static bool is_needed(const struct lineup *lineup, const struct scanout_slide *slide,
		      const struct slide_view *view)
{
	for_each_screen(screen, &lineup->screens)
		if (screen->id == view->screen_id)
			return needs_view(lineup, slide, screen);
	return false;
}

void lineup_sweep(struct lineup *lineup)
{
	for (struct scanout_slide **link = &lineup->slides, *slide; (slide = *link);) {
		/* A closed slide reports events only if it had been asked to show. */
		if (slide->is_closed && !slide->order)
			slide->pending = 0;
		if (slide->is_closed && !slide->pending &&
		    (slide->state == SLIDE_ASIDE || slide->state == SLIDE_FAILED)) {
			*link = slide->next;
			slide_destroy(slide);
			continue;
		}
		for (struct slide_view **view = &slide->views; *view;)
			if (is_needed(lineup, slide, *view))
				view = &(*view)->next;
			else
				slide_drop_view(view);
		link = &slide->next;
	}
}
