// SPDX-License-Identifier: MIT
/* An update keeps a view's items in step with its scene, and notes where the picture changes. */
#include "scene/view.h"

#include <string.h>

#include "base/array.h"
#include "raster/canvas.h"
#include "scene/damage.h"
#include "scene/item.h"

#define USUAL_REFRESH 60

struct scanout_view *scanout_view_create(const struct scanout_scene *scene,
					 struct scanout_error *error)
{
	struct scanout_view *view = calloc(1, sizeof(*view));

	if (!view) {
		fail_memory(error);
		return NULL;
	}
	view->scene = view->assets.scene = scene;
	view->due = SCANOUT_NEVER;
	return view;
}

static void drop_items_from(struct scanout_view *view, size_t first)
{
	while (view->count > first) {
		struct item *item = &view->items[--view->count];

		damage_add(&view->damage, item->bounds);
		item_finish(item);
	}
}

void scanout_view_destroy(struct scanout_view *view)
{
	if (!view)
		return;
	drop_items_from(view, 0);
	assets_trim(&view->assets, 0);
	words_finish(&view->words);
	free(view->items);
	free(view->timed);
	for (size_t i = 0; i < ARRAY_SIZE(view->bands); i++)
		scanout_canvas_destroy(view->bands[i]);
	free(view);
}

static const char *read_variable(void *context, const char *name, bool *moves)
{
	struct scanout_view *view = context;
	const char *value;

	for (size_t i = 0; i < view->timed_known; i++) {
		const struct timed *timed = &view->timed[i];

		if (!timed->kind || strcmp(view->scene->timed[i].name, name) != 0)
			continue;
		/* A test can stop a clock, as it can those that are built in. */
		if (timed->kind == &clock_kind && variables_is_given(&view->scene->variables, name))
			break;
		view->read_due = MIN(view->read_due, timed->due);
		*moves = true;
		return timed->text;
	}
	value = variables_get_for(&view->scene->variables, name,
				  MIN(view->screen.width, view->screen.height), view->grays == 2);
	return value ? value : builtins_get(&view->builtins, name);
}

static struct args start_args(struct scanout_view *view, const struct statement *statement,
			      struct scanout_error *error)
{
	view->read_due = SCANOUT_NEVER;
	return (struct args){ .screen = view->screen,
			      .mono = view->grays == 2,
			      .assets = &view->assets,
			      .error = error,
			      .line = statement->line };
}

/* One that fails keeps its last value. */
static bool update_timed(struct scanout_view *view, struct timed *timed,
			 const struct statement *statement, struct scanout_error *error)
{
	struct args args = start_args(view, statement, error);
	struct timed fresh =
		timed->kind == statement->kind ? *timed : (struct timed){ .kind = statement->kind };

	timed->due = SCANOUT_NEVER;
	if (!words_fill(&view->words, statement->template, read_variable, view, error) ||
	    !args_sort(&args, statement->kind, &view->words))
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

static bool same_file(const struct item_file *a, const struct item_file *b)
{
	return a && b ? !memcmp(&a->stamp, &b->stamp, sizeof(a->stamp)) : a == b;
}

static void check_file(struct scanout_view *view, struct item *item)
{
	if (!item->file || item->file->attached)
		return;
	view->has_files = true;
	if (view->recheck && !item->outdated)
		item->outdated = !stamp_is_current(&item->file->stamp, item->file->path);
}

/*
 * An item from an earlier frame may be another statement's. If it is of the same kind, it is most
 * likely the same one with a new file, and keeps its look. It never keeps its tap.
 */
static void disown(struct scanout_view *view, struct item *item, const struct statement *statement)
{
	free(item->tap);
	item->tap = NULL;
	if (item->kind == statement->kind)
		return;
	damage_add(&view->damage, item->bounds);
	item_finish(item);
	*item = (struct item){ .due = SCANOUT_NEVER };
}

/*
 * A statement that is sent again is laid out again, since a file that it names may have changed.
 * It is repainted only if it then looks different.
 */
static bool update_item(struct scanout_view *view, struct item *item,
			const struct statement *statement, struct scanout_error *error)
{
	struct args args = start_args(view, statement, error);
	bool known = item->line == statement->line && !item->outdated, same_words, done;
	struct saved_words *words;
	struct item fresh;

	if (known && !statement->live)
		return true;
	if (!words_fill(&view->words, statement->template, read_variable, view, error))
		return false;
	same_words = words_match(&view->words, item->words);
	if (known && same_words)
		return true;
	view->assets.is_replacing = item->outdated;
	words = words_save(&view->words, error);
	done = words && args_sort(&args, statement->kind, &view->words) &&
	       item_lay_out(&fresh, &args);
	view->has_files |= args.names_file;
	if (!done) {
		if (item->line != statement->line)
			disown(view, item, statement);
		free(words);
		return false;
	}

	fresh.line = statement->line;
	fresh.words = words;
	if (!same_words || !same_file(fresh.file, item->file) || fresh.frame != item->frame) {
		damage_add(&view->damage, item->bounds);
		damage_add(&view->damage, fresh.bounds);
	}
	item_finish(item);
	*item = fresh;
	return true;
}

static void tick_item(struct scanout_view *view, struct item *item)
{
	uint64_t frame = item->frame;

	if (item->due == SCANOUT_NEVER || rect_is_empty(item->bounds))
		return;
	if (item->due <= view->assets.time)
		item->kind->tick(item, &view->assets);
	if (item->frame != frame)
		damage_add(&view->damage, item->bounds);
	view->due = MIN(view->due, item->due);
}

static bool match_count(struct scanout_view *view, struct scanout_error *error)
{
	size_t count = view->scene->shown, timed_count = view->scene->timed_count;
	struct timed *timed = timed_count ? array_reserve(view->timed, &view->timed_capacity,
							  timed_count, sizeof(*timed), error)
					  : NULL;
	struct item *items;

	if (timed_count && !timed)
		return false;
	view->timed = timed;
	while (view->timed_count < timed_count)
		timed[view->timed_count++] = (struct timed){ 0 };
	items = array_reserve(view->items, &view->capacity, count, sizeof(*items), error);
	if (!items)
		return false;
	view->items = items;
	drop_items_from(view, count);
	while (view->count < count)
		items[view->count++] = (struct item){ .due = SCANOUT_NEVER };
	return true;
}

/* The result is whether the update has still gone well. Only its first failure goes in `error`. */
static bool note_failure(const struct scanout_view *view, const struct statement *statement,
			 struct scanout_error *cause, struct scanout_error *error)
{
	scene_fail_at(view->scene, statement->line, cause);
	if (view->tell)
		view->tell(view->tell_context, cause);
	else if (error)
		*error = *cause;
	return view->tell;
}

static bool update_all(struct scanout_view *view, struct scanout_error *error)
{
	const struct scanout_scene *scene = view->scene;
	struct scanout_error cause;
	bool done = true;

	for (view->timed_known = 0; view->timed && view->timed_known < view->timed_count;
	     view->timed_known++) {
		const struct statement *statement = scene->timed[view->timed_known].shown;

		if (statement &&
		    !update_timed(view, &view->timed[view->timed_known], statement, &cause))
			done &= note_failure(view, statement, &cause, done ? error : NULL);
	}
	for (size_t i = 0; i < view->count; i++) {
		const struct statement *statement = scene->statements.list[i];
		struct item *item = &view->items[i];

		check_file(view, item);
		if (!update_item(view, item, statement, &cause))
			done &= note_failure(view, statement, &cause, done ? error : NULL);
		/* A variable that only hidden statements use wakes nobody. */
		if (!item->stays_hidden)
			view->due = MIN(view->due, view->read_due);
		tick_item(view, item);
	}
	return done;
}

/* A step is due a little before the next frame, so that it is ready for it. */
static void set_time(struct scanout_view *view, const struct scanout_screen *screen)
{
	double refresh = screen->refresh >= 1 ? screen->refresh : USUAL_REFRESH;

	view->assets.time = screen->time;
	view->assets.start = view->starts_at_zero && !view->revision ? 0 : screen->time;
	view->assets.frame_length = (int64_t)MAX(900 / refresh, 1);
	view->assets.motion = screen->motion;
}

/* A value in motion is due once a frame, but is exact at whatever time it is asked for. */
static bool has_moved(const struct scanout_view *view, const struct scanout_screen *screen)
{
	return screen->time >= view->due || screen->motion != view->assets.motion ||
	       (view->timed_count && view->due != SCANOUT_NEVER &&
		screen->time != view->assets.time);
}

bool scanout_view_update(struct scanout_view *view, const struct scanout_screen *screen,
			 struct scanout_error *error)
{
	const struct scanout_scene *scene = view->scene;
	struct scanout_rect size = { 0, 0, screen->width, screen->height };
	bool screen_changed = builtins_refresh(&view->builtins, screen), done;

	if (!canvas_check_size(size.width, size.height, error))
		return false;
	if (screen->grays && (screen->grays < 2 || screen->grays > 256))
		return fail(error, SCANOUT_ERROR_INVALID, "a screen has from 2 to 256 grays");
	if (!rect_equal(size, view->screen) || screen->grays != view->grays) {
		view->grays = (int)screen->grays;
		drop_items_from(view, 0);
		view->screen = size;
		view->damage = view->last_damage = (struct scanout_damage){ 1, { size } };
	} else if (!screen_changed && !view->recheck && view->revision == scene->revision &&
		   !has_moved(view, screen)) {
		return true;
	}
	if (!match_count(view, error))
		return false;
	set_time(view, screen);
	view->revision = scene->revision;
	view->due = SCANOUT_NEVER;
	view->has_files = false;
	view->words.filled_bytes = 0;
	done = update_all(view, error);
	view->recheck = false;
	if (view->builtins.expiry >= 0)
		view->due = MIN(view->due, screen->time + view->builtins.expiry);
	assets_trim(&view->assets, ASSETS_KEPT_IDLE);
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

const char *scanout_view_tap(const struct scanout_view *view, double x, double y)
{
	for (size_t i = view->count; i--;) {
		const struct item *item = &view->items[i];

		if (item->tap && holds(rect_intersect(item->box, view->screen), x, y))
			return item->tap;
	}
	return NULL;
}

void view_recheck(struct scanout_view *view)
{
	view->recheck = true;
}

bool view_has_files(const struct scanout_view *view)
{
	return view->has_files;
}

bool view_has_damage(const struct scanout_view *view)
{
	return view->damage.count;
}
