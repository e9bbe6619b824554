/* SPDX-License-Identifier: MIT */
/*
 * Follows files and folders. Mounts and network folders send no events, so each path is looked at
 * every two seconds, off the caller's thread, and inotify only makes the next look come sooner.
 * Each look is a task of its own, so a path that hangs holds up no other.
 */
#ifndef BASE_WATCHER_H
#define BASE_WATCHER_H

#include "base/stamp.h"

struct watcher;
struct watch;

/* What one look found. */
struct sight {
	struct stamp stamp;
	mode_t type; /* S_IFREG, S_IFDIR and so on; 0 if the path cannot be found */
	int failure; /* errno, for that or for a folder that could not be read */

	/* With WATCH_NAMES: for each name in a folder, its d_type as a letter, the name and a NUL.
	 */
	char *names;
	size_t names_size;
	uint64_t names_hash;
};

#define NAME_OF_FILE	'f'
#define NAME_OF_FOLDER	'd'
#define NAME_OF_UNKNOWN '?' /* a link, or on a file system that does not say */

enum watch_flags {
	WATCH_NAMES = 1 << 0,	  /* read the names in a folder, but for hidden ones */
	WATCH_PROMPTLY = 1 << 1,  /* ask for events about a file too, and not only about a folder */
	WATCH_ON_DEMAND = 1 << 2, /* look only at watch_look_now() */
};

/* Is called after every look, whether or not anything changed. It may stop any watch. */
typedef void watch_handler(void *owner, const struct sight *sight);

/* `epoll` is made readable when there is something to collect. */
struct watcher *watcher_create(int epoll, struct scanout_error *error);
/* Stop every watch first. */
void watcher_destroy(struct watcher *watcher);

/* For an owner that follows nothing: the kernel takes some 10 ms to end a subscription. */
void watcher_forgo_events(struct watcher *watcher);

/* Calls the handlers of the looks that have ended. */
void watcher_collect(struct watcher *watcher);
/* Starts the looks that are due, unless it `rests`, and gives the time to call it again. */
int64_t watcher_tend(struct watcher *watcher, bool rests);
/* A number that grows whenever watch_is_late() changes for some watch. */
uint64_t watcher_lateness(const struct watcher *watcher);

/* The first look comes at once, unless it is on demand. It is NULL for lack of memory. */
struct watch *watch_start(struct watcher *watcher, const char *path, unsigned flags,
			  watch_handler *handler, void *owner);
/* It accepts NULL. */
void watch_stop(struct watch *watch);

/* The handler's next call will be for a look that began after this. */
void watch_look_now(struct watch *watch);
/* A paused watch starts no look. */
void watch_pause(struct watch *watch, bool is_paused);
/* Whether its path does not answer. It accepts NULL. */
bool watch_is_late(const struct watch *watch);

#endif
