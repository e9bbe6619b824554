// SPDX-License-Identifier: MIT
/* An update keeps a view's items in step with its scene, and notes where the picture changes. */
#include "scene/view.h"

#include <string.h>

#include "base/array.h"
#include "raster/canvas.h"
#include "scene/item.h"
#include "scene/slot.h"

#define USUAL_REFRESH 60

static bool match_count(struct scanout_view *view, size_t count, struct scanout_error *error)
{
	size_t timed_count = view->scene->timed_count;
	struct timed *timed = timed_count ? array_reserve(view->timed, &view->timed_capacity,
							  timed_count, sizeof(*timed), error)
					  : NULL;
	struct slot *slots;

	if (timed_count && !timed)
		return false;
	view->timed = timed;
	while (view->timed_count < timed_count)
		timed[view->timed_count++] = (struct timed){ 0 };
	slots = array_reserve(view->slots, &view->capacity, count, sizeof(*slots), error);
	if (!slots)
		return false;
	view->slots = slots;
	while (view->count > count)
		slot_clear(view, &slots[--view->count]);
	while (view->count < count)
		slots[view->count++] = (struct slot){ .item = NO_ITEM };
	return true;
}

static void drop_items(struct scanout_view *view)
{
	while (view->count)
		slot_clear(view, &view->slots[--view->count]);
	view->is_new = true;
	view->is_copy = false;
}

void view_take_motion(struct scanout_view *view, const struct scanout_view *from)
{
	if (!match_count(view, view->count, NULL))
		return;
	for (size_t i = 0; i < MIN(view->timed_count, from->timed_count); i++)
		view->timed[i] = from->timed[i];
	view->due = 0;
}

struct scanout_view *view_create(struct assets *assets, struct scanout_view *original,
				 struct scanout_error *error)
{
	struct scanout_view *view = allocate(sizeof(*view), error);

	if (!view)
		return NULL;
	*view = (struct scanout_view){ assets->scene, assets_use(assets), .due = SCANOUT_NEVER,
				       .is_new = true };
	if (!original || original->awaited_count || !match_count(view, original->count, NULL))
		return view;
	for (size_t i = 0; i < view->count; i++)
		slot_copy(&view->slots[i], &original->slots[i]);
	view_take_motion(view, original);
	view->screen = original->screen;
	view->grays = original->grays;
	view->is_copy = true;
	return view;
}

struct scanout_view *scanout_view_create(const struct scanout_scene *scene,
					 struct scanout_error *error)
{
	struct assets *assets = assets_create(scene, error);
	struct scanout_view *view = assets ? view_create(assets, NULL, error) : NULL;

	assets_release(assets);
	return view;
}

void scanout_view_destroy(struct scanout_view *view)
{
	if (!view)
		return;
	drop_items(view);
	assets_trim(view->assets, ASSETS_KEPT_IDLE);
	assets_release(view->assets);
	words_finish(&view->words);
	free(view->slots);
	free(view->timed);
	free(view);
}

/* One that fails keeps its last value. */
static bool update_timed(struct scanout_view *view, struct timed *timed,
			 const struct statement *statement, struct scanout_error *error)
{
	struct args args = { view->screen, view->grays == 2, view->assets, .error = error };
	struct timed fresh =
		timed->kind == statement->kind ? *timed : (struct timed){ .kind = statement->kind };

	timed->due = SCANOUT_NEVER;
	if (!slot_read(view, statement, error) || !args_sort(&args, statement->kind, &view->words))
		return false;
	if (args_is_shown(&args))
		statement->kind->evaluate(&args, &fresh);
	else
		fresh = (struct timed){ 0 };
	fresh.due = MIN(fresh.due, view->read_due);
	if (!args.failed)
		*timed = fresh;
	return !args.failed;
}

/* The result is whether the update has still gone well. Only its first failure goes in `error`. */
static bool note_failure(const struct scanout_view *view, const struct statement *statement,
			 struct scanout_error *cause, enum fault fault, struct scanout_error *error)
{
	scene_fail_at(view->scene, statement->line, cause);
	if (view->hear)
		view->hear(view->hear_context, cause, fault);
	else
		error_copy(error, cause);
	return view->hear;
}

/* A value is not to blame for a statement that was failing already. */
static bool is_passed_over(const struct scanout_view *view, size_t index)
{
	const struct scanout_view *other = view->tried_on;

	return other && view->is_new ? index < other->count && other->slots[index].is_failing
				     : other && !view->slots[index].is_awaited;
}

static bool update_all(struct scanout_view *view, struct scanout_error *error)
{
	const struct scanout_scene *scene = view->scene;
	struct scanout_error cause;
	enum fault fault;
	bool done = true;

	for (view->timed_known = 0; view->timed && view->timed_known < view->timed_count;
	     view->timed_known++) {
		const struct statement *statement = scene->timed[view->timed_known].shown;

		if (statement &&
		    !update_timed(view, &view->timed[view->timed_known], statement, &cause))
			done &= note_failure(view, statement, &cause,
					     view->is_new && view->reads_own ? FAULT_OWN
									     : FAULT_STATEMENT,
					     done ? error : NULL);
	}
	for (size_t i = 0; i < view->count; i++) {
		const struct statement *statement = scene->statements.list[i];

		if (!is_passed_over(view, i) &&
		    !slot_update(view, &view->slots[i], statement, &fault, &cause))
			done &= note_failure(view, statement, &cause, fault, done ? error : NULL);
	}
	return done;
}

/* A step is due a little before the next frame, so that it is ready for it. */
static void begin_update(struct scanout_view *view, const struct scanout_screen *screen)
{
	double refresh = screen->refresh >= 1 ? screen->refresh : USUAL_REFRESH;
	struct assets *assets = view->assets;

	view->time = assets->time = screen->time;
	view->motion = assets->motion = screen->motion;
	view->was_ahead = assets->is_ahead = view->is_ahead;
	assets->start = view->starts_at_zero && !view->revision ? 0 : screen->time;
	assets->frame_length = (int64_t)MAX(900 / refresh, 1);
	view->due = SCANOUT_NEVER;
	view->played_at = 0;
	view->shares_load = false;
	view->awaited_count = view->loading_count = 0;
	view->words.filled_bytes = 0;
	assets->edges = 0;
	for (size_t i = 0; i < view->count; i++)
		assets->edges += view->slots[i].item.edges;
}

static void end_update(struct scanout_view *view, struct errors *flaws)
{
	for (struct scanout_error flaw; errors_take(flaws, &flaw);)
		if (view->hear)
			view->hear(view->hear_context, &flaw, FAULT_FLAW);
		else
			scene_report(&view->scene->options, &flaw);
	if (view->builtins.expiry >= 0)
		view->due = MIN(view->due, view->time + view->builtins.expiry);
	view->is_new = false;
	view->assets->flaws = NULL;
	assets_trim(view->assets, view->shares_load ? ASSETS_KEPT_BUSY : ASSETS_KEPT_IDLE);
}

static uint64_t revision_of(const struct variation *variation)
{
	return variation ? variation->revision : 0;
}

bool view_is_behind(const struct scanout_view *view)
{
	return view->is_new || view->revision != view->scene->revision ||
	       view->assets_revision != view->assets->revision ||
	       view->variation_revision != revision_of(view->variation) ||
	       view->is_ahead != view->was_ahead;
}

/* A value in motion is due once a frame, but is exact at whatever time it is asked for. */
static bool has_moved(const struct scanout_view *view, const struct scanout_screen *screen)
{
	return screen->time >= view->due || screen->motion != view->motion ||
	       (view->timed_count && view->due != SCANOUT_NEVER && screen->time != view->time);
}

bool scanout_view_update(struct scanout_view *view, const struct scanout_screen *screen,
			 struct scanout_error *error)
{
	struct scanout_rect size = { 0, 0, screen->width, screen->height };
	bool screen_changed = builtins_refresh(&view->builtins, screen), done;
	struct errors flaws = { 0 };

	if (!canvas_check_size(size.width, size.height, error))
		return false;
	if (screen->grays && (screen->grays < 2 || screen->grays > 256))
		return fail(error, SCANOUT_ERROR_INVALID, "a screen has from 2 to 256 grays");
	if (!rect_equal(size, view->screen) || screen->grays != view->grays) {
		view->grays = (int)screen->grays;
		drop_items(view);
		view->screen = size;
		view->damage = view->last_damage = (struct scanout_damage){ 1, { size } };
	} else if (!screen_changed && !view_is_behind(view) && !has_moved(view, screen)) {
		return true;
	}
	if (!match_count(view, view->scene->shown, error))
		return false;
	begin_update(view, screen);
	view->revision = view->scene->revision;
	view->assets_revision = view->assets->revision;
	view->variation_revision = revision_of(view->variation);
	view->assets->flaws = &flaws;
	done = update_all(view, error);
	end_update(view, &flaws);
	return done;
}

int64_t scanout_view_due(const struct scanout_view *view)
{
	return view->due;
}

static bool holds(struct scanout_rect box, double x, double y)
{
	return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

const char *view_tap(const struct scanout_view *view, double x, double y, struct scanout_rect *box)
{
	for (size_t i = view->count; i--;) {
		const struct item *item = &view->slots[i].item;

		if (item->tap && holds(rect_intersect(item->box, view->screen), x, y)) {
			*box = item->box;
			return item->tap;
		}
	}
	return NULL;
}

const char *scanout_view_tap(const struct scanout_view *view, double x, double y)
{
	return view_tap(view, x, y, &(struct scanout_rect){ 0 });
}
