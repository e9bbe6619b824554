// SPDX-License-Identifier: MIT
/* Flattens the tree of nodes into entries, and records which of them load. */
#include "cli/sources/playlist.h"

#include <search.h>
#include <sys/stat.h>
#include <time.h>

#include "base/array.h"
#include "base/endings.h"
#include "base/path.h"
#include "cli/common/report.h"
#include "cli/common/save.h"
#include "cli/sources/children.h"

/*
 * Each path that hangs holds a thread. After this many files of one folder, or this many folders in
 * one, the rest of that folder is taken to hang too.
 */
#define MAX_STALLED_FILES   4
#define MAX_STALLED_FOLDERS 32
/* Walking a huge tree takes at most 1/WORK_SHARE of the time. */
#define WORK_SHARE 5
/* A file that ends in zeros and never stops changing is shown after this long all the same. */
#define LONGEST_WARINESS (60 * SECOND)

struct walk {
	struct playlist *playlist;
	void *visited; /* the folders of one argument, so that links lead to each only once */
	bool is_over_limit;
};

/* Stall counts for the current run of paths that share a parent folder. */
struct neighbours {
	const char *path;
	size_t stalled_files, stalled_folders;
};

static int compare_identities(const void *a, const void *b)
{
	uint64_t first = ((const struct branch *)a)->identity,
		 second = ((const struct branch *)b)->identity;

	return (first > second) - (first < second);
}

static void keep_node(void *node)
{
	(void)node;
}

static bool is_first_visit(struct walk *walk, const struct node *node)
{
	struct branch **found;

	if (node->kind != NODE_FOLDER || !node->branch->identity)
		return true;
	found = tsearch(node->branch, &walk->visited, compare_identities);
	walk->playlist->tree.is_stale |= !found;
	return found && *found == node->branch;
}

static void add_entry(struct walk *walk, struct node *node)
{
	struct playlist *playlist = walk->playlist;
	struct node **entries;

	walk->is_over_limit |= playlist->order.count == MAX_ENTRIES;
	entries = walk->is_over_limit
			  ? NULL
			  : array_reserve(playlist->order.entries, &playlist->order.capacity,
					  playlist->order.count + 1, sizeof(struct node *), NULL);
	playlist->tree.is_stale |= !entries && !walk->is_over_limit;
	if (!entries)
		return;
	playlist->order.entries = entries;
	node->index = (uint32_t)playlist->order.count;
	entries[playlist->order.count++] = node;
}

static bool is_blocked_by(struct neighbours *neighbours, const struct node *node)
{
	size_t length = (size_t)(base_name(node->path) - node->path);

	if (neighbours->path && (base_name(neighbours->path) != neighbours->path + length ||
				 strncmp(neighbours->path, node->path, length) != 0))
		*neighbours = (struct neighbours){ 0 };
	return node->kind == NODE_FILE ? neighbours->stalled_files >= MAX_STALLED_FILES
				       : neighbours->stalled_folders >= MAX_STALLED_FOLDERS;
}

static bool visit(struct walk *walk, struct node *node, bool is_blocked, bool is_gone);

/* Returns whether so many children hang that the node itself counts as hung. */
/* NOLINTNEXTLINE(misc-no-recursion): PATH_MAX bounds the depth. */
static bool visit_children(struct walk *walk, struct node *node, bool is_gone)
{
	struct branch *branch = node->branch;
	struct neighbours neighbours = { 0 };
	size_t kept = 0;

	if (branch->has_listing && !is_gone)
		children_follow_listing(node);
	for (size_t i = 0; i < branch->count; i++) {
		struct node *child = branch->children[i];

		if ((is_gone || child->is_gone) && !child->holders) {
			node_destroy(child);
			continue;
		}
		branch->children[kept++] = child;
		if (node->kind == NODE_ROOT || node->kind == NODE_LIST) {
			tdestroy(walk->visited, keep_node);
			walk->visited = NULL;
		}
		if (!visit(walk, child,
			   node->is_blocked ||
				   (neighbours.path && is_blocked_by(&neighbours, child)),
			   is_gone))
			continue;
		neighbours.path = child->path;
		++*(child->kind == NODE_FILE ? &neighbours.stalled_files
					     : &neighbours.stalled_folders);
	}
	branch->count = kept;
	/* A folder that comes back must be listed again. */
	if (is_gone)
		branch->names_hash = 0;
	return neighbours.stalled_files >= MAX_STALLED_FILES ||
	       neighbours.stalled_folders >= MAX_STALLED_FOLDERS;
}

/* Returns whether the node hangs. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static bool visit(struct walk *walk, struct node *node, bool is_blocked, bool is_gone)
{
	struct playlist *playlist = walk->playlist;
	bool is_late = watch_is_late(node->watch), hangs = is_late || node->is_stalled;

	node->is_gone |= is_gone;
	node->is_blocked = is_blocked || is_late;
	node_follow(node);
	if (node->watch)
		watch_pause(node->watch, is_blocked);
	playlist->has_stalled |= hangs;
	if (node->is_awaited && !node->is_blocked && !node->is_gone) {
		playlist->sure_count = MIN(playlist->sure_count, playlist->order.count);
		playlist->is_complete = false;
		playlist->has_all_arguments &= node->parent != playlist->root;
	}
	if (node->branch)
		hangs |= visit_children(walk, node, node->is_gone || !is_first_visit(walk, node));
	if (node->kind == NODE_FILE)
		add_entry(walk, node);
	return hangs;
}

static void walk_tree(struct playlist *playlist)
{
	struct walk walk = { .playlist = playlist };
	int64_t began = clock_now();
	struct scanout_error error;

	playlist->tree.is_stale = playlist->has_stalled = false;
	playlist->is_complete = playlist->has_all_arguments = true;
	playlist->order.count = 0;
	playlist->sure_count = SIZE_MAX;
	visit(&walk, playlist->root, false, false);
	tdestroy(walk.visited, keep_node);
	playlist->sure_count = MIN(playlist->sure_count, playlist->order.count);
	order_follow(&playlist->order);
	playlist->tree.revision++;
	if (walk.is_over_limit) {
		error_set(&error, SCANOUT_ERROR_LIMIT,
			  "over the limit of %d files; show fewer at a time", MAX_ENTRIES);
		playlist->tree.report(playlist->tree.context, &error, false);
	}
	/* The tree is still stale only if the walk ran out of memory. */
	playlist->next_walk_at = playlist->tree.is_stale
					 ? clock_after(0.25)
					 : began + (clock_now() - began) * WORK_SHARE;
}

int64_t playlist_update(struct playlist *playlist)
{
	uint64_t lateness = watcher_lateness(playlist->tree.watcher);

	playlist->tree.is_stale |= lateness != playlist->lateness;
	playlist->lateness = lateness;
	if (playlist->tree.is_stale && clock_now() >= playlist->next_walk_at)
		walk_tree(playlist);
	return playlist->tree.is_stale ? playlist->next_walk_at : NEVER;
}

bool playlist_start(struct playlist *playlist, const struct options *options,
		    struct scanout_error *error)
{
	struct timespec now;

	/* The seed is not from getrandom(), which can block early in boot. */
	clock_gettime(CLOCK_REALTIME, &now);
	playlist->order.seed = (uint64_t)now.tv_nsec;
	playlist->order.is_shuffled = options->slideshow.shuffle;
	playlist->options = options;
	playlist->tree.is_recursive = options->slideshow.recursive;
	playlist->root = node_create_root(&playlist->tree, options->operands,
					  (size_t)options->operand_count, options->slideshow.list);
	return playlist->root || fail_memory(error);
}

void playlist_finish(struct playlist *playlist)
{
	node_destroy(playlist->root);
	order_finish(&playlist->order);
}

const char *entry_name(const struct node *entry)
{
	return entry->branch && entry->branch->contents.bytes ? input_name(entry->path)
							      : entry->path;
}

/* A truncated file is assumed to be mid-copy if it is in a folder or replaces a whole one. */
struct probe *playlist_probe(const struct playlist *playlist, const struct node *entry,
			     bool replaces, struct scanout_error *error)
{
	struct probe *probe = probe_create(
		entry_name(entry),
		entry->branch ? &entry->branch->contents : &(struct contents){ 0 }, error);

	if (!probe)
		return NULL;
	probe->output = save_path(playlist->options->target.output);
	probe->picture.may_be_cut_off = entry->is_named && !replaces;
	probe->is_wary = !entry->is_named && entry->failing_since > clock_now() - LONGEST_WARINESS;
	return probe;
}

void entry_note_success(struct node *entry)
{
	entry->verdict = VERDICT_GOOD;
	entry->failing_since = entry->version_failing_since = NEVER;
	entry->has_loaded = entry->is_counted = true;
	entry->has_been_reported = false;
}

/* In a folder, stray files, files just deleted and copies in progress are not reported. */
bool entry_note_failure(struct node *entry, const struct scanout_error *error)
{
	bool is_stray = error->code == SCANOUT_ERROR_NOT_PICTURE &&
			!is_named_as_picture(entry->path) && !is_named_as_media(entry->path);
	bool should_report = !entry->has_been_reported &&
			     (entry->is_named ||
			      (entry->version && !is_stray && error->code != SCANOUT_ERROR_BUSY));

	entry->verdict =
		scanout_error_blame(error) == SCANOUT_BLAME_MACHINE ? VERDICT_RETRY : VERDICT_BAD;
	entry->failing_since = MIN(entry->failing_since, clock_now());
	entry->version_failing_since = MIN(entry->version_failing_since, clock_now());
	entry->retry_at = retry_time(entry->version_failing_since);
	entry->has_been_reported |= should_report;
	node_follow(entry);
	return should_report;
}

/* With folders in the playlist, a missing path may be one that will return: not a failure. */
bool playlist_has_failed(const struct playlist *playlist)
{
	for (size_t i = 0; i < playlist->order.count; i++) {
		const struct node *entry = playlist->order.entries[i];

		if (entry->is_named && !entry->has_loaded && entry->failing_since != NEVER &&
		    (entry->version || !playlist->tree.has_folders))
			return true;
	}
	return false;
}

bool playlist_spares_output(const struct playlist *playlist, struct scanout_error *error)
{
	const char *output = save_path(playlist->options->target.output);
	struct stat saved, status;

	if (!output || stat(output, &saved))
		return true;
	for (size_t i = 0; i < playlist->order.count; i++) {
		const struct node *entry = playlist->order.entries[i];

		if (!entry->is_blocked && !stat(entry->path, &status) &&
		    status.st_ino == saved.st_ino &&
		    !check_is_not_output(entry->path, output, error))
			return false;
	}
	return true;
}

bool playlist_report_empty(const struct playlist *playlist, bool will_wait)
{
	return report("%s: no pictures there%s%s",
		      input_name(playlist->root->branch->children[0]->path),
		      will_wait ? " yet; waiting for one" : "",
		      playlist->tree.has_inner_folders && !playlist->tree.is_recursive
			      ? " (add --recursive to look in its folders)"
			      : "");
}
