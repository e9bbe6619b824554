/* SPDX-License-Identifier: MIT */
/* The files in /dev that stand for displays. */
#ifndef DRM_NODES_H
#define DRM_NODES_H

#include <scanout/base.h>

enum node_kind {
	NODE_CARD,
	NODE_FBDEV,
};

typedef void node_visit_fn(void *context, const char *path, enum node_kind kind);

/* Visits the node at `path` or, for NULL, every card and then every fbdev node. */
bool nodes_visit(const char *path, node_visit_fn *visit, void *context,
		 struct scanout_error *error);

/* Returns a descriptor, or -1 with the remedy in `error`. */
int node_open(const char *path, struct scanout_error *error);

#endif
