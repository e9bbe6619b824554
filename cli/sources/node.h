/* SPDX-License-Identifier: MIT */
/* A path in a playlist's tree: a picture's file, a folder, or a list. */
#ifndef CLI_SOURCES_NODE_H
#define CLI_SOURCES_NODE_H

#include "cli/sources/listing.h"
#include "cli/sources/probe.h"

enum node_kind {
	NODE_UNKNOWN, /* not yet examined, or a dangling link */
	NODE_FILE,
	NODE_FOLDER,
	NODE_LIST,
	NODE_ROOT,
};

enum verdict {
	VERDICT_UNTRIED, /* in its current version */
	VERDICT_GOOD,
	VERDICT_BAD,   /* the file is at fault: skipped until it changes */
	VERDICT_RETRY, /* the system is at fault: skipped until `retry_at` */
};

/* What the nodes of one playlist share. */
struct tree {
	struct watcher *watcher;
	struct workers *workers;
	bool is_recursive, has_folders, has_inner_folders;
	bool is_stale;	   /* changed shape since the last walk */
	uint64_t revision; /* incremented when a file becomes worth trying */
	/* An error is fatal if it concerns an argument that has never been read. */
	void (*report)(void *context, const struct scanout_error *error, bool is_fatal);
	void *context;
};

/* The rarer parts of a node, which most files do without. */
struct branch {
	struct node **children;
	size_t count;
	struct listing listing; /* what the children are to become, if `has_listing` */
	uint64_t names_hash, identity;
	struct reading *reading;
	struct contents contents; /* of a pipe, which can be read only once */
	bool has_listing, has_unresolved, is_read_once;
};

struct node {
	struct tree *tree;
	struct node *parent;
	struct branch *branch;
	struct watch *watch;
	struct probe *probe;
	uint64_t version; /* a hash of its stamp, as it was last seen */
	/* `failing_since` is the first failure since the last good load, or NEVER. */
	int64_t failing_since, retry_at;
	int64_t version_failing_since; /* the same, for the current version only */
	uint32_t index, places[2];     /* in the playlist's entries and in its two shuffles */
	uint32_t holders;	       /* holds on this node and its descendants */
	enum node_kind kind : 8;
	enum verdict verdict : 8;
	bool is_named : 1;   /* by an argument or a list, not found in a folder */
	bool is_awaited : 1; /* its first check or read has not finished */
	bool is_gone : 1;    /* removed, but kept in place while held */
	bool is_stalled : 1; /* its probe has timed out */
	bool is_blocked : 1; /* its path, an ancestor or too many siblings hang */
	bool is_counted : 1; /* among the pictures, whether or not it loads */
	bool has_loaded : 1, has_been_reported : 1, has_been_warned_of : 1;
	char path[];
};

/* Whether the entry is a file that is worth loading now. Accepts NULL. */
static inline bool entry_is_usable(const struct node *entry)
{
	return entry && entry->kind == NODE_FILE && entry->verdict <= VERDICT_GOOD &&
	       !entry->is_gone && !entry->is_stalled && !entry->is_blocked;
}

/* `letter` is a listing's type letter. Returns NULL if out of memory. */
struct node *node_create(struct tree *tree, struct node *parent, char letter, const char *path);
/* The root has the arguments and then the list, which may be NULL, as its children. */
struct node *node_create_root(struct tree *tree, char *const *paths, size_t count,
			      const char *list);
void node_destroy(struct node *node);

/* A node that is held is not destroyed, and a held file is watched. Both accept NULL. */
void node_hold(struct node *node);
void node_release(struct node *node);

/* A new version resets the file's warnings and its retry back-off. */
void node_set_version(struct node *node, uint64_t version);

/* Starts or stops the node's watch, to suit its kind and state. */
void node_follow(struct node *node);

uint64_t stamp_version(const struct stamp *stamp);

#endif
