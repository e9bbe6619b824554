// SPDX-License-Identifier: MIT
/* Keeps a view's items in step with its scene, and notes where that changes the picture. */
#include "scene/view.h"

#include "base/array.h"
#include "raster/canvas.h"
#include "scene/args.h"
#include "scene/damage.h"
#include "scene/hash.h"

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
	const char *value = variables_get(&view->scene->variables, name, false);

	return value ? value : builtins_get(&view->builtins, name);
}

static uint64_t hash_words(const struct words *words)
{
	uint64_t hash = hash_bytes(HASH_START, words->text, words->text_size);

	for (size_t i = 0; i < words->count; i++)
		hash = hash_bytes(hash, &words->list[i].named, sizeof(bool));
	return hash;
}

/*
 * A statement that is sent again is laid out again, since a file that it names may have changed.
 * It is repainted only if it then looks different.
 */
static bool update_item(struct scanout_view *view, struct item *item,
			const struct statement *statement, struct scanout_error *error)
{
	struct args args = { .screen = view->screen, .assets = &view->assets, .error = error };
	bool known = item->line == statement->line;
	struct item fresh;
	uint64_t hash;

	if (known && !statement->live)
		return true;
	if (!words_fill(&view->words, statement->template, read_variable, view, error))
		return false;
	hash = hash_words(&view->words);
	if (known && hash == item->words_hash)
		return true;
	if (!args_sort(&args, statement->kind, &view->words) || !item_lay_out(&fresh, &args))
		return false;

	fresh.line = statement->line;
	fresh.words_hash = hash;
	if (hash != item->words_hash || fresh.look != item->look) {
		damage_add(&view->damage, item->bounds);
		damage_add(&view->damage, fresh.bounds);
	}
	item_finish(item);
	*item = fresh;
	return true;
}

static void tick_item(struct scanout_view *view, struct item *item)
{
	uint64_t look = item->look;

	if (item->due == SCANOUT_NEVER || rect_is_empty(item->bounds))
		return;
	if (item->due <= view->assets.time)
		item->kind->tick(item, &view->assets);
	if (item->look != look)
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
	if (!rect_equal(size, view->screen)) {
		drop_items_from(view, 0);
		view->screen = size;
		view->damage = view->last_damage = (struct scanout_damage){ 1, { size } };
	} else if (!screen_changed && view->revision == scene->revision &&
		   screen->time < view->due) {
		return true;
	}
	if (!match_count(view, error))
		return false;
	view->revision = scene->revision;
	view->assets.time = screen->time;
	view->due = SCANOUT_NEVER;

	for (size_t i = 0; i < view->count; i++) {
		const struct statement *statement = scene->statements.list[i];

		if (!update_item(view, &view->items[i], statement, done ? error : NULL) && done)
			done = scene_fail_at(scene, statement->line, error);
		tick_item(view, &view->items[i]);
	}
	if (view->builtins.expiry >= 0)
		view->due = MIN(view->due, screen->time + view->builtins.expiry);
	assets_trim(&view->assets, ASSETS_KEPT_IDLE);
	return done;
}

int64_t scanout_view_due(const struct scanout_view *view)
{
	return view->due;
}
