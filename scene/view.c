// SPDX-License-Identifier: MIT
/* An update keeps a view's items in step with its scene, and notes where the picture changes. */
#include "scene/view.h"

#include <string.h>

#include "base/array.h"
#include "raster/canvas.h"
#include "scene/damage.h"
#include "scene/item.h"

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
	scanout_canvas_destroy(view->bands);
	free(view);
}

static const char *read_variable(void *context, const char *name)
{
	struct scanout_view *view = context;
	const char *value =
		variables_get_for(&view->scene->variables, name,
				  MIN(view->screen.width, view->screen.height), view->grays == 2);

	return value ? value : builtins_get(&view->builtins, name);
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
 * A statement that is sent again is laid out again, since a file that it names may have changed.
 * It is repainted only if it then looks different.
 */
static bool update_item(struct scanout_view *view, struct item *item,
			const struct statement *statement, struct scanout_error *error)
{
	struct args args = { .screen = view->screen,
			     .mono = view->grays == 2,
			     .assets = &view->assets,
			     .error = error };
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
	size_t count = view->scene->shown;
	struct item *items =
		array_reserve(view->items, &view->capacity, count, sizeof(*items), error);

	if (!items)
		return false;
	view->items = items;
	drop_items_from(view, count);
	while (view->count < count)
		items[view->count++] = (struct item){ .due = SCANOUT_NEVER };
	return true;
}

bool scanout_view_update(struct scanout_view *view, const struct scanout_screen *screen,
			 struct scanout_error *error)
{
	const struct scanout_scene *scene = view->scene;
	struct scanout_rect size = { 0, 0, screen->width, screen->height };
	bool screen_changed = builtins_refresh(&view->builtins, screen), done = true;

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
		   screen->time < view->due) {
		return true;
	}
	if (!match_count(view, error))
		return false;
	view->revision = scene->revision;
	view->assets.time = screen->time;
	view->due = SCANOUT_NEVER;
	view->has_files = false;
	view->words.filled_bytes = 0;

	for (size_t i = 0; i < view->count; i++) {
		const struct statement *statement = scene->statements.list[i];

		check_file(view, &view->items[i]);
		if (!update_item(view, &view->items[i], statement, done ? error : NULL) && done)
			done = scene_fail_at(scene, statement->line, error);
		tick_item(view, &view->items[i]);
	}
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
