// SPDX-License-Identifier: MIT
#include "cli/drawing/watched.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/common/poller.h"
#include "cli/common/report.h"
#include "cli/common/scenes.h"
#include "cli/common/stamp.h"
#include "cli/common/still.h"
#include "cli/control/commands.h"

#define STILL_POLL_NANOSECONDS 100000000

struct watched {
	struct session session;
	struct poller poller;
	struct waiter load;
	struct scanout_slide_options how;
	const char *path;
	uint64_t stamp; /* of the file as it was last tried; 0 to try again */
};

struct check {
	const char *path;
	int inotify;
	uint64_t stamp;
};

static bool is_full_file(const char *path)
{
	struct stat status;

	return !stat(path, &status) && S_ISREG(status.st_mode) && status.st_size;
}

/* Many editors empty a file before they write it, and that moment must not be shown. */
static struct scanout_scene *make_settled(void *look, const char *path,
					  const struct scanout_scene_options *options,
					  struct scanout_error *error)
{
	struct scanout_scene_options changed = look_options(look, options);
	uint64_t stamp = file_stamp(path);
	bool is_full = is_full_file(path);
	struct scanout_scene *scene = is_full ? scanout_scene_load(path, &changed, error) : NULL;

	if (is_full && file_stamp(path) == stamp)
		return scene;
	refuse(error, "%s: empty, or still being written", path);
	error->code = SCANOUT_ERROR_BUSY;
	return scene_if(false, scene);
}

/* Only a mistake in the text is sure to be there still at the next try. */
static void note_failure(uint64_t *stamp, struct scanout_error *last,
			 const struct scanout_error *error)
{
	if (error->code != SCANOUT_ERROR_BUSY)
		report_once(last, error);
	if (error->code != SCANOUT_ERROR_INVALID && error->code != SCANOUT_ERROR_LIMIT)
		*stamp = 0;
}

static bool save_watched(struct still *still, const char *path,
			 const struct scanout_slide_options *how)
{
	struct scanout_error error, last = { 0 };
	bool has_saved = false;
	uint64_t tried = 0;
	sigset_t ends;

	sigemptyset(&ends);
	sigaddset(&ends, SIGINT);
	sigaddset(&ends, SIGTERM);
	sigaddset(&ends, SIGHUP);
	sigprocmask(SIG_BLOCK, &ends, NULL);
	do {
		uint64_t stamp = file_stamp(path);

		if (stamp == tried)
			continue;
		tried = stamp;
		if (!still_load(still, path, how, 0, &error)) {
			note_failure(&tried, &last, &error);
			continue;
		}
		if (!still_save(still))
			return false;
		has_saved = true;
		*last.message = '\0';
	} while (loop_now() < still->end &&
		 sigtimedwait(&ends, NULL, &(struct timespec){ 0, STILL_POLL_NANOSECONDS }) < 0);
	return has_saved;
}

static void *begin_check(void *owner, int inotify)
{
	const struct watched *watched = owner;
	struct check *check = allocate(sizeof(*check), NULL);

	if (check)
		*check = (struct check){ .path = watched->path, .inotify = inotify };
	return check;
}

static void run_check(void *context)
{
	struct check *check = context;

	ask_for_changes(check->inotify, check->path);
	check->stamp = file_stamp(check->path);
}

static void end_load(void *context, const struct scanout_error *refusal)
{
	struct watched *watched = context;

	if (refusal)
		note_failure(&watched->stamp, &watched->session.last_warning, refusal);
	else
		*watched->session.last_warning.message = '\0';
}

static void end_check(void *owner, void *context)
{
	struct watched *watched = owner;
	const struct check *check = context;
	struct scanout_error error;

	watched->session.is_choosing = false;
	if (!check->stamp || check->stamp == watched->stamp)
		return;
	session_forget(&watched->session, &watched->load);
	watched->stamp = check->stamp;
	watched->load.slide =
		scanout_player_load(watched->session.player, watched->path, &watched->how, &error);
	if (!watched->load.slide) {
		end_load(watched, &error);
		return;
	}
	scanout_slide_show(watched->load.slide, 0);
	session_await(&watched->session, &watched->load);
}

static bool on_event(void *context, const struct scanout_player_event *event)
{
	struct watched *watched = context;

	if (event->type == SCANOUT_PLAYER_OUTPUTS)
		poller_survey_soon(&watched->poller);
	/* It had loaded with no output to try it on. */
	if (event->type == SCANOUT_PLAYER_FAILED)
		end_load(watched, event->error);
	return event->type == SCANOUT_PLAYER_FAILED;
}

bool draw_watched(const struct target *target, const struct look *look, const char *path)
{
	static const struct poller_calls calls = { begin_check, run_check, end_check, free };
	struct watched watched = { .how = loading_with(look),
				   .path = path,
				   .load = { end_load, .context = &watched } };
	struct control control = { .session = &watched.session, .loading = loading_with(look) };
	struct still still;
	bool done;

	watched.how.make = make_settled;
	if (!file_stamp(path))
		return report("%s: cannot open it: %s", path, strerror(errno));
	if (target->output) {
		done = still_open(&still, target) && save_watched(&still, path, &watched.how);
		still_close(&still);
		return done;
	}
	session_init(&watched.session, target, on_event, &watched);
	done = control_open(&control) && session_open(&watched.session, (struct if_busy){ 0 });
	if (done) {
		session_start_duration(&watched.session);
		watched.session.is_choosing = true;
		poller_start(&watched.poller, &watched.session, &calls, &watched);
		done = session_run(&watched.session) && watched.session.has_loaded;
	}
	control_close(&control);
	poller_finish(&watched.poller);
	return done;
}
