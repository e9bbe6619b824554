// SPDX-License-Identifier: MIT
/* Decides whether a slot's item is current, can be laid out now, or needs a background load. */
#include "scene/slot.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/watcher.h"
#include "raster/rect.h"
#include "scene/damage.h"
#include "scene/files.h"
#include "scene/item_load.h"
#include "scene/reading.h"
#include "scene/sequence.h"

/* How long a load may run on after its words have changed, so that rapid changes still show. */
#define STALE_LOAD_TIME (500 * MILLISECOND)

static void drop_load(struct slot *slot)
{
	item_load_release(slot->load);
	slot->load = NULL;
}

void slot_copy(struct slot *copy, struct slot *slot)
{
	*copy = (struct slot){ NO_ITEM, .is_failing = slot->is_failing };
	if (!item_share(&copy->item, &slot->item))
		return;
	copy->line = slot->line;
	copy->load = item_load_use(slot->load);
	copy->sequence = sequence_use(slot->sequence);
}

void slot_clear(struct scanout_view *view, struct slot *slot)
{
	damage_add(&view->damage, slot->item.bounds);
	item_finish(&slot->item);
	drop_load(slot);
	sequence_release(slot->sequence);
	*slot = (struct slot){ .item = NO_ITEM };
}

static void tick(struct scanout_view *view, struct item *item)
{
	if (item->due <= view->assets->time && !rect_is_empty(item->bounds))
		item->kind->tick(item, view->assets);
}

static void report_flaws(struct scanout_view *view, struct resource *resource)
{
	for (struct scanout_error flaw; errors_take(&resource->flaws, &flaw);)
		errors_add(view->assets->flaws, &flaw);
}

/* Takes ownership of `fresh`. A statement that is sent again is repainted only if it differs. */
static void install(struct scanout_view *view, struct slot *slot, struct item fresh, uint64_t line)
{
	tick(view, &fresh);
	item_add_difference(&view->damage, &slot->item, &fresh);
	if (fresh.file && fresh.file->kept_bytes) {
		sequence_keep(&slot->sequence, &fresh);
	} else if (fresh.file) {
		sequence_release(slot->sequence);
		slot->sequence = NULL;
	}
	view->assets->edges -= slot->item.edges;
	item_finish(&slot->item);
	slot->item = fresh;
	slot->line = line;
}

/*
 * An item from an earlier frame may belong to another statement. If it is of the same kind, it is
 * most likely the same statement with a new file, and stays on screen. It always loses its tap.
 */
static void disown(struct scanout_view *view, struct slot *slot, const struct statement *statement)
{
	if (slot->line == statement->line)
		return;
	slot->item.reach = (struct scanout_rect){ 0 };
	if (slot->item.kind == statement->kind)
		return;
	damage_add(&view->damage, slot->item.bounds);
	item_finish(&slot->item);
}

/* A load that only opened its file is kept, so that the file stays known until the next layout. */
static void take_loaded_item(struct scanout_view *view, struct slot *slot)
{
	struct item_load *load = slot->load;
	struct item fresh;

	if (!load || load->task.is_busy || !load->item.kind)
		return;
	if (item_share(&fresh, &load->item)) {
		install(view, slot, fresh, load->line);
		slot->is_awaited = false;
	}
	report_flaws(view, &load->resource);
	drop_load(slot);
}

static void schedule_update(struct scanout_view *view, int64_t time)
{
	if (time != NEVER)
		view->due = MIN(view->due, view->assets->time + milliseconds_until(time) + 1);
}

static bool has_failed_for_now(const struct item_load *load)
{
	return !load->task.is_busy && load->error.code && clock_now() < load->retry_at &&
	       (!load->file || stamp_equal(&load->file->stamp, &load->resource.stamp));
}

/* The slot's own load, or another's of the same file, is under way. */
static bool wait_for(struct scanout_view *view, const struct item_load *load)
{
	view->loading_count += !load->task.is_late;
	if (!load->task.is_late)
		schedule_update(view, clock_now() + STALE_LOAD_TIME);
	return true;
}

static bool fail_as_before(struct scanout_view *view, const struct item_load *load,
			   struct scanout_error *error)
{
	schedule_update(view, load->retry_at);
	return fail_with(error, &load->error);
}

/* Starts or awaits a load, since the layout in `args` would have blocked on `file`. */
static bool load_later(struct scanout_view *view, struct slot *slot, const struct args *args,
		       bool moves, struct file *file, uint64_t line)
{
	struct item_load *last = slot->load;
	bool is_same_file = last && last->file == file;
	int64_t failing_since = is_same_file ? last->failing_since : NEVER;

	if (last && last->task.is_busy &&
	    (is_same_file || clock_now() < last->began + STALE_LOAD_TIME))
		return wait_for(view, last);
	if (is_same_file && moves && has_failed_for_now(last))
		return fail_as_before(view, last, args->error);
	drop_load(slot);
	if (file && file->load) {
		view->shares_load = true;
		return wait_for(view, file->load);
	}
	if (!(slot->load = item_load_start(args, &view->words, file)))
		return false;
	slot->load->line = line;
	slot->load->failing_since = failing_since;
	return wait_for(view, slot->load);
}

struct file_lookup {
	struct scanout_view *view;
	const struct item *item;
	struct resource *resource;
	struct file *file;
	bool is_out_of_memory;
};

static const struct stamp *lookup_stamp(void *context, const char *path)
{
	struct file_lookup *lookup = context;
	struct file *file = lookup->file = file_find(lookup->view->assets, path);

	lookup->is_out_of_memory = !file;
	lookup->resource->is_replacement =
		item_is_outdated(lookup->item) && lookup->item->file->followed == file;
	return file && file->is_read ? &file->stamp : NULL;
}

/* Returns false on failure. Sets `is_current` if the slot is now up to date. */
static bool lay_out(struct scanout_view *view, struct slot *slot, const struct statement *statement,
		    bool *is_current, struct scanout_error *error)
{
	const struct variation *variation = view->variation;
	struct resource resource;
	struct file_lookup lookup = { view, &slot->item, .resource = &resource };
	struct args args = { view->screen, view->grays == 2, view->assets, &resource,
			     .error = error };
	struct item fresh;
	bool done, moves;

	/* Clearing the path too would cost more than most layouts do. */
	memset(&resource, 0, offsetof(struct resource, path));
	resource.own_attachment = variation ? variation->attachment : NULL;
	resource.refuses_partial = variation && variation->refuses_partial && view->reads_own;
	resource.lookup_stamp = view->assets->workers ? lookup_stamp : NULL;
	resource.lookup_context = &lookup;
	done = *is_current = item_make(&fresh, &args, statement->kind, &view->words);
	moves = resource.would_wait && has_moving_word(&args);
	if (done) {
		if (fresh.file)
			fresh.file->followed = file_use(lookup.file);
		/* A new statement may name a file that has only just been written. */
		if (lookup.file && slot->line != statement->line && !view->tried_on && !slot->load)
			file_recheck(lookup.file);
		install(view, slot, fresh, statement->line);
		report_flaws(view, &resource);
		drop_load(slot);
	} else if (lookup.is_out_of_memory) {
		fail_memory(error);
	} else if (resource.would_wait) {
		/* The layout has sorted the words, and the load needs them as they were. */
		done = view_read(view, statement, error) &&
		       load_later(view, slot, &args, moves, lookup.file, statement->line);
	}
	errors_clear(&resource.flaws);
	file_release(lookup.file);
	return done;
}

static bool is_unverified(const struct item *item)
{
	const struct file *file = item->file ? item->file->followed : NULL;

	return file && file->is_unverified && !watch_is_late(file->watch);
}

static bool has_old_cells(const struct scanout_view *view, const struct item *item)
{
	return item->kind == &terminal_kind &&
	       item->frame != cell_grid_revision(view->assets->cells);
}

static bool catch_up(struct scanout_view *view, struct slot *slot,
		     const struct statement *statement, bool *is_current,
		     struct scanout_error *error)
{
	const struct item_load *load = slot->load;

	*is_current = slot->line == statement->line && !item_is_outdated(&slot->item) &&
		      !has_old_cells(view, &slot->item) &&
		      (!statement->live || words_match(&view->words, slot->item.words));
	if (*is_current) {
		drop_load(slot);
		return true;
	}
	if (!statement->live && !view_read(view, statement, error))
		return false;
	if (load && words_match(&view->words, load->saved_words)) {
		if (load->task.is_busy)
			return wait_for(view, load);
		if (has_failed_for_now(load))
			return fail_as_before(view, load, error);
	}
	return lay_out(view, slot, statement, is_current, error);
}

/* A copy awaits only what its own variables change, and reads those files afresh. */
static void decide_awaiting(const struct scanout_view *view, struct slot *slot)
{
	slot->is_awaited = !view->is_copy || view->reads_own;
	if (!view->is_copy || !view->reads_own)
		return;
	drop_load(slot);
	if (slot->item.file)
		slot->line = 0;
}

bool slot_update(struct scanout_view *view, struct slot *slot, const struct statement *statement,
		 enum fault *fault, struct scanout_error *error)
{
	struct item before;
	bool done, is_current = false;

	view->read_due = SCANOUT_NEVER;
	view->reads_own = false;
	done = !statement->live || view_read(view, statement, error);
	if (view->tried_on && !view->reads_own && !statement->kind->opens_place)
		return true;
	if (view->is_new)
		decide_awaiting(view, slot);
	*fault = slot->is_awaited && view->reads_own ? FAULT_OWN : FAULT_STATEMENT;
	take_loaded_item(view, slot);
	done = done && catch_up(view, slot, statement, &is_current, error);
	if (!done && *fault != FAULT_OWN && view_read(view, statement, NULL) &&
	    words_match(&view->words, slot->item.words))
		*fault = FAULT_FLAW;
	if (!done && error->code == SCANOUT_ERROR_MEMORY)
		schedule_update(view, retry_time(clock_now()));
	if (!is_current)
		disown(view, slot, statement);
	slot->is_failing = !done;
	slot->is_awaited &= done && (!is_current || is_unverified(&slot->item));
	view->awaited_count += slot->is_awaited;
	view->loading_count += is_unverified(&slot->item);

	/* A variable that only hidden statements use schedules no update. */
	if (!slot->item.stays_hidden)
		view->due = MIN(view->due, view->read_due);
	before = slot->item;
	tick(view, &slot->item);
	if (slot->item.frame != before.frame)
		item_add_difference(&view->damage, &before, &slot->item);
	/* An item that is still due is waiting for a task, or for its view to be shown. */
	if (slot->item.due > view->assets->time && !rect_is_empty(slot->item.bounds))
		view->due = MIN(view->due, slot->item.due);
	if (view->reads_own || !view->variation)
		view->played_at = MAX(view->played_at, slot->item.played_at);
	return done;
}
