// SPDX-License-Identifier: MIT
/* Creates and destroys nodes, and updates each from the watcher's results for its path. */
#include "cli/sources/node.h"

#include <sys/stat.h>

#include "base/endings.h"
#include "base/hash.h"
#include "base/path.h"
#include "cli/common/report.h"
#include "cli/sources/reading.h"

uint64_t stamp_version(const struct stamp *stamp)
{
	int64_t parts[] = { stamp->device,  stamp->inode,	stamp->size,
			    stamp->seconds, stamp->nanoseconds, stamp->uncertainty };
	uint64_t hash = 0;

	for (size_t i = 0; stamp->inode && i < ARRAY_SIZE(parts); i++)
		hash = hash_mix(hash, (uint64_t)parts[i]);
	return hash;
}

static bool is_argument(const struct node *node)
{
	return node->parent && node->parent->kind == NODE_ROOT;
}

static bool has_branch(struct node *node)
{
	return node->branch || (node->branch = allocate(sizeof(*node->branch), NULL));
}

static void report_problem(const struct node *node, const struct scanout_error *error)
{
	node->tree->report(node->tree->context, error, node->is_awaited && is_argument(node));
}

static void report_missing(const struct node *node, int failure)
{
	struct scanout_error error;

	error_set_errno(&error, failure, "%.400s: cannot open it", node->path);
	report_problem(node, &error);
}

static void set_kind(struct node *node, enum node_kind kind)
{
	if (node->kind == kind)
		return;
	node->kind = kind;
	node->tree->is_stale = true;
	if (node->branch) {
		listing_finish(&node->branch->listing);
		node->branch->has_listing = true;
		node->branch->names_hash = 0;
	}
}

static void end_reading(void *owner, struct reading *reading)
{
	struct node *node = owner;
	struct branch *branch = node->branch;

	if (reading->error.code) {
		report_problem(node, &reading->error);
		node->version = 0;
	} else if (node->kind == NODE_LIST) {
		listing_finish(&branch->listing);
		branch->listing = reading->listing;
		branch->has_listing = true;
		branch->has_unresolved = reading->listing.has_unresolved;
		reading->listing = (struct listing){ 0 };
	} else {
		branch->contents = reading->contents;
		reading->contents.bytes = NULL;
		node->kind = NODE_FILE;
	}
	if (reading->warning.code)
		node->tree->report(node->tree->context, &reading->warning, false);
	node->is_awaited = false;
	node->tree->is_stale = true;
	reading_destroy(reading);
	branch->reading = NULL;
}

static void start_reading(struct node *node, bool is_only_once)
{
	if (!has_branch(node) || node->branch->reading)
		return;
	node->branch->reading = reading_start(node->tree->workers, node->path,
					      node->kind == NODE_LIST, end_reading, node);
	node->branch->is_read_once = is_only_once && node->branch->reading;
	if (!node->branch->reading)
		node->version = 0;
}

/* A list that has gone, or has turned into something else, keeps its last lines. */
static void update_list(struct node *node, const struct scan_result *scan)
{
	uint64_t version = stamp_version(&scan->stamp);

	if (!scan->type) {
		report_missing(node, scan->failure);
	} else if (node->is_awaited ||
		   (scan->type == S_IFREG && !node->branch->reading &&
		    (version != node->version || node->branch->has_unresolved))) {
		node->version = version;
		start_reading(node, scan->type != S_IFREG);
	}
}

static void update_folder(struct node *node, const struct scan_result *scan)
{
	struct branch *branch = node->branch;
	uint64_t identity = hash_mix((uint64_t)scan->stamp.device, (uint64_t)scan->stamp.inode);
	uint64_t hash = scan->failure ? 1 : hash_mix(scan->names_hash, identity);
	struct scanout_error error;

	if (hash == branch->names_hash)
		return;
	if (scan->failure && (node->is_named || scan->type))
		report_missing(node, scan->failure);
	listing_finish(&branch->listing);
	branch->has_listing =
		scan->failure || listing_of_folder(&branch->listing, node->path, scan, &error);
	if (!branch->has_listing)
		report_problem(node, &error);
	branch->names_hash = branch->has_listing ? hash : 0;
	branch->identity = scan->failure ? 0 : identity;
	node->tree->is_stale = true;
}

void node_set_version(struct node *node, uint64_t version)
{
	if (version == node->version)
		return;
	node->version = version;
	node->version_failing_since = NEVER;
	node->has_been_warned_of = false;
}

static void update_file(struct node *node, const struct scan_result *scan)
{
	uint64_t version = stamp_version(&scan->stamp);

	if (version == node->version &&
	    (node->verdict != VERDICT_RETRY || clock_now() < node->retry_at))
		return;
	node_set_version(node, version);
	node->verdict = VERDICT_UNTRIED;
	node->tree->revision++;
}

/* A missing path keeps its kind. A named one becomes a file, so that loading reports it. */
static enum node_kind kind_of(const struct node *node, const struct scan_result *scan)
{
	if (scan->type == S_IFDIR)
		return node->is_named || node->tree->is_recursive ? NODE_FOLDER : NODE_UNKNOWN;
	if (!scan->type && node->kind != NODE_UNKNOWN)
		return node->kind;
	return scan->type == S_IFREG || node->is_named ? NODE_FILE : NODE_UNKNOWN;
}

static void on_scan(void *owner, const struct scan_result *scan)
{
	struct node *node = owner;
	bool is_first_of_argument = node->is_awaited && is_argument(node);

	if (node->kind == NODE_LIST) {
		update_list(node, scan);
	} else if (is_first_of_argument && scan->type == S_IFIFO) {
		start_reading(node, true);
	} else if (scan->type != S_IFDIR || has_branch(node)) {
		if (is_first_of_argument && !scan->type)
			report_missing(node, scan->failure);
		set_kind(node, kind_of(node, scan));
		node->tree->has_folders |= node->kind == NODE_FOLDER;
		node->tree->has_inner_folders |= scan->type == S_IFDIR && !node->is_named;
		if (node->kind == NODE_FOLDER)
			update_folder(node, scan);
		else
			update_file(node, scan);
		node->tree->is_stale |= node->is_awaited;
		node->is_awaited = false;
	}
	node_follow(node);
}

/* A file is watched only while it is held or failing. Others are checked when they are loaded. */
void node_follow(struct node *node)
{
	bool is_file = node->kind == NODE_FILE;
	bool needs_watch = node->kind != NODE_ROOT && !node->is_gone &&
			   !(node->branch && node->branch->is_read_once) &&
			   (!is_file || node->holders || node->failing_since != NEVER);
	unsigned flags = node->kind == NODE_LIST ? WATCH_PROMPTLY : WATCH_NAMES;

	if (needs_watch && !node->watch) {
		node->watch = watch_start(
			node->tree->watcher, node->path,
			flags | (is_file && node->is_named && node->holders ? WATCH_PROMPTLY : 0U),
			on_scan, node);
		node->tree->is_stale |= !node->watch;
	} else if (!needs_watch) {
		watch_stop(node->watch);
		node->watch = NULL;
	}
}

/* A path with a picture's extension is assumed to be a file, to save a stat per line or link. */
struct node *node_create(struct tree *tree, struct node *parent, char letter, const char *path)
{
	struct node *node = allocate(sizeof(*node) + strlen(path) + 1, NULL);

	if (!node)
		return NULL;
	*node = (struct node){ tree, parent, .failing_since = NEVER, .version_failing_since = NEVER,
			       .is_named = letter == NAME_OF_LINE };
	memcpy(node->path, path, strlen(path) + 1);
	if (letter == NAME_OF_FILE ||
	    (letter != NAME_OF_FOLDER && !is_argument(node) && is_named_as_picture(path)))
		node->kind = NODE_FILE;
	node->is_awaited = node->kind == NODE_UNKNOWN;
	node->is_counted =
		node->is_named || !strchr(base_name(path), '.') || is_named_as_picture(path);
	return node;
}

struct node *node_create_root(struct tree *tree, char *const *paths, size_t count, const char *list)
{
	struct node *root = node_create(tree, NULL, NAME_OF_FILE, "");
	size_t total = count + !!list;
	bool done = root && has_branch(root) &&
		    (root->branch->children = allocate(total * sizeof(struct node *), NULL));

	if (root)
		root->kind = NODE_ROOT;
	for (size_t i = 0; done && i < total; i++) {
		struct node *node =
			node_create(tree, root, NAME_OF_LINE, i < count ? paths[i] : list);

		if (node)
			root->branch->children[root->branch->count++] = node;
		done = node && (i < count || has_branch(node));
		if (done && i == count)
			node->kind = NODE_LIST;
		if (done && !strcmp(node->path, "-"))
			start_reading(node, true);
	}
	tree->is_stale = true;
	if (done)
		return root;
	node_destroy(root);
	return NULL;
}

void node_destroy(struct node *node) /* NOLINT(misc-no-recursion): PATH_MAX bounds the depth. */
{
	struct branch *branch = node ? node->branch : NULL;

	if (branch) {
		while (branch->count)
			node_destroy(branch->children[--branch->count]);
		free(branch->children);
		listing_finish(&branch->listing);
		reading_destroy(branch->reading);
		free(branch->contents.bytes);
		free(branch);
	}
	if (node) {
		watch_stop(node->watch);
		probe_destroy(node->probe);
	}
	free(node);
}

void node_hold(struct node *node)
{
	for (struct node *each = node; each; each = each->parent)
		each->holders++;
	if (node)
		node_follow(node);
}

void node_release(struct node *node)
{
	for (struct node *each = node; each; each = each->parent)
		each->tree->is_stale |= !--each->holders && each->is_gone;
	if (node)
		node_follow(node);
}
