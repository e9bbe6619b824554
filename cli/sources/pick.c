// SPDX-License-Identifier: MIT
#include "cli/sources/pick.h"

#include "cli/common/report.h"

/* Nobody may be there to wait for a show that runs by itself, so that is the less patient. */
#define SIGN_PATIENCE	  SECOND
#define VIEWER_PATIENCE	  (5 * SECOND)
#define LONGEST_PATIENCE  (10 * SECOND)
#define SHORTEST_PATIENCE (50 * MILLISECOND)
/* A converter has limits of its own, so this is for a file that hangs after it has answered. */
#define LOADING_LIMIT (60 * SECOND)

void pick_start(struct pick *pick, struct spot spot)
{
	node_hold(spot.entry);
	pick_clear(pick);
	*pick = (struct pick){ .spot = spot };
}

/* A probe that has stalled stays with its entry, to tell when the file answers again. */
void pick_clear(struct pick *pick)
{
	struct node *entry = pick->spot.entry;

	scanout_slide_close(pick->slide);
	if (entry && !entry->is_stalled) {
		probe_destroy(entry->probe);
		entry->probe = NULL;
	}
	node_release(entry);
	*pick = (struct pick){ 0 };
}

bool pick_is_fresh(const struct pick *pick, const struct runner *runner)
{
	return pick->slide && pick->version == pick->spot.entry->version &&
	       pick->pattern_revision == runner->pattern_revision;
}

void pick_fail(struct pick *pick, struct picker *picker, const struct scanout_error *error)
{
	struct node *entry = pick->spot.entry;
	bool is_outdated = pick->slide && pick->version != entry->version;

	scanout_slide_close(pick->slide);
	pick->slide = NULL;
	pick->is_ready = false;
	/* The verdict is on the version that was tried, so the next look at a newer one ends it. */
	if (is_outdated)
		entry->version = pick->version;
	if (entry_note_failure(entry, error))
		runner_warn(picker->runner, error);
}

static void end_probe(struct task *task)
{
	struct node *entry = CONTAINER_OF(task, struct probe, task)->owner;

	entry->tree->is_stale |= entry->is_stalled;
	entry->is_stalled = false;
}

static bool start_probe(struct node *entry, struct picker *picker, bool replaces,
			struct scanout_error *error)
{
	if (!(entry->probe = playlist_probe(picker->playlist, entry, replaces, error)))
		return false;
	entry->probe->owner = entry;
	entry->probe->task.finish = end_probe;
	workers_add(picker->runner->workers, &entry->probe->task);
	return true;
}

/* One file that hangs is seldom alone, so each in a row is given half as long. */
static int64_t patience_of(const struct picker *picker)
{
	const struct slideshow *slideshow = &picker->playlist->options->slideshow;
	int64_t usual =
		slideshow->interval >= 0 && !slideshow->once ? SIGN_PATIENCE : VIEWER_PATIENCE;

	return MAX(MAX(usual, picker->patience) >> MIN(picker->stall_count, 16), SHORTEST_PATIENCE);
}

static int64_t await_probe(struct node *entry, struct picker *picker)
{
	int64_t since = probe_silent_since(entry->probe);
	int64_t deadline =
		since == NEVER ? entry->probe->began + LOADING_LIMIT : since + patience_of(picker);

	if (clock_now() < deadline)
		return deadline;
	if (!picker->playlist->has_stalled && !picker->stall_count)
		report("%s: slow to read, so the show goes on until it has come", entry->path);
	picker->stall_count++;
	entry->is_stalled = entry->tree->is_stale = true;
	return clock_now();
}

/* A share that is merely slow earns more patience, or none of its files would ever be waited for.
 */
static void learn_from(const struct probe *probe, struct picker *picker)
{
	picker->patience =
		MIN(MAX(picker->patience / 2, 2 * (int64_t)probe->answered * MILLISECOND),
		    LONGEST_PATIENCE);
	picker->stall_count = 0;
}

static bool load(struct pick *pick, struct picker *picker, struct scanout_error *error)
{
	struct playlist *playlist = picker->playlist;
	struct node *entry = pick->spot.entry;
	struct probe *probe = entry->probe;

	learn_from(probe, picker);
	pick->version = stamp_version(&probe->stamp);
	node_set_version(entry, pick->version);
	pick->pattern_revision = picker->runner->pattern_revision;
	pick->width = probe->picture.width;
	pick->height = probe->picture.height;
	pick->began = clock_now();
	*error = probe->error;
	if (playlist->options->slideshow.scene)
		probe->picture.position = order_position(&playlist->order, pick->spot);
	if (!error->code)
		pick->slide =
			picture_vary(picker->runner, playlist->options, &probe->picture, error);
	probe_destroy(probe);
	entry->probe = NULL;
	return pick->slide;
}

int64_t pick_advance(struct pick *pick, struct picker *picker, bool replaces, bool is_awaited)
{
	struct node *entry = pick->spot.entry;
	struct scanout_error error;

	if (pick->slide && !is_awaited && !pick_is_fresh(pick, picker->runner))
		pick_start(pick, pick->spot);
	if (pick->is_ready)
		return NEVER;
	if (pick->slide) {
		if (clock_now() < pick->began + LOADING_LIMIT)
			return pick->began + LOADING_LIMIT;
		error_set(&error, SCANOUT_ERROR_SYSTEM,
			  "%s: not loaded within a minute, so the show goes on", entry->path);
	} else if (entry->probe || start_probe(entry, picker, replaces, &error)) {
		if (entry->probe->task.is_busy)
			return await_probe(entry, picker);
		if (load(pick, picker, &error))
			return pick->began + LOADING_LIMIT;
	}
	pick_fail(pick, picker, &error);
	return clock_now();
}
