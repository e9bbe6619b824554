// SPDX-License-Identifier: MIT
#include "cli/viewer/playlist.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "cli/report.h"

#define MAX_ENTRIES 1000000
#define FOLDER_EVENTS                                                                    \
	(IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_ATTRIB | IN_DELETE_SELF | \
	 IN_MOVE_SELF)

struct scan {
	struct playlist *playlist;
	struct entries found;
	size_t source;
	struct scanout_error *error;
};

static void entries_finish(struct entries *entries)
{
	for (size_t i = 0; i < entries->count; i++)
		free(entries->list[i].place.path);
	free(entries->list);
}

/* What is known of the file carries over from the last scan. */
static bool add_file(struct scan *scan, const char *path, bool named, const struct stream *stream)
{
	struct entries *found = &scan->found;
	struct entry entry = { .named = named, .stream = stream };
	const struct entry *known;

	if (found->count == MAX_ENTRIES)
		return fail(scan->error, "%s: over the limit of %d files; show fewer at a time",
			    path, MAX_ENTRIES);
	if (found->count == found->capacity) {
		struct entry *list =
			reallocarray(found->list, found->capacity * 2 + 16, sizeof(*list));

		if (!list)
			return fail(scan->error, "out of memory");
		found->list = list;
		found->capacity = found->capacity * 2 + 16;
	}
	entry.place = (struct place){ .source = scan->source, .path = strdup(path) };
	if (!entry.place.path)
		return fail(scan->error, "out of memory");
	if (scan->playlist->options->shuffle)
		entry.place.rank = place_shuffle(&entry.place, scan->playlist->seed);
	known = playlist_find(scan->playlist, &entry.place);
	if (known) {
		entry.bad = known->bad && (stream || known->stamp == file_stamp(path));
		entry.warned = known->warned;
		entry.stamp = known->stamp;
	}
	found->list[found->count++] = entry;
	return true;
}

static bool is_file(DIR *folder, const struct dirent *item)
{
	struct stat status;

	if (item->d_type != DT_LNK && item->d_type != DT_UNKNOWN)
		return item->d_type == DT_REG;
	return !fstatat(dirfd(folder), item->d_name, &status, 0) && S_ISREG(status.st_mode);
}

static bool add_folder(struct scan *scan, const char *path)
{
	struct playlist *playlist = scan->playlist;
	const char *slash = path[strlen(path) - 1] == '/' ? "" : "/";
	const struct dirent *item;
	bool done = true;
	DIR *folder;

	/* Watch first and then look, so that nothing slips between. */
	if (playlist->changes < 0)
		playlist->changes = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
	if (inotify_add_watch(playlist->changes, path, FOLDER_EVENTS) < 0)
		playlist->incomplete = true;
	playlist->has_folders = true;
	folder = opendir(path);
	if (!folder)
		return fail(scan->error, "%s: cannot open it: %s", path, strerror(errno));
	while (done && (item = readdir(folder))) {
		char file[PATH_MAX + NAME_MAX + 2];

		if (item->d_name[0] == '.' || !is_file(folder, item))
			continue;
		snprintf(file, sizeof(file), "%s%s%s", path, slash, item->d_name);
		done = add_file(scan, file, false, NULL);
	}
	closedir(folder);
	return done;
}

/* One that is missing stays in the list, to be reported when its turn comes. */
static bool add_path(struct scan *scan, const char *path)
{
	struct stat status;

	if (stat(path, &status))
		scan->playlist->incomplete = true;
	else if (S_ISDIR(status.st_mode))
		return add_folder(scan, path);
	return add_file(scan, path, true, NULL);
}

/* `find >list` gives paths from here; a list that travels with its pictures, from beside it. */
static bool add_listed(struct scan *scan, const char *line, int length)
{
	const char *list = scan->playlist->options->list;
	char path[PATH_MAX], beside[2 * PATH_MAX];

	if (length >= PATH_MAX)
		return fail(scan->error, "%s: a line is too long for a path; list one file a line",
			    stream_name(list));
	snprintf(path, sizeof(path), "%.*s", length, line);
	snprintf(beside, sizeof(beside), "%.*s%s", (int)(basename(list) - list), list, path);
	if (file_stamp(path))
		return add_path(scan, path);
	if (*path != '/' && file_stamp(beside))
		return add_path(scan, beside);
	return *path == '#' || add_path(scan, path);
}

static bool add_list(struct scan *scan)
{
	const struct playlist *playlist = scan->playlist;
	const char *line = stream_text(&playlist->list, playlist->options->list, scan->error);

	if (!line)
		return false;
	while (*(line += strspn(line, " \t\r\n"))) {
		size_t whole = strcspn(line, "\r\n"), length = whole;

		while (line[length - 1] == ' ' || line[length - 1] == '\t')
			length--;
		scan->source++;
		if (!add_listed(scan, line, (int)length))
			return false;
		line += whole;
	}
	return true;
}

static bool add_all(struct scan *scan)
{
	struct playlist *playlist = scan->playlist;
	const struct options *options = playlist->options;

	for (int i = 0; i < options->operand_count; i++, scan->source++) {
		const struct stream *pipe = &playlist->pipes[i];
		const char *path = options->operands[i];

		if (pipe->bytes ? !add_file(scan, stream_name(path), true, pipe)
				: !add_path(scan, path))
			return false;
	}
	if (!options->list)
		return true;
	if (playlist->list.bytes && is_pipe(options->list))
		return add_list(scan);
	return stream_read(&playlist->list, options->list, scan->error) && add_list(scan);
}

static int compare_entries(const void *a, const void *b)
{
	return place_compare(a, b);
}

bool playlist_scan(struct playlist *playlist, struct scanout_error *error)
{
	struct scan scan = { .playlist = playlist, .error = error };

	playlist->incomplete = false;
	if (!add_all(&scan)) {
		playlist->incomplete = true;
		entries_finish(&scan.found);
		return false;
	}
	if (scan.found.count)
		qsort(scan.found.list, scan.found.count, sizeof(struct entry), compare_entries);
	entries_finish(&playlist->entries);
	playlist->entries = scan.found;
	return true;
}

void playlist_drain_changes(const struct playlist *playlist)
{
	char events[4096];

	while (read(playlist->changes, events, sizeof(events)) > 0)
		continue;
}

bool playlist_init(struct playlist *playlist, const struct options *options,
		   struct scanout_error *error)
{
	struct timespec now;

	/* Not getrandom(), which can block early in boot. */
	clock_gettime(CLOCK_REALTIME, &now);
	*playlist = (struct playlist){ .options = options,
				       .changes = -1,
				       .seed = (uint64_t)now.tv_nsec };
	playlist->pipes =
		allocate((size_t)(options->operand_count + 1) * sizeof(struct stream), error);
	if (!playlist->pipes)
		return false;
	for (int i = 0; i < options->operand_count; i++) {
		const char *path = options->operands[i];

		if (is_pipe(path)) {
			if (!stream_read(&playlist->pipes[i], path, error))
				return false;
		} else if (!file_stamp(path)) {
			return fail(error, "%.400s: cannot open it: %s", path, strerror(errno));
		}
	}
	return playlist_scan(playlist, error);
}

void playlist_finish(struct playlist *playlist)
{
	for (int i = 0; playlist->pipes && i < playlist->options->operand_count; i++)
		free(playlist->pipes[i].bytes);
	free(playlist->pipes);
	free(playlist->list.bytes);
	entries_finish(&playlist->entries);
	if (playlist->changes >= 0)
		close(playlist->changes);
}

/* How many entries come before the place. */
static size_t count_before(const struct entries *entries, const struct place *place)
{
	size_t low = 0, high = place->path ? entries->count : 0;

	while (low < high) {
		size_t middle = (low + high) / 2;

		if (place_compare(&entries->list[middle].place, place) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

struct entry *playlist_find(const struct playlist *playlist, const struct place *place)
{
	const struct entries *entries = &playlist->entries;
	size_t index = count_before(entries, place);

	if (index < entries->count && place_equal(&entries->list[index].place, place))
		return &entries->list[index];
	return NULL;
}

struct entry *playlist_step(const struct playlist *playlist, const struct place *from,
			    int direction, bool *wrapped)
{
	ptrdiff_t count = (ptrdiff_t)playlist->entries.count;
	ptrdiff_t index = (ptrdiff_t)count_before(&playlist->entries, from);

	if (direction > 0 && !playlist_find(playlist, from))
		index--;
	for (ptrdiff_t tried = 0; playlist->entries.list && tried < count; tried++) {
		struct entry *entry;

		index += direction;
		entry = &playlist->entries.list[(index + count) % count];
		*wrapped = index < 0 || index >= count;
		if (!entry->bad)
			return entry;
	}
	*wrapped = true;
	return NULL;
}
