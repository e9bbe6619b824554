// SPDX-License-Identifier: MIT
/* Merges a new listing into a node's children, by binary search on their paths. */
#include "cli/sources/children.h"

#include "cli/common/report.h"

static int compare_paths(const void *a, const void *b)
{
	const struct node *first = *(struct node *const *)a, *second = *(struct node *const *)b;
	int order = strcmp(first->path, second->path);

	return order ? order : (first->index > second->index) - (first->index < second->index);
}

/*
 * Returns the first child with this path that is still marked gone, and clears the mark. A list may
 * name a path many times, and each line has its own node.
 */
static struct node *claim(struct node **sorted, size_t count, const char *path)
{
	size_t low = 0, high = count;

	while (low < high) {
		size_t middle = (low + high) / 2;
		int order = strcmp(sorted[middle]->path, path);

		if (order < 0 || (!order && !sorted[middle]->is_gone))
			low = middle + 1;
		else
			high = middle;
	}
	if (low == count || strcmp(sorted[low]->path, path) != 0)
		return NULL;
	sorted[low]->is_gone = false;
	return sorted[low];
}

/*
 * Destroys the children that are gone, but inserts held ones in `fresh` before their next old
 * neighbour, so that the show continues from there. Returns the new count.
 */
static size_t keep_held(struct branch *branch, struct node **fresh, size_t count)
{
	const struct node *next = NULL;

	for (size_t i = branch->count; i--;) {
		struct node *old = branch->children[i];

		if (old->is_gone && !old->holders) {
			node_destroy(old);
			continue;
		}
		if (old->is_gone) {
			size_t place = 0;

			while (place < count && fresh[place] != next)
				place++;
			memmove(fresh + place + 1, fresh + place,
				(count++ - place) * sizeof(struct node *));
			fresh[place] = old;
		}
		next = old;
	}
	return count;
}

void children_follow_listing(struct node *node)
{
	struct branch *branch = node->branch;
	const struct listing *listing = &branch->listing;
	size_t old_count = branch->count, count = 0;
	struct node **fresh =
		allocate((listing->count + old_count + 1) * sizeof(struct node *), NULL);
	struct node **sorted = allocate((old_count + 1) * sizeof(struct node *), NULL);
	bool is_whole = fresh && sorted;

	for (size_t i = 0; is_whole && i < old_count; i++) {
		sorted[i] = branch->children[i];
		sorted[i]->is_gone = true;
	}
	if (is_whole) {
		qsort(sorted, old_count, sizeof(struct node *), compare_paths);
		for (size_t i = 0; i < listing->count; i++) {
			const char *item = listing->items[i];

			node->tree->has_inner_folders |= *item == NAME_OF_FOLDER;
			if (*item == NAME_OF_FOLDER && !node->tree->is_recursive)
				continue;
			if ((fresh[count] = claim(sorted, old_count, item + 1)) ||
			    (fresh[count] = node_create(node->tree, node, *item, item + 1)))
				count++;
			else
				is_whole = false;
		}
		branch->count = keep_held(branch, fresh, count);
		free(branch->children);
		branch->children = fresh;
	} else {
		free(fresh);
	}
	free(sorted);
	node->tree->is_stale |= !is_whole;
	branch->has_listing = !is_whole;
	if (is_whole)
		listing_finish(&branch->listing);
}
