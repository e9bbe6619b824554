// SPDX-License-Identifier: MIT
/* Scans watched paths on worker threads, in rounds that a timer or inotify starts. */
#include "base/watcher.h"

#include <dirent.h>
#include <errno.h>
#include <stdatomic.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/array.h"
#include "base/hash.h"
#include "base/trigger.h"
#include "base/workers.h"

#define PERIOD	 (2 * SECOND)
#define PATIENCE (250 * MILLISECOND)
/* A copy of many files, or a save in several steps, is one change. */
#define SETTLING_TIME (100 * MILLISECOND)
/* Scanning a huge or slow tree takes at most 1/WORK_SHARE of the time. */
#define WORK_SHARE   5
#define LONGEST_REST (60 * SECOND)
#define EVENTS                                                                           \
	(IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_ATTRIB | IN_DELETE_SELF | \
	 IN_MOVE_SELF)

/* Reference-counted by its owner and each watch, since a hung scan may still use `inotify`. */
struct watcher {
	atomic_size_t users;
	int epoll, inotify;
	struct workers *workers;
	struct watch *first;
	bool forgoes_events;
	bool has_changes;	 /* inotify events have arrived since the last round began */
	int64_t changed_at;	 /* when the first of them arrived */
	int64_t round_began;	 /* a round is one scan of every path */
	int64_t round_scan_time; /* the time that the round's scans have taken */
};

struct watch {
	struct task task;
	struct watcher *watcher;
	struct watch *next, *previous;
	watch_handler *handler;
	void *owner;
	unsigned flags;
	bool is_paused, must_rescan;

	/* Owned by the task while it is busy. */
	int inotify, subscription;
	struct scan_result scan;
	int64_t scan_time;
	char path[];
};

static void watcher_unref(struct watcher *watcher)
{
	if (--watcher->users)
		return;
	if (watcher->inotify >= 0)
		close(watcher->inotify);
	free(watcher);
}

struct watcher *watcher_create(int epoll, struct scanout_error *error)
{
	struct watcher *watcher = allocate(sizeof(*watcher), error);

	if (!watcher)
		return NULL;
	*watcher =
		(struct watcher){ 1, epoll, -1, .workers = workers_create(epoll, PATIENCE, error) };
	if (watcher->workers)
		return watcher;
	free(watcher);
	return NULL;
}

void watcher_destroy(struct watcher *watcher)
{
	if (!watcher)
		return;
	workers_close(watcher->workers);
	watcher_unref(watcher);
}

void watcher_forgo_events(struct watcher *watcher)
{
	watcher->forgoes_events = true;
}

static bool add_name(struct scan_result *scan, size_t *capacity, const struct dirent *item)
{
	bool is_unknown = item->d_type == DT_LNK || item->d_type == DT_UNKNOWN;
	size_t size = strlen(item->d_name) + 2;
	char *names, *name;

	if (*item->d_name == '.' ||
	    (!is_unknown && item->d_type != DT_REG && item->d_type != DT_DIR))
		return true;
	names = array_reserve(scan->names, capacity, scan->names_size + size, 1, NULL);
	if (!names)
		return false;
	name = names + scan->names_size;
	*name = (char)(is_unknown		? NAME_OF_UNKNOWN
		       : item->d_type == DT_DIR ? NAME_OF_FOLDER
						: NAME_OF_FILE);
	memcpy(name + 1, item->d_name, size - 1);
	scan->names = names;
	scan->names_size += size;
	scan->names_hash += hash_text(0, name);
	return true;
}

/* The folder's stamp is no substitute for its names: the root of a FAT volume has no times. */
static void read_names(struct scan_result *scan, const char *path)
{
	DIR *folder = opendir(path);
	const struct dirent *item;
	size_t capacity = 0;

	while (folder && (errno = 0, item = readdir(folder)) && add_name(scan, &capacity, item))
		continue;
	scan->failure = errno;
	if (folder)
		closedir(folder);
}

/* Drops the old inotify watch if the path now leads elsewhere, since the kernel limits them. */
static void subscribe(struct watch *watch, bool wanted)
{
	int before = watch->subscription;

	watch->subscription = wanted && watch->inotify >= 0
				      ? inotify_add_watch(watch->inotify, watch->path, EVENTS)
				      : -1;
	/* If another watch shares the old one, its next scan subscribes again. */
	if (before >= 0 && before != watch->subscription)
		inotify_rm_watch(watch->inotify, before);
}

/* Subscribes before reading, so that no change is missed between the two. */
static void run_scan(struct task *task)
{
	struct watch *watch = CONTAINER_OF(task, struct watch, task);
	struct scan_result *scan = &watch->scan;
	int64_t began = clock_now();
	bool lists;

	if (watch->flags & WATCH_PROMPTLY)
		subscribe(watch, true);
	*scan = (struct scan_result){ 0 };
	scan->type = stamp_take(&scan->stamp, watch->path);
	scan->failure = scan->type ? 0 : errno;
	lists = scan->type == S_IFDIR && watch->flags & WATCH_NAMES;
	if (!(watch->flags & WATCH_PROMPTLY))
		subscribe(watch, lists);
	if (lists)
		read_names(scan, watch->path);
	watch->scan_time = clock_now() - began;
}

static void start_scan(struct watch *watch)
{
	struct watcher *watcher = watch->watcher;

	if (watcher->inotify < 0 && !watcher->forgoes_events && !(watch->flags & WATCH_ON_DEMAND)) {
		watcher->inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
		trigger_wake_on(watcher->epoll, watcher->inotify, NULL);
	}
	watch->inotify = watcher->inotify;
	watch->must_rescan = false;
	workers_add(watcher->workers, &watch->task);
}

static void finish_scan(struct task *task)
{
	struct watch *watch = CONTAINER_OF(task, struct watch, task);
	struct scan_result scan = watch->scan;

	watch->scan.names = NULL;
	/* A scan that hung is no measure of the tree's size. */
	if (watch->scan_time < PATIENCE)
		watch->watcher->round_scan_time += watch->scan_time;
	if (watch->must_rescan)
		start_scan(watch);
	else
		watch->handler(watch->owner, &scan);
	free(scan.names);
}

static void discard_watch(struct task *task)
{
	struct watch *watch = CONTAINER_OF(task, struct watch, task);

	subscribe(watch, false);
	watcher_unref(watch->watcher);
	free(watch->scan.names);
	free(watch);
}

struct watch *watch_start(struct watcher *watcher, const char *path, unsigned flags,
			  watch_handler *handler, void *owner)
{
	struct watch *watch = calloc(1, sizeof(*watch) + strlen(path) + 1);

	if (!watch)
		return NULL;
	*watch = (struct watch){ .task = { run_scan, finish_scan, discard_watch,
					   .path = watch->path },
				 .watcher = watcher,
				 .next = watcher->first,
				 .handler = handler,
				 .owner = owner,
				 .flags = flags,
				 .subscription = -1 };
	memcpy(watch->path, path, strlen(path) + 1);
	if (watcher->first)
		watcher->first->previous = watch;
	else
		watcher->round_began = clock_now();
	watcher->first = watch;
	watcher->users++;
	if (!(flags & WATCH_ON_DEMAND))
		start_scan(watch);
	return watch;
}

void watch_stop(struct watch *watch)
{
	if (!watch)
		return;
	*(watch->previous ? &watch->previous->next : &watch->watcher->first) = watch->next;
	if (watch->next)
		watch->next->previous = watch->previous;
	task_abandon(&watch->task);
}

void watch_scan_now(struct watch *watch)
{
	watch->must_rescan = true;
	if (!watch->task.is_busy)
		start_scan(watch);
}

void watch_pause(struct watch *watch, bool is_paused)
{
	bool resumes = watch->is_paused && !is_paused;

	watch->is_paused = is_paused;
	if (is_paused)
		task_withdraw(&watch->task);
	else if (resumes && !watch->task.is_busy)
		start_scan(watch);
}

bool watch_is_late(const struct watch *watch)
{
	return watch && watch->task.is_late;
}

uint64_t watcher_lateness(const struct watcher *watcher)
{
	return workers_lateness(watcher->workers);
}

void watcher_collect(struct watcher *watcher)
{
	_Alignas(struct inotify_event) char events[4096];
	ssize_t size = watcher->inotify < 0 ? 0 : read(watcher->inotify, events, sizeof(events));

	for (ssize_t at = 0; at < size && !watcher->has_changes;) {
		const struct inotify_event *event = (void *)(events + at);

		watcher->has_changes = event->mask != IN_IGNORED;
		watcher->changed_at = clock_now();
		at += (ssize_t)(sizeof(*event) + event->len);
	}
	workers_collect(watcher->workers);
}

static bool is_periodic(const struct watch *watch)
{
	return !watch->is_paused && !(watch->flags & WATCH_ON_DEMAND);
}

static int64_t next_round(const struct watcher *watcher)
{
	const struct watch *watch = watcher->first;
	int64_t due = watcher->round_began + PERIOD;

	while (watch && !is_periodic(watch))
		watch = watch->next;
	if (watcher->has_changes)
		due = MIN(due, watcher->changed_at + SETTLING_TIME);
	return watch ? MAX(due, watcher->round_began +
					MIN(watcher->round_scan_time * WORK_SHARE, LONGEST_REST))
		     : NEVER;
}

int64_t watcher_prepare(struct watcher *watcher, bool rests)
{
	int64_t now = clock_now(), due;

	if (!rests && next_round(watcher) <= now) {
		for (struct watch *watch = watcher->first; watch; watch = watch->next)
			if (is_periodic(watch) && !watch->task.is_busy)
				start_scan(watch);
		watcher->has_changes = false;
		watcher->round_began = now;
		watcher->round_scan_time = 0;
	}
	due = workers_prepare(watcher->workers);
	return rests ? due : MIN(due, next_round(watcher));
}
