// SPDX-License-Identifier: MIT
#include "player/updates.h"

#include "base/error.h"
#include "base/trigger.h"
#include "drm/display.h"

/* Mounts and network folders send no events, so only looking is sure. */
#define RECHECK_INTERVAL (2 * SECOND)
/* Changes are gathered until the last are painted, but for no longer than this. */
#define GATHERING_TIME (100 * MILLISECOND)

static bool wants_recheck(struct lineup *lineup, const struct scanout_slide *slide)
{
	return slide->stage == SLIDE_UP && slide->views && scanout_display_is_on(lineup->display) &&
	       (slide->was_failing || (!slide->options.ignore_changes && slide_has_files(slide))) &&
	       lineup_has_reached(lineup, slide->rechecked_at + RECHECK_INTERVAL);
}

/* A released display shows few frames, and any of them may be the last. */
static enum scanout_motion motion_for(const struct lineup *lineup)
{
	return lineup->display->ownership == DISPLAY_OWNED ? SCANOUT_MOTION_LIVE
							   : SCANOUT_MOTION_FINISHED;
}

static bool must_finish(const struct lineup *lineup, const struct scanout_slide *slide)
{
	return motion_for(lineup) == SCANOUT_MOTION_FINISHED &&
	       slide->motion != SCANOUT_MOTION_FINISHED && slide_next_change(slide) != NEVER;
}

static bool wants_update(struct lineup *lineup, const struct scanout_slide *slide)
{
	if (!slide->scene)
		return !slide->has_failed && (!slide->is_closed || slide->stage == SLIDE_WANTED);
	if (slide->stage != SLIDE_UP)
		return slide->stage == SLIDE_WANTED && lineup_is_behind(lineup, slide);
	if (slide->trial == TRIAL_UNDER_WAY || must_finish(lineup, slide))
		return true;
	if (lineup_is_behind(lineup, slide))
		return slide->is_unfit || !slide_has_damage(slide) ||
		       lineup_has_reached(lineup, slide->updated_at + GATHERING_TIME);
	/* An animation moves on only once its last step was seen, so one that is hidden rests. */
	return scanout_display_is_on(lineup->display) && !slide_has_damage(slide) &&
	       lineup_has_reached(lineup, slide_next_change(slide));
}

static bool start(struct lineup *lineup, struct scanout_slide *slide, struct scanout_error *error)
{
	uint64_t revision = slide->scene ? scanout_scene_revision(slide->scene) : 0;

	/* Until the task has run, the views may not be what they are noted to be. */
	slide->is_unfit = true;
	for_each_screen(screen, &lineup->screens) {
		screen->is_owed_end |= slide->stage == SLIDE_UP && must_finish(lineup, slide);
		if (lineup_pairs(lineup, slide, screen) && !slide_add_view(slide, screen))
			return fail_memory(error);
	}
	slide->motion = motion_for(lineup);
	slide->threads = lineup->threads;
	slide->time = slide->stage == SLIDE_UP ? (lineup->now - slide->put_up_at) / MILLISECOND : 0;
	if (!workers_start(lineup->workers, &slide->task, error))
		return false;
	slide->revision = revision;
	slide->sync = lineup->sync;
	return true;
}

void updates_start(struct lineup *lineup)
{
	struct scanout_error error;

	for_each_slide(slide, lineup) {
		if (slide->task.is_busy || !lineup_has_reached(lineup, slide->retry_at))
			continue;
		slide->rechecks_files = wants_recheck(lineup, slide);
		if ((!slide->rechecks_files && !wants_update(lineup, slide)) ||
		    start(lineup, slide, &error))
			continue;
		faults_add(&slide->faults, SCANOUT_PLAYER_WARNING, &error, 0);
		slide->retry_at = lineup->now + RETRY_DELAY;
		lineup_has_reached(lineup, slide->retry_at);
	}
}

void updates_finish(struct lineup *lineup, struct scanout_slide *slide)
{
	bool is_first = !slide->scene, failed = slide->failure.code;

	slide->scene = slide->made_scene;
	slide->updated_at = lineup->now;
	slide->is_unfit = false;
	if (slide->rechecks_files)
		slide->rechecked_at = lineup->now;
	if (is_first && slide->scene)
		slide->revision = scanout_scene_revision(slide->scene);
	if (failed && (!slide->put_up_at || slide->stage == SLIDE_WANTED)) {
		slide->has_failed = true;
		slide->stage = SLIDE_ASIDE;
		slide->news = 1U << SCANOUT_PLAYER_FAILED;
		return;
	}
	slide->news |= (unsigned)is_first << SCANOUT_PLAYER_LOADED;
	if (slide->trial == TRIAL_UNDER_WAY)
		slide->trial = failed && !slide->was_failing ? TRIAL_FAILED : TRIAL_PASSED;
	if (slide->trial == TRIAL_FAILED)
		return;
	slide->was_failing = failed;
	if (slide->failure.code == SCANOUT_ERROR_MEMORY)
		slide->retry_at = lineup->now + RETRY_DELAY;
	if (failed)
		faults_add(&slide->faults,
			   slide->rechecks_files ? SCANOUT_PLAYER_WARNING : SCANOUT_PLAYER_TROUBLE,
			   &slide->failure, slide->revision);
}
