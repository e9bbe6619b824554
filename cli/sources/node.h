/* SPDX-License-Identifier: MIT */
/* A path in a playlist's tree: a picture's file, a folder, or a list. */
#ifndef CLI_SOURCES_NODE_H
#define CLI_SOURCES_NODE_H

#include "cli/sources/listing.h"
#include "cli/sources/probe.h"

enum node_kind {
	NODE_UNKNOWN, /* It has not been looked at, or is a link to nothing. */
	NODE_FILE,
	NODE_FOLDER,
	NODE_LIST,
	NODE_ROOT,
};

enum verdict {
	VERDICT_UNTRIED, /* as the file is now */
	VERDICT_GOOD,
	VERDICT_BAD,	 /* by the file's own fault, so until it changes */
	VERDICT_UNLUCKY, /* by the machine's, so until `retry_at` */
};

/* What the nodes of one playlist share. */
struct tree {
	struct watcher *watcher;
	struct workers *workers;
	bool is_recursive, has_folders, has_inner_folders;
	bool is_stale;	   /* Its shape has changed since it was last walked. */
	uint64_t revision; /* It grows when a file becomes worth trying. */
	/* A fatal one is about what the user named, before anything was shown from it. */
	void (*complain)(void *context, const struct scanout_error *error, bool is_fatal);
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
	uint64_t version;		 /* a hash of its stamp, as it was last seen */
	int64_t failing_since, retry_at; /* NEVER unless it has failed since it last loaded */
	int64_t version_failing_since;	 /* the same for the file as it is now */
	uint32_t index, places[2];	 /* in the playlist's entries and in its two shuffles */
	uint32_t holders;		 /* of it and of all that is under it */
	enum node_kind kind : 8;
	enum verdict verdict : 8;
	bool is_named : 1;   /* and not found in a folder */
	bool is_awaited : 1; /* The first look at it has yet to come back. */
	bool is_gone : 1;    /* It stays only while it is held, to keep its place. */
	bool is_stalled : 1; /* Its probe does not answer. */
	bool is_barred : 1;  /* It lies in something that does not answer. */
	bool is_counted : 1; /* among the pictures, whether or not it loads */
	bool has_loaded : 1, has_been_reported : 1, has_been_warned_of : 1;
	char path[];
};

/* Whether it is a file that is worth loading now. It accepts NULL. */
static inline bool entry_is_usable(const struct node *entry)
{
	return entry && entry->kind == NODE_FILE && entry->verdict <= VERDICT_GOOD &&
	       !entry->is_gone && !entry->is_stalled && !entry->is_barred;
}

/* The letter is a listing's. The result is NULL for lack of memory. */
struct node *node_create(struct tree *tree, struct node *parent, char letter, const char *path);
/* The root has the arguments and then the list, which may be NULL, as its children. */
struct node *node_create_root(struct tree *tree, char *const *paths, size_t count,
			      const char *list);
void node_destroy(struct node *node);

/* A node that is held is not destroyed, and a held file is watched. Both accept NULL. */
void node_hold(struct node *node);
void node_release(struct node *node);

/* A new version of a file is not held to the warnings or the back-off of the last. */
void node_set_version(struct node *node, uint64_t version);

/* Watches it, or stops, as its kind and its state now ask. */
void node_follow(struct node *node);

uint64_t stamp_version(const struct stamp *stamp);

#endif
