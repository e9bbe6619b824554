// SPDX-License-Identifier: MIT
/* A slide's views, its pending events and its clock. */
#include "player/slide.h"

#include <stdio.h>
#include <strings.h>

#include "base/clock.h"
#include "base/error.h"
#include "scene/parse.h"

struct scanout_slide *slide_create(struct live_scene *live, const char *connector,
				   struct scanout_error *error)
{
	struct scanout_slide *slide = allocate(sizeof(*slide), error);

	if (!slide)
		return NULL;
	slide->live = live;
	live->slide_count++;
	snprintf(slide->connector, sizeof(slide->connector), "%s", connector ? connector : "");
	return slide;
}

void slide_destroy(struct scanout_slide *slide)
{
	while (slide->views)
		slide_drop_view(&slide->views);
	variables_finish(&slide->variation.variables);
	attachment_release(slide->variation.attachment);
	errors_clear(&slide->flaws);
	if (!--slide->live->slide_count)
		live_scene_destroy(slide->live);
	free(slide);
}

bool slide_is_for(const struct scanout_slide *slide, const struct screen *screen)
{
	return !*slide->connector || !strcasecmp(slide->connector, screen->info.connector);
}

void slide_announce(struct scanout_slide *slide, enum scanout_player_event_type type)
{
	slide->pending |= 1U << type & ~slide->history;
	slide->history |= 1U << type;
}

void slide_fail(struct scanout_slide *slide, const struct scanout_error *error)
{
	if (slide->state == SLIDE_FAILED)
		return;
	slide->state = SLIDE_FAILED;
	slide->failure = *error;
	slide->pending = 0;
	slide_announce(slide, SCANOUT_PLAYER_FAILED);
}

static struct slide_view *find_view(const struct scanout_slide *slide, const struct screen *screen)
{
	struct slide_view *each = slide->views;

	while (each && each->screen_id != screen->id)
		each = each->next;
	return each;
}

struct scanout_view *slide_view(const struct scanout_slide *slide, const struct screen *screen)
{
	const struct slide_view *each = find_view(slide, screen);

	return each ? each->view : NULL;
}

struct scanout_view *slide_ready_view(const struct scanout_slide *slide,
				      const struct screen *screen)
{
	const struct slide_view *each = find_view(slide, screen);

	return each && each->screen_revision == screen->revision && !each->view->awaited_count
		       ? each->view
		       : NULL;
}

bool slide_is_behind(const struct scanout_slide *slide, const struct screen *screen)
{
	const struct slide_view *each = find_view(slide, screen);

	return !each || each->screen_revision != screen->revision || view_is_behind(each->view);
}

int64_t slide_time_at(const struct scanout_slide *slide, int64_t moment)
{
	return slide->live->epoch ? (moment - slide->live->epoch) / MILLISECOND : 0;
}

int64_t slide_moment_of(const struct scanout_slide *slide, int64_t time)
{
	return time == SCANOUT_NEVER ? NEVER : slide->live->epoch + time * MILLISECOND;
}

/* A variation does not fail for statements that it shares. Their errors recur once it is up. */
static void handle_fault(void *context, const struct scanout_error *error, enum fault fault)
{
	struct scanout_slide *slide = context;
	struct live_scene *live = slide->live;

	if (!error->code)
		errors_add(&slide->flaws, error);
	else if (slide->state == SLIDE_UP)
		live_scene_report(live, fault == FAULT_FLAW ? &live->warnings : &live->troubles,
				  error);
	else if (slide->state != SLIDE_LEAVING &&
		 (slide->is_variation ? fault == FAULT_OWN : fault != FAULT_FLAW))
		slide_fail(slide, error);
}

bool slide_add_view(struct scanout_slide *slide, const struct screen *screen,
		    struct scanout_view *original)
{
	struct slide_view *each = find_view(slide, screen);
	struct scanout_view *view;

	if (each)
		return true;
	if (slide->is_variation && !slide->views &&
	    !parse_sets_again(slide->live->scene, &slide->variation.variables, NULL))
		return false;
	each = allocate(sizeof(*each), NULL);
	view = each ? view_create(slide->live->assets, original, NULL) : NULL;
	if (!view) {
		free(each);
		return false;
	}
	view->variation = slide->is_variation ? &slide->variation : NULL;
	view->starts_at_zero = !view->is_copy;
	view->on_fault = handle_fault;
	view->fault_context = slide;
	*each = (struct slide_view){ slide->views, screen->id, .view = view };
	slide->views = each;
	return true;
}

bool slide_update(struct scanout_slide *slide, const struct screen *screen, int64_t now,
		  enum scanout_motion motion)
{
	struct slide_view *each = find_view(slide, screen);
	struct scanout_view *view = each->view;
	struct scanout_screen info = screen->info;
	struct scanout_error error;

	view->is_ahead = slide->state != SLIDE_UP && slide->state != SLIDE_LEAVING;
	/* Time stands still for one that is ahead, or what moves would never be ready. */
	info.time = view->is_ahead && !view->is_new ? view->time : slide_time_at(slide, now);
	info.motion = motion;
	if (!parse_follow_sets(slide->live->scene, &error))
		live_scene_report(slide->live, &slide->live->troubles, &error);
	if (!scanout_view_update(view, &info, NULL))
		return false;
	each->screen_revision = screen->revision;
	return true;
}

void slide_drop_view(struct slide_view **link)
{
	struct slide_view *gone = *link;

	*link = gone->next;
	scanout_view_destroy(gone->view);
	free(gone);
}
