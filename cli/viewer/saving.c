// SPDX-License-Identifier: MIT
#include "cli/viewer/saving.h"

#include <sys/param.h>

#include "base/stamp.h"
#include "cli/common/loop.h"
#include "cli/common/report.h"
#include "cli/common/still.h"
#include "cli/viewer/picture.h"

/* A failure has been reported. */
static bool look_again(const struct still *still, struct playlist *playlist)
{
	struct survey *survey = survey_begin(playlist, -1, NEVER);
	const struct scanout_error *error;
	struct scanout_error clash;
	bool done;

	if (!survey)
		return report("out of memory");
	survey_run(survey);
	error = playlist_take_survey(playlist, survey);
	done = !error || report_error(error);
	survey_destroy(survey);
	for (size_t i = 0; done && i < playlist->entries.count; i++)
		done = check_is_not_output(playlist->entries.list[i].place.path,
					   still->scene_options.output, &clash) ||
		       report_error(&clash);
	return done;
}

/* Paints each picture that would be shown, up to the one that is to be saved. */
static bool paint_in_turn(struct still *still, struct playlist *playlist, const struct look *look,
			  struct place *place)
{
	const struct slideshow *slideshow = playlist->sources->slideshow;
	bool moves_on = slideshow->once || (slideshow->interval >= 0 && still->end != NEVER);
	bool has_painted = false;
	struct scanout_error error;
	struct picture picture;

	while (!has_painted || (moves_on && loop_now() < still->end)) {
		int pass;
		struct entry *entry = order_step(playlist, place, 1, &pass);
		bool wrapped = pass != place->pass;
		struct scanout_slide_options how;

		if (wrapped && (slideshow->once || !has_painted))
			break;
		if (wrapped && look_again(still, playlist))
			entry = order_step(playlist, place, 1, &pass);
		else if (wrapped)
			return false;
		if (!entry)
			break;
		place_set(place, &entry->place);
		place->pass = pass;
		how = picture_init(&picture, playlist->sources, look);
		picture_choose(&picture, entry, order_position(playlist, place));
		if (still_load(still, entry->place.path, &how, moves_on ? 0 : still_wait(still),
			       &error)) {
			has_painted = true;
			if (moves_on)
				loop_sleep_until(
					MIN(loop_after(MAX(slideshow->interval, 0)), still->end));
		} else if (playlist_note_failure(playlist, entry, picture.stamp, &error)) {
			return false;
		}
	}
	return has_painted || playlist_report_empty(playlist, false);
}

bool save_show(const struct target *target, const struct look *look, struct sources *sources)
{
	struct playlist playlist = { .sources = sources };
	struct place place = { 0 };
	struct still still;
	bool done = still_open(&still, target) && look_again(&still, &playlist) &&
		    paint_in_turn(&still, &playlist, look, &place) && still_save(&still);

	still_close(&still);
	place_set(&place, NULL);
	playlist_finish(&playlist);
	return done;
}
