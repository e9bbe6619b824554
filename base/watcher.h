/* SPDX-License-Identifier: MIT */
/*
 * Watches files and folders. Mounts and network folders send no events, so each path is scanned
 * every two seconds, off the caller's thread, and inotify only brings the next scan forward. Each
 * scan is a task of its own, so a path that hangs delays no other.
 */
#ifndef BASE_WATCHER_H
#define BASE_WATCHER_H

#include "base/stamp.h"

struct watcher;
struct watch;

/* The result of one scan. */
struct scan_result {
	struct stamp stamp;
	mode_t type; /* S_IFREG, S_IFDIR and so on; 0 if the path cannot be found */
	int failure; /* errno, if the path cannot be found or the folder cannot be read */

	/* With WATCH_NAMES: for each entry, a NAME_OF_* letter, its name and a NUL. */
	char *names;
	size_t names_size;
	uint64_t names_hash;
};

#define NAME_OF_FILE	'f'
#define NAME_OF_FOLDER	'd'
#define NAME_OF_UNKNOWN '?' /* a link, or on a file system that does not say */

enum watch_flags {
	WATCH_NAMES = 1 << 0,	  /* list a folder's names, except hidden ones */
	WATCH_PROMPTLY = 1 << 1,  /* use inotify for a file too, not only for a folder */
	WATCH_ON_DEMAND = 1 << 2, /* scan only on watch_scan_now() */
};

/* Called after every scan, whether or not anything changed. May stop any watch. */
typedef void watch_handler(void *owner, const struct scan_result *scan);

/* `epoll` is made readable when there is something to collect. */
struct watcher *watcher_create(int epoll, struct scanout_error *error);
/* Stop every watch first. */
void watcher_destroy(struct watcher *watcher);

/*
 * Disables inotify, for an owner that needs no updates: the kernel takes some 10 ms to end a
 * subscription.
 */
void watcher_forgo_events(struct watcher *watcher);

/* Calls the handlers of the scans that have finished. */
void watcher_collect(struct watcher *watcher);
/* Starts the scans that are due, unless `rests` is set. Returns when to call it again. */
int64_t watcher_prepare(struct watcher *watcher, bool rests);
/* A number that grows whenever watch_is_late() changes for some watch. */
uint64_t watcher_lateness(const struct watcher *watcher);

/* Queues the first scan, unless WATCH_ON_DEMAND is set. Returns NULL if out of memory. */
struct watch *watch_start(struct watcher *watcher, const char *path, unsigned flags,
			  watch_handler *handler, void *owner);
/* Frees the watch. Accepts NULL. */
void watch_stop(struct watch *watch);

/* Requests a scan. The handler's next call is for a scan that began after this request. */
void watch_scan_now(struct watch *watch);
/* A paused watch starts no periodic scan. */
void watch_pause(struct watch *watch, bool is_paused);
/* Whether the watch's scan is overdue, as on a hung mount. Accepts NULL. */
bool watch_is_late(const struct watch *watch);

#endif
