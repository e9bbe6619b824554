// SPDX-License-Identifier: MIT
#include "player/lineup.h"

#include <strings.h>

#include "base/util.h"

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
		if (slide->stage != SLIDE_UP)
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
		if (slide->stage == SLIDE_LEAVING)
			return slide;
	return NULL;
}

bool lineup_pairs(const struct lineup *lineup, const struct scanout_slide *slide,
		  const struct screen *screen)
{
	if (slide->stage == SLIDE_UP)
		return lineup_shown(lineup, screen) == slide;
	/* One that is read ahead keeps its views, and one that has had its turn gives them up. */
	return slide_is_for(slide, screen) && !slide->has_failed &&
	       (slide->stage != SLIDE_ASIDE || !slide->has_been_painted);
}

bool lineup_is_behind(const struct lineup *lineup, const struct scanout_slide *slide)
{
	uint64_t revision = slide->scene ? scanout_scene_revision(slide->scene) : 0;

	for_each_screen(screen, &lineup->screens)
		if (revision && lineup_pairs(lineup, slide, screen) &&
		    (slide->is_unfit || slide->revision != revision ||
		     !slide_view_for(slide, screen)))
			return true;
	return false;
}

bool lineup_has_slide_coming(const struct lineup *lineup)
{
	bool is_first = !lineup_shown(lineup, NULL);

	for_each_slide(slide, lineup)
		if (slide->stage == SLIDE_WANTED && (is_first || slide->scene) &&
		    (slide->task.is_busy || !slide->scene || lineup_is_behind(lineup, slide)))
			return true;
	return false;
}

static bool is_replaced_by(const struct scanout_slide *old, const struct scanout_slide *slide)
{
	return old->order < slide->order &&
	       (!*slide->connector || !strcasecmp(old->connector, slide->connector));
}

static void put_up(struct lineup *lineup, struct scanout_slide *slide)
{
	const struct scanout_slide *last = lineup_shown(lineup, NULL);
	bool fades = slide->fade > 0 && !*slide->connector && last && last->has_been_painted;

	for_each_slide(old, lineup)
		if (old->stage != SLIDE_ASIDE && is_replaced_by(old, slide))
			old->stage = fades && old == last ? SLIDE_LEAVING : SLIDE_ASIDE;
	slide->stage = SLIDE_UP;
	slide->put_up_at = slide->rechecked_at = lineup->now;
	slide->has_been_painted = false;
	for_each_screen(screen, &lineup->screens)
		if (lineup_shown(lineup, screen) == slide)
			screen->slide_frames = 0;
}

/*
 * Changes that came after its last update are not waited for, or a stream of them could starve it.
 */
static bool is_ready(const struct lineup *lineup, const struct scanout_slide *slide)
{
	bool has_screen = false;

	for_each_screen(screen, &lineup->screens) {
		if (!slide_is_for(slide, screen))
			continue;
		if (!slide_view_for(slide, screen))
			return false;
		has_screen = true;
	}
	return has_screen;
}

void lineup_swap_in(struct lineup *lineup)
{
	for_each_slide(slide, lineup) {
		if (slide->stage != SLIDE_WANTED || slide->task.is_busy || !slide->scene)
			continue;
		/*
		 * Even with no output to try it on, it has overtaken those that were wanted before.
		 */
		for_each_slide(old, lineup)
			if (old->stage == SLIDE_WANTED && is_replaced_by(old, slide))
				old->stage = SLIDE_ASIDE;
		if (!is_ready(lineup, slide))
			continue;
		slide->is_unfit |= lineup_is_behind(lineup, slide);
		put_up(lineup, slide);
	}
}

static bool is_needed(const struct lineup *lineup, const struct scanout_slide *slide,
		      const struct slide_view *view)
{
	for_each_screen(screen, &lineup->screens)
		if (screen->facts.id == view->facts.id)
			return lineup_pairs(lineup, slide, screen);
	return false;
}

void lineup_sweep(struct lineup *lineup)
{
	for (struct scanout_slide **link = &lineup->slides, *slide; (slide = *link);) {
		/* A failure is told even of a closed slide, if it was to be shown all the same. */
		if (slide->is_closed)
			slide->news &= slide->order ? 1U << SCANOUT_PLAYER_FAILED : 0;
		if (!slide->task.is_busy && slide->is_closed && slide->stage == SLIDE_ASIDE &&
		    !slide->news) {
			*link = slide->next;
			slide_destroy(slide);
			continue;
		}
		for (struct slide_view **view = &slide->views; !slide->task.is_busy && *view;)
			if (is_needed(lineup, slide, *view))
				view = &(*view)->next;
			else
				slide_drop_view(view);
		link = &slide->next;
	}
}
