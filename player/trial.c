// SPDX-License-Identifier: MIT
/* Lays out candidate values on hidden views, and keeps the first error. */
#include "player/trial.h"

#include "base/error.h"

/* Each screen has a part, which lays out only the statements that read the new values. */
struct part {
	struct part *next;
	uint64_t screen_id;
	struct variation variation;
	struct scanout_view *view;
};

struct trial {
	struct part *parts;
	struct scanout_error failure;
};

static void handle_fault(void *context, const struct scanout_error *error, enum fault fault)
{
	struct trial *trial = context;

	if (fault == FAULT_OWN && !trial->failure.code)
		trial->failure = *error;
}

/* Copies the slide's variables, since the slide may be freed meanwhile. They are not on trial. */
static bool inherit(struct variation *variation, const struct variation *from)
{
	const struct variables *own = &from->variables;

	variation->attachment = attachment_use(from->attachment);
	for (size_t i = 0; i < own->count; i++)
		if (own->list[i]->value &&
		    !variables_draft(&variation->variables, own->list[i]->name, own->list[i]->value,
				     false, NULL))
			return false;
	variables_present(&variation->variables);
	return true;
}

static bool add_part(struct trial *trial, const struct scanout_slide *slide,
		     const struct screen *screen)
{
	struct part *part = allocate(sizeof(*part), NULL);

	if (!part)
		return false;
	*part = (struct part){ trial->parts, screen->id,
			       .view = view_create(slide->live->assets, NULL, NULL) };
	trial->parts = part;
	if (!part->view)
		return false;
	part->view->variation = &part->variation;
	part->view->is_ahead = true;
	part->view->on_fault = handle_fault;
	part->view->fault_context = trial;
	return inherit(&part->variation, &slide->variation);
}

struct trial *trial_create(const struct lineup *lineup)
{
	struct trial *trial = allocate(sizeof(*trial), NULL);

	for_each_screen(screen, &lineup->screens) {
		const struct scanout_slide *slide = lineup_shown(lineup, screen);

		if (trial && slide && !add_part(trial, slide, screen)) {
			trial_destroy(trial);
			return NULL;
		}
	}
	return trial;
}

void trial_destroy(struct trial *trial)
{
	for (struct part *part; trial && (part = trial->parts); free(part)) {
		trial->parts = part->next;
		scanout_view_destroy(part->view);
		variables_finish(&part->variation.variables);
		attachment_release(part->variation.attachment);
	}
	free(trial);
}

bool trial_set(struct trial *trial, const char *name, const char *value,
	       struct scanout_error *error)
{
	for (struct part *part = trial->parts; part; part = part->next)
		if (!variables_give(&part->variation.variables, name, value, error))
			return false;
	return true;
}

/* Updates the part. Returns true while it awaits a picture, and its screen and scene remain. */
static bool update_part(struct trial *trial, struct part *part, const struct lineup *lineup)
{
	struct scanout_view *view = part->view;

	for_each_screen(screen, &lineup->screens) {
		const struct scanout_slide *slide = lineup_shown(lineup, screen);
		struct scanout_screen info = screen->info;

		if (screen->id != part->screen_id || !slide ||
		    slide->live->assets != view->assets ||
		    !(view->tried_on = slide_view(slide, screen)))
			continue;
		info.time = view->is_new ? slide_time_at(slide, lineup->now) : view->time;
		if (view->is_new)
			view_take_motion(view, view->tried_on);
		if (view_is_behind(view) && !scanout_view_update(view, &info, &trial->failure))
			return false;
		return view->awaited_count;
	}
	return false;
}

enum verdict trial_judge(struct trial *trial, const struct lineup *lineup,
			 struct scanout_error *error)
{
	bool has_open_part = false;

	for (struct part *part = trial->parts; part; part = part->next)
		has_open_part |= update_part(trial, part, lineup);
	if (!trial->failure.code)
		return has_open_part ? VERDICT_OPEN : VERDICT_PASSED;
	*error = trial->failure;
	return VERDICT_FAILED;
}
