// SPDX-License-Identifier: MIT
#include "cli/viewer/playlist.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/common/loop.h"
#include "cli/common/report.h"
#include "cli/common/stamp.h"

struct survey {
	struct scan scan;
	size_t count;
	struct check {
		struct note *note; /* which only the event loop may touch */
		char *path;
		uint64_t known_stamp, found_stamp;
	} checks[];
};

struct survey *survey_begin(const struct playlist *playlist, int inotify, int64_t deadline)
{
	struct survey *survey;
	size_t count = 0;

	for (const struct note *note = playlist->notes; note; note = note->next)
		count++;
	survey = allocate(sizeof(*survey) + count * sizeof(struct check), NULL);
	if (!survey)
		return NULL;
	survey->scan = (struct scan){ .sources = playlist->sources,
				      .inotify = inotify,
				      .deadline = deadline };
	for (struct note *note = playlist->notes; note; note = note->next) {
		const struct entry *entry = playlist_find(playlist, &note->place);
		char *path = entry && !entry->contents ? strdup(note->place.path) : NULL;

		if (path)
			survey->checks[survey->count++] =
				(struct check){ note, path, .known_stamp = note->stamp };
	}
	return survey;
}

void survey_run(void *context)
{
	struct survey *survey = context;

	scan_run(&survey->scan);
	for (struct check *check = survey->checks; check < survey->checks + survey->count; check++)
		check->found_stamp = file_stamp(check->path);
}

void survey_destroy(void *context)
{
	struct survey *survey = context;

	entries_finish(&survey->scan.found);
	for (size_t i = 0; i < survey->count; i++)
		free(survey->checks[i].path);
	free(survey);
}

static void drop_note(struct note **link)
{
	struct note *gone = *link;

	*link = gone->next;
	place_set(&gone->place, NULL);
	free(gone);
}

/* Only the notes that still say something are kept, so their number does not grow over months. */
static void attach_notes(struct playlist *playlist)
{
	for (struct note **link = &playlist->notes, *note; (note = *link);) {
		struct entry *entry = playlist_find(playlist, &note->place);
		bool is_kept = note->holders ||
			       (entry && (note->flawed_stamp || note->failing_since != NEVER));

		if (note->verdict == VERDICT_UNLUCKY || !entry)
			note->verdict = VERDICT_UNTRIED;
		if (entry)
			entry->note = is_kept ? note : NULL;
		if (is_kept)
			link = &note->next;
		else
			drop_note(link);
	}
}

const struct scanout_error *playlist_take_survey(struct playlist *playlist, struct survey *survey)
{
	struct scan *scan = &survey->scan;
	struct entries old = playlist->entries;

	/* A file that was loaded during the survey may be newer than what the survey saw. */
	for (struct check *check = survey->checks; check < survey->checks + survey->count; check++)
		if (check->note->stamp == check->known_stamp &&
		    check->found_stamp != check->known_stamp)
			check->note->verdict = VERDICT_UNTRIED;
	if (scan->is_whole) {
		playlist->entries = scan->found;
		scan->found = old;
	}
	playlist->has_folders |= scan->has_folders;
	playlist->has_inner_folders = scan->has_inner_folders;
	playlist->is_cut_short = scan->is_cut_short;
	if (scan->warning.code)
		report_once(&playlist->last_warning, &scan->warning);
	attach_notes(playlist);
	return scan->error.code ? &scan->error : NULL;
}

void playlist_finish(struct playlist *playlist)
{
	entries_finish(&playlist->entries);
	while (playlist->notes)
		drop_note(&playlist->notes);
}

bool playlist_can_use(const struct playlist *playlist, const struct entry *entry)
{
	if (!entry || (entry->note && entry->note->verdict > VERDICT_GOOD))
		return false;
	for (const struct prefix *each = playlist->stalled;
	     each < playlist->stalled + MAX_LATE_LOADS; each++)
		if (each->path && !strncmp(each->path, entry->place.path, each->length))
			return false;
	return true;
}

struct note *playlist_note(struct playlist *playlist, struct entry *entry)
{
	struct note *note = entry->note ? NULL : allocate(sizeof(*note), NULL);

	if (!note)
		return entry->note;
	*note = (struct note){ .next = playlist->notes, .failing_since = NEVER };
	place_set(&note->place, &entry->place);
	if (note->place.path)
		playlist->notes = entry->note = note;
	else
		free(note);
	return entry->note;
}

/* A scene around the picture can fail for a file of its own, which says nothing of the picture. */
static bool is_about(const char *path, const struct scanout_error *error)
{
	char name[NAME_MAX + 4];

	snprintf(name, sizeof(name), "/%s: ", basename(path));
	return !strncmp(error->message, path, strlen(path)) || strstr(error->message, name);
}

bool playlist_note_failure(struct playlist *playlist, struct entry *entry, uint64_t stamp,
			   const struct scanout_error *error)
{
	struct note *note = playlist_note(playlist, entry);
	bool may_pass =
		error->code == SCANOUT_ERROR_MEMORY || error->code == SCANOUT_ERROR_SYSTEM ||
		error->code == SCANOUT_ERROR_BUSY || error->code == SCANOUT_ERROR_PERMISSION ||
		(playlist->sources->slideshow->scene && !is_about(entry->place.path, error));
	bool is_stray = error->code == SCANOUT_ERROR_NOT_PICTURE &&
			!scanout_image_has_known_ending(entry->place.path);
	bool is_news = !note || note->failing_since == NEVER;

	if (is_news && (entry->is_named || (stamp && !is_stray)))
		report_error(error);
	if (note) {
		note->verdict = may_pass ? VERDICT_UNLUCKY : VERDICT_BAD;
		note->stamp = stamp;
		note->failing_since = is_news ? loop_now() : note->failing_since;
	}
	/* A folder may go and come back, which is worth a word but is no failure. */
	return entry->is_named && (stamp || !playlist->has_folders);
}

bool playlist_report_empty(const struct playlist *playlist, bool will_wait)
{
	const struct sources *sources = playlist->sources;

	return report("%s: no pictures there%s%s",
		      sources->count ? sources->paths[0] : input_name(sources->slideshow->list),
		      will_wait ? " yet; waiting for one" : "",
		      playlist->has_inner_folders && !sources->slideshow->recursive
			      ? " (add --recursive to look in its folders)"
			      : "");
}

size_t playlist_count_before(const struct playlist *playlist, const struct place *place)
{
	const struct entries *entries = &playlist->entries;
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
	size_t index = playlist_count_before(playlist, place);

	if (index < entries->count && place_equal(&entries->list[index].place, place))
		return &entries->list[index];
	return NULL;
}

void playlist_follow(const struct playlist *playlist, struct place *place)
{
	const struct entries *entries = &playlist->entries;

	if (!place->path || playlist_find(playlist, place))
		return;
	for (size_t i = 0; entries->list && i < entries->count; i++)
		if (!strcmp(entries->list[i].place.path, place->path)) {
			place->source = entries->list[i].place.source;
			return;
		}
}
