// SPDX-License-Identifier: MIT
#include "cli/viewer/scan.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include <scanout/splitter.h>

#include "cli/common/poller.h"
#include "cli/common/report.h"
#include "cli/common/scenes.h"
#include "cli/viewer/visits.h"

#define MAX_ENTRIES 1000000

/* The scene is read once, so that no later change to its file can stop the show. */
static bool read_scene(struct sources *sources, const char *path, struct scanout_error *error)
{
	struct scanout_scene *scene;
	bool is_sound;

	if (!contents_read(&sources->scene, path, error) ||
	    !contents_text(&sources->scene, path, error))
		return false;
	scene = scanout_scene_create(
		path, &(struct scanout_scene_options){ .warn = report_warning }, error);
	is_sound = scene && scene_append(scene, sources->scene.bytes, error);
	scanout_scene_destroy(scene);
	return is_sound;
}

bool sources_init(struct sources *sources, char *const *paths, size_t count,
		  const struct slideshow *slideshow, struct scanout_error *error)
{
	struct timespec now;

	for (size_t i = 0; i < count; i++)
		if (strcmp(paths[i], "-") != 0 && access(paths[i], F_OK))
			return refuse(error, "%.400s: cannot open it: %s", paths[i],
				      strerror(errno));
	/* The seed is not from getrandom(), which can block early in boot. */
	clock_gettime(CLOCK_REALTIME, &now);
	*sources = (struct sources){ paths, count, slideshow, .seed = (uint64_t)now.tv_nsec };
	sources->pipes = allocate((count + 1) * sizeof(struct contents), error);
	return sources->pipes &&
	       (!slideshow->scene || read_scene(sources, slideshow->scene, error));
}

void entries_finish(struct entries *entries)
{
	for (size_t i = 0; i < entries->count; i++)
		free(entries->list[i].place.path);
	free(entries->list);
}

/* Each of these gives false if the scan cannot go on. `kind` is the entry but for its path. */
static bool add_entry(struct scan *scan, struct entries *found, const char *path, struct entry kind)
{
	if (found->count == MAX_ENTRIES)
		return refuse(&scan->error, "%s: over the limit of %d files; show fewer at a time",
			      path, MAX_ENTRIES);
	if (found->count == found->capacity) {
		struct entry *list =
			reallocarray(found->list, found->capacity * 2 + 16, sizeof(*list));

		if (!list)
			return refuse(&scan->error, "%s: out of memory", path);
		found->list = list;
		found->capacity = found->capacity * 2 + 16;
	}
	kind.place.path = strdup(path);
	if (!kind.place.path)
		return refuse(&scan->error, "%s: out of memory", path);
	kind.hash = place_hash(&kind.place);
	found->list[found->count++] = kind;
	return true;
}

static bool add_file(struct scan *scan, const char *path, struct entry kind)
{
	kind.is_counted = kind.is_named || !strchr(basename(path), '.') ||
			  scanout_image_has_known_ending(path);
	scan->has_picture |= kind.is_counted;
	return add_entry(scan, &scan->found, path, kind);
}

static int type_of(DIR *folder, const struct dirent *item)
{
	struct stat status;

	if (item->d_type != DT_LNK && item->d_type != DT_UNKNOWN)
		return item->d_type;
	return fstatat(dirfd(folder), item->d_name, &status, 0) ? DT_UNKNOWN
								: (int)IFTODT(status.st_mode);
}

/* A walk goes through one folder and those inside it. */
struct walk {
	size_t source;
	struct entries waiting; /* The last of these folders is the next. */
	struct visits visits;
};

static bool add_items(struct scan *scan, struct walk *walk, const char *path, DIR *folder)
{
	const char *slash = path[strlen(path) - 1] == '/' ? "" : "/";
	struct entry kind = { .place.source = walk->source };
	bool done = true;

	for (const struct dirent *item; done && (item = readdir(folder));) {
		/* Synology's servers keep thumbnails in @eaDir. */
		bool is_hidden = item->d_name[0] == '.' || !strcmp(item->d_name, "@eaDir");
		int type = is_hidden ? DT_UNKNOWN : type_of(folder, item);
		char file[PATH_MAX + NAME_MAX + 2];

		snprintf(file, sizeof(file), "%s%s%s", path, slash, item->d_name);
		scan->has_inner_folders |= type == DT_DIR;
		if (type == DT_REG)
			done = add_file(scan, file, kind);
		else if (type == DT_DIR && scan->sources->slideshow->recursive)
			done = add_entry(scan, &walk->waiting, file, kind);
	}
	return done;
}

static int compare_backwards(const void *a, const void *b)
{
	return place_compare(b, a);
}

static bool read_folder(struct scan *scan, struct walk *walk, const char *path,
			struct scanout_error *problem)
{
	size_t before = walk->waiting.count;
	DIR *folder;
	bool done;

	/* This comes before the look, so that no change slips between them. */
	ask_for_changes(scan->inotify, path);
	folder = opendir(path);
	if (!folder) {
		refuse(problem, "%s: cannot open it: %s", path, strerror(errno));
		return true;
	}
	done = (scan->sources->slideshow->recursive && !visits_add(&walk->visits, dirfd(folder))) ||
	       add_items(scan, walk, path, folder);
	closedir(folder);
	if (walk->waiting.count > before)
		qsort(walk->waiting.list + before, walk->waiting.count - before,
		      sizeof(struct entry), compare_backwards);
	return done;
}

/* Folders are read in the order of the show, so a walk that is cut short has the first pictures. */
static bool add_folder(struct scan *scan, const char *path, size_t source)
{
	struct walk walk = { .source = source };
	bool done = read_folder(scan, &walk, path, &scan->error);

	scan->has_folders = true;
	while (done && walk.waiting.count && !(scan->has_picture && loop_now() > scan->deadline)) {
		char *inner = walk.waiting.list[--walk.waiting.count].place.path;

		done = read_folder(scan, &walk, inner, &scan->warning);
		free(inner);
	}
	scan->is_cut_short |= walk.waiting.count > 0;
	entries_finish(&walk.waiting);
	visits_finish(&walk.visits);
	return done;
}

/* A path that is missing stays in the list, to be reported when its turn comes. */
static bool add_path(struct scan *scan, const char *path, size_t source)
{
	struct stat status;

	if (!stat(path, &status) && S_ISDIR(status.st_mode))
		return add_folder(scan, path, source);
	return add_file(scan, path, (struct entry){ .place.source = source, .is_named = true });
}

/* `find >list` gives paths from here; a list that travels with its pictures, from beside it. */
static bool add_listed(struct scan *scan, const char *line, int length, size_t source)
{
	const char *list = scan->sources->slideshow->list;
	char path[PATH_MAX], beside[2 * PATH_MAX];

	if (length >= PATH_MAX)
		return refuse(&scan->error,
			      "%s: a line is too long for a path; list one file a line",
			      input_name(list));
	snprintf(path, sizeof(path), "%.*s", length, line);
	snprintf(beside, sizeof(beside), "%.*s%s", (int)(basename(list) - list), list, path);
	if (!access(path, F_OK))
		return add_path(scan, path, source);
	if (*path != '/' && !access(beside, F_OK))
		return add_path(scan, beside, source);
	return *path == '#' || add_path(scan, path, source);
}

static void read_list(struct scan *scan)
{
	struct sources *sources = scan->sources;
	const char *path = sources->slideshow->list;
	struct contents fresh = { 0 };

	if (!sources->has_been_scanned)
		sources->list_is_pipe = is_pipe(path);
	else if (sources->list_is_pipe || is_pipe(path))
		return;
	if (contents_read(&fresh, path, &scan->error) &&
	    contents_text(&fresh, path, &scan->error)) {
		free(sources->list.bytes);
		sources->list = fresh;
	} else {
		free(fresh.bytes);
	}
}

static bool add_list(struct scan *scan)
{
	const struct sources *sources = scan->sources;
	size_t source = sources->count;
	const char *line;

	read_list(scan);
	if (!sources->list.bytes)
		return false;
	line = contents_text(&sources->list, sources->slideshow->list, NULL);
	while (*(line += strspn(line, " \t\r\n"))) {
		size_t whole = strcspn(line, "\r\n"), length = whole;

		while (line[length - 1] == ' ' || line[length - 1] == '\t')
			length--;
		if (!add_listed(scan, line, (int)length, source++))
			return false;
		line += whole;
	}
	return true;
}

struct frame_search {
	struct scanout_splitter *splitter;
	size_t pushed;
};

/* A phone's JPEG may have further pictures after its own, and says so in an MPF marker. */
static bool has_second_frame(void *context, const struct contents *contents)
{
	struct frame_search *search = context;
	const struct scanout_splitter_counts *counts = scanout_splitter_counts(search->splitter);
	size_t size;

	if (counts->frames < 2 &&
	    scanout_splitter_push(search->splitter, contents->bytes + search->pushed,
				  contents->size - search->pushed, NULL))
		search->pushed = contents->size;
	while (counts->frames < 2 && scanout_splitter_take(search->splitter, &size))
		continue;
	return counts->frames >= 2 && !counts->skipped_bytes &&
	       !memmem(contents->bytes, MIN(contents->size, 1 << 18), "MPF", 4);
}

static bool read_pipe(struct scan *scan, struct contents *pipe, const char *path)
{
	struct frame_search search = { scanout_splitter_create(&scan->error), 0 };
	bool done = search.splitter &&
		    contents_read_until(pipe, path, &(struct enough){ has_second_frame, &search },
					&scan->error);

	if (done && has_second_frame(&search, pipe))
		refuse(&scan->warning,
		       "%s: this is the first of several frames; use --stream %s to show them as they come",
		       input_name(path), path);
	scanout_splitter_destroy(search.splitter);
	return done;
}

static bool add_argument(struct scan *scan, size_t source)
{
	const char *path = scan->sources->paths[source];
	struct contents *pipe = &scan->sources->pipes[source];

	if (!scan->sources->has_been_scanned && is_pipe(path) && !read_pipe(scan, pipe, path))
		return false;
	if (!pipe->bytes)
		return add_path(scan, path, source);
	return add_file(
		scan, input_name(path),
		(struct entry){ .place.source = source, .contents = pipe, .is_named = true });
}

static int compare_entries(const void *a, const void *b)
{
	return place_compare(a, b);
}

void scan_run(struct scan *scan)
{
	struct sources *sources = scan->sources;

	scan->is_whole = true;
	for (size_t i = 0; scan->is_whole && i < sources->count; i++)
		scan->is_whole = add_argument(scan, i);
	scan->is_whole = scan->is_whole && (!sources->slideshow->list || add_list(scan));
	sources->has_been_scanned = true;
	if (scan->is_whole && scan->found.count)
		qsort(scan->found.list, scan->found.count, sizeof(struct entry), compare_entries);
}
