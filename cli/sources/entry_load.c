// SPDX-License-Identifier: MIT
/* Drives an entry through its probe and its load, and times out files that hang. */
#include "cli/sources/entry_load.h"

#include "cli/common/report.h"

/* How long a file may be silent. An unattended slideshow moves on sooner than a viewer. */
#define SLIDESHOW_TIMEOUT SECOND
#define VIEWER_TIMEOUT	  (5 * SECOND)
#define MAX_TIMEOUT	  (10 * SECOND)
#define MIN_TIMEOUT	  (50 * MILLISECOND)
/* For a file that hangs after its probe. Converters have time limits of their own. */
#define LOADING_LIMIT (60 * SECOND)

void entry_load_start(struct entry_load *load, struct spot spot)
{
	node_hold(spot.entry);
	entry_load_clear(load);
	*load = (struct entry_load){ .spot = spot };
}

/* A stalled probe stays with its entry, to detect when the file responds again. */
void entry_load_clear(struct entry_load *load)
{
	struct node *entry = load->spot.entry;

	scanout_slide_close(load->slide);
	if (entry && !entry->is_stalled) {
		probe_destroy(entry->probe);
		entry->probe = NULL;
	}
	node_release(entry);
	*load = (struct entry_load){ 0 };
}

bool entry_load_is_fresh(const struct entry_load *load, const struct runner *runner)
{
	return load->slide && load->version == load->spot.entry->version &&
	       load->pattern_revision == runner->pattern_revision;
}

void entry_load_fail(struct entry_load *load, struct entry_loader *loader,
		     const struct scanout_error *error)
{
	struct node *entry = load->spot.entry;
	bool is_outdated = load->slide && load->version != entry->version;

	scanout_slide_close(load->slide);
	load->slide = NULL;
	load->is_ready = false;
	/* Blame the version that was tried, so that the newer one gets its own try. */
	if (is_outdated)
		entry->version = load->version;
	if (entry_note_failure(entry, error))
		runner_warn(loader->runner, error);
}

static void end_probe(struct task *task)
{
	struct node *entry = CONTAINER_OF(task, struct probe, task)->owner;

	entry->tree->is_stale |= entry->is_stalled;
	entry->is_stalled = false;
}

static bool start_probe(struct node *entry, struct entry_loader *loader, bool replaces,
			struct scanout_error *error)
{
	if (!(entry->probe = playlist_probe(loader->playlist, entry, replaces, error)))
		return false;
	entry->probe->owner = entry;
	entry->probe->task.finish = end_probe;
	workers_add(loader->runner->workers, &entry->probe->task);
	return true;
}

/* Files seldom hang alone, so each stall in a row halves the timeout. */
static int64_t probe_timeout(const struct entry_loader *loader)
{
	const struct slideshow *slideshow = &loader->playlist->options->slideshow;
	int64_t usual =
		slideshow->interval >= 0 && !slideshow->once ? SLIDESHOW_TIMEOUT : VIEWER_TIMEOUT;

	return MAX(MAX(usual, loader->timeout) >> MIN(loader->stall_count, 16), MIN_TIMEOUT);
}

static int64_t await_probe(struct node *entry, struct entry_loader *loader)
{
	int64_t since = probe_silent_since(entry->probe);
	int64_t deadline = since == NEVER ? entry->probe->began + LOADING_LIMIT
					  : since + probe_timeout(loader);

	if (clock_now() < deadline)
		return deadline;
	if (!loader->playlist->has_stalled && !loader->stall_count)
		report("%s: slow to read, so the show goes on until it has come", entry->path);
	loader->stall_count++;
	entry->is_stalled = entry->tree->is_stale = true;
	return clock_now();
}

/* Raises the timeout for a share that is merely slow, or all its files would time out. */
static void adapt_timeout(const struct probe *probe, struct entry_loader *loader)
{
	loader->timeout = MIN(MAX(loader->timeout / 2, 2 * (int64_t)probe->answered * MILLISECOND),
			      MAX_TIMEOUT);
	loader->stall_count = 0;
}

static bool make_slide(struct entry_load *load, struct entry_loader *loader,
		       struct scanout_error *error)
{
	struct playlist *playlist = loader->playlist;
	struct node *entry = load->spot.entry;
	struct probe *probe = entry->probe;

	adapt_timeout(probe, loader);
	load->version = stamp_version(&probe->stamp);
	node_set_version(entry, load->version);
	load->pattern_revision = loader->runner->pattern_revision;
	load->width = probe->picture.width;
	load->height = probe->picture.height;
	load->began = clock_now();
	*error = probe->error;
	if (playlist->options->slideshow.scene)
		probe->picture.position = order_position(&playlist->order, load->spot);
	if (!error->code)
		load->slide =
			picture_vary(loader->runner, playlist->options, &probe->picture, error);
	probe_destroy(probe);
	entry->probe = NULL;
	return load->slide;
}

int64_t entry_load_advance(struct entry_load *load, struct entry_loader *loader, bool replaces,
			   bool is_awaited)
{
	struct node *entry = load->spot.entry;
	struct scanout_error error;

	if (load->slide && !is_awaited && !entry_load_is_fresh(load, loader->runner))
		entry_load_start(load, load->spot);
	if (load->is_ready)
		return NEVER;
	if (load->slide) {
		if (clock_now() < load->began + LOADING_LIMIT)
			return load->began + LOADING_LIMIT;
		error_set(&error, SCANOUT_ERROR_SYSTEM,
			  "%s: not loaded within a minute, so the show goes on", entry->path);
	} else if (entry->probe || start_probe(entry, loader, replaces, &error)) {
		if (entry->probe->task.is_busy)
			return await_probe(entry, loader);
		if (make_slide(load, loader, &error))
			return load->began + LOADING_LIMIT;
	}
	entry_load_fail(load, loader, &error);
	return clock_now();
}
