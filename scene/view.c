// SPDX-License-Identifier: MIT
/* An update keeps a view's items in step with its scene, and notes where the picture changes. */
#include "scene/view.h"

#include <search.h>
#include <string.h>

#include "base/array.h"
#include "raster/canvas.h"
#include "scene/item.h"
#include "scene/reading.h"
#include "scene/slot.h"
#include "scene/statements/terminal.h"

#define USUAL_REFRESH 60

static bool match_locals(struct scanout_view *view, size_t count, struct scanout_error *error)
{
	struct local *locals;

	while (view->local_count > count)
		free(view->locals[--view->local_count].value);
	if (view->local_count == count)
		return true;
	locals = array_reserve(view->locals, &view->local_capacity, count, sizeof(*locals), error);
	if (!locals)
		return false;
	view->locals = locals;
	while (view->local_count < count)
		locals[view->local_count++] = (struct local){ 0 };
	return true;
}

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
	if (!match_count(view, view->count, NULL) || !match_locals(view, from->local_count, NULL))
		return;
	for (size_t i = 0; i < view->local_count; i++) {
		view->locals[i].timed = from->locals[i].timed;
		view->locals[i].name = from->locals[i].name;
	}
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
	match_locals(view, 0, NULL);
	free(view->locals);
	free(view);
}

static int compare_lines(const void *a, const void *b)
{
	uint64_t one = ((const struct statement *)a)->line,
		 other = ((const struct statement *)b)->line;

	return (one > other) - (one < other);
}

static void leave_alone(void *statement)
{
	(void)statement;
}

/* An error in a repeated statement is reported only for the first cell that has it. */
static bool was_reported(struct scanout_view *view, const struct statement *statement,
			 enum fault fault)
{
	const struct statement *const *first;

	if (!statement->is_repeated)
		return false;
	first = tsearch(statement, &view->failed_lines[fault], compare_lines);
	return first && *first != statement;
}

/* Reports a failure. Returns false if it fails the update, as it does without `on_fault`. */
static bool note_failure(struct scanout_view *view, const struct statement *statement,
			 struct scanout_error *cause, enum fault fault, struct scanout_error *error)
{
	if (was_reported(view, statement, fault))
		return true;
	scene_fail_at(view->scene, statement->line, cause);
	if (view->on_fault)
		view->on_fault(view->fault_context, cause, fault);
	else
		error_copy(error, cause);
	return view->on_fault;
}

/* A trial skips statements that were failing already, since its values are not to blame. */
static bool is_skipped(const struct scanout_view *view, size_t index)
{
	const struct scanout_view *other = view->tried_on;

	return other && view->is_new ? index < other->count && other->slots[index].is_failing
				     : other && !view->slots[index].is_awaited;
}

/* A group that has failed keeps its last place, as far as the one around it allows. */
static void enter_group(struct scanout_view *view, const struct statement *statement,
			const struct item *item)
{
	struct level *outer = &view->levels[statement->depth], *inner = outer + 1;

	*inner = (struct level){ .reads_own = view->reads_own };
	if (!item->data || item->kind != statement->kind || !outer->place.is_shown)
		return;
	inner->place = *(const struct place *)item->data;
	inner->place.clip = rect_intersect(inner->place.clip, outer->place.clip);
}

static enum fault fault_of_timed(const struct scanout_view *view)
{
	return view->is_new && view->reads_own ? FAULT_OWN : FAULT_STATEMENT;
}

/* Groups and locals are never skipped, since the statements after them need them. */
static bool update_statement(struct scanout_view *view, size_t index, enum fault *fault,
			     struct scanout_error *error)
{
	const struct statement *statement = view->scene->statements.list[index];
	struct slot *slot = &view->slots[index];
	bool is_excused = is_skipped(view, index), done = true;

	if (statement->kind->evaluate) {
		slot_clear(view, slot);
		done = view_update_local(view, statement, error);
		slot->is_failing = !done;
		*fault = fault_of_timed(view);
	} else if (statement->kind->opens_place) {
		done = slot_update(view, slot, statement, fault, error);
		enter_group(view, statement, &slot->item);
	} else if (statement->kind == &terminal_kind &&
		   ++view->terminal_count > SCANOUT_MAX_TERMINALS) {
		slot_clear(view, slot);
		*fault = FAULT_STATEMENT;
		done = fail(error, SCANOUT_ERROR_LIMIT,
			    "the scene is over the limit of %d terminals", SCANOUT_MAX_TERMINALS);
	} else if (!is_excused) {
		done = slot_update(view, slot, statement, fault, error);
		if (statement->kind == &terminal_kind && !view->terminal_size.columns)
			view->terminal_size = terminal_size(&slot->item);
	}
	return done || is_excused;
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
		    !view_update_timed(view, &view->timed[view->timed_known], statement, &cause))
			done &= note_failure(view, statement, &cause, fault_of_timed(view),
					     done ? error : NULL);
	}
	for (size_t i = 0; i < view->count; i++)
		if (!update_statement(view, i, &fault, &cause))
			done &= note_failure(view, scene->statements.list[i], &cause, fault,
					     done ? error : NULL);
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
	view->awaited_count = view->loading_count = view->terminal_count = 0;
	view->terminal_size = (struct grid_size){ 0 };
	view->words.filled_bytes = 0;
	view->levels[0].place = place_of_screen(view->screen);
	assets->edges = 0;
	for (size_t i = 0; i < view->count; i++)
		assets->edges += view->slots[i].item.edges;
}

static void end_update(struct scanout_view *view, struct errors *flaws)
{
	for (struct scanout_error flaw; errors_take(flaws, &flaw);)
		if (view->on_fault)
			view->on_fault(view->fault_context, &flaw, FAULT_FLAW);
		else
			scene_report(&view->scene->options, &flaw);
	if (view->builtins.expiry >= 0)
		view->due = MIN(view->due, view->time + view->builtins.expiry);
	for (size_t i = 0; i < ARRAY_SIZE(view->failed_lines); i++) {
		tdestroy(view->failed_lines[i], leave_alone);
		view->failed_lines[i] = NULL;
	}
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
	       (view->timed_count + view->local_count && view->due != SCANOUT_NEVER &&
		screen->time != view->time);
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
		view->grays = screen->grays;
		drop_items(view);
		view->screen = size;
		view->damage = view->last_damage = (struct scanout_damage){ 1, { size } };
	} else if (!screen_changed && !view_is_behind(view) && !has_moved(view, screen)) {
		return true;
	}
	if (!match_count(view, view->scene->shown, error) ||
	    !match_locals(view, view->scene->statements.local_count, error))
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

		if (item->tap && holds(item->reach, x, y)) {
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
