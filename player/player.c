// SPDX-License-Identifier: MIT
/*
 * The player's calls and its turn. As with the display, nothing is queued that can be read off the
 * state: each turn looks at everything and takes the steps that are possible.
 */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "base/error.h"
#include "base/trigger.h"
#include "player/frames.h"
#include "player/taps.h"
#include "player/trials.h"
#include "player/updates.h"

/* Each holds a thread, and one whose file hangs holds it for good. */
#define MAX_LOADS 32

struct scanout_player {
	struct lineup lineup;
	struct requests requests;
	struct taps taps;
	int epoll;
	struct timer timer;
	struct trigger display_events, ended_tasks;
	bool has_display_event;
	bool is_replaced, was_on, outputs_changed;
	struct scanout_error error; /* of the last event */
};

static void note_display_event(void *owner)
{
	struct scanout_player *player = owner;

	player->has_display_event = true;
}

static void collect_tasks(void *owner)
{
	struct scanout_player *player = owner;
	struct lineup *lineup = &player->lineup;

	lineup->now = clock_now();
	for (const struct task *task; (task = workers_collect(lineup->workers));)
		for_each_slide(slide, lineup)
			if (task == &slide->task)
				updates_finish(lineup, slide);
}

/* A trigger closes its descriptor, so it gets a copy. */
static bool listen_to(struct scanout_player *player, struct trigger *trigger, int fd,
		      void (*ready)(void *owner), struct scanout_error *error)
{
	return trigger_open(trigger, player->epoll, fcntl(fd, F_DUPFD_CLOEXEC, 0), ready, player,
			    error);
}

static void take_turn_soon(struct scanout_player *player)
{
	timer_set(&player->timer, 0);
}

struct scanout_player *scanout_player_create(struct scanout_display *display,
					     struct scanout_error *error)
{
	struct scanout_player *player = calloc(1, sizeof(*player));

	if (!player) {
		fail_memory(error);
		return NULL;
	}
	player->lineup.display = display;
	player->epoll = epoll_create1(EPOLL_CLOEXEC);
	if ((player->epoll >= 0 ||
	     fail_errno(error, errno, "cannot make the player's descriptor")) &&
	    (player->lineup.workers = workers_create(error)) &&
	    timer_open(&player->timer, player->epoll, error) &&
	    listen_to(player, &player->display_events, scanout_display_fd(display),
		      note_display_event, error) &&
	    listen_to(player, &player->ended_tasks, workers_fd(player->lineup.workers),
		      collect_tasks, error)) {
		take_turn_soon(player);
		return player;
	}
	scanout_player_destroy(player);
	return NULL;
}

void scanout_player_destroy(struct scanout_player *player)
{
	if (!player)
		return;
	for (struct scanout_slide *slide = player->lineup.slides, *next; slide; slide = next) {
		next = slide->next;
		if (!slide->task.is_busy)
			slide_destroy(slide);
	}
	requests_finish(&player->requests);
	taps_finish(&player->taps);
	trigger_close(&player->ended_tasks);
	workers_close(player->lineup.workers);
	screens_follow(&player->lineup.screens, NULL);
	trigger_close(&player->display_events);
	trigger_close(&player->timer.trigger);
	if (player->epoll >= 0)
		close(player->epoll);
	free(player);
}

void scanout_player_set_threads(struct scanout_player *player, int threads)
{
	player->lineup.threads = threads;
}

struct scanout_slide *scanout_player_load(struct scanout_player *player, const char *path,
					  const struct scanout_slide_options *options,
					  struct scanout_error *error)
{
	static const struct scanout_slide_options usual;
	struct scanout_slide **link = &player->lineup.slides, *slide;
	int loads = 0;

	/* So that the scene starts with every value that has been set, if no slide is there to
	 * object. */
	player->lineup.now = clock_now();
	trials_start(&player->requests, &player->lineup);
	take_turn_soon(player);
	slide = slide_create(path, options ? options : &usual, &player->requests.variables, error);
	if (!slide)
		return NULL;
	for (; *link; link = &(*link)->next)
		loads += !(*link)->scene && !(*link)->has_failed;
	if (memcmp(slide->options.reserved, usual.reserved, sizeof(usual.reserved)) != 0) {
		error_set(error, SCANOUT_ERROR_INVALID, "the reserved options must be zero");
		slide_destroy(slide);
		return NULL;
	}
	if (loads >= MAX_LOADS) {
		error_set(error, SCANOUT_ERROR_BUSY,
			  "%s: over the limit of %d files loading at once; try later", path,
			  MAX_LOADS);
		slide_destroy(slide);
		return NULL;
	}
	slide->player = player;
	return *link = slide;
}

void scanout_slide_show(struct scanout_slide *slide, double fade)
{
	if (slide->has_failed || slide->stage == SLIDE_UP)
		return;
	slide->stage = SLIDE_WANTED;
	slide->order = ++slide->player->lineup.last_order;
	slide->fade = fade > 0 ? MIN(fade, 1e9) : 0;
	take_turn_soon(slide->player);
}

bool scanout_slide_set(struct scanout_slide *slide, const char *name, const char *value,
		       struct scanout_error *error)
{
	take_turn_soon(slide->player);
	return variables_give(&slide->waiting_variables, name, value, error);
}

bool scanout_slide_feed(struct scanout_slide *slide, const char *text, size_t size,
			struct scanout_error *error)
{
	take_turn_soon(slide->player);
	return slide_feed(slide, text, size, error);
}

void scanout_slide_close(struct scanout_slide *slide)
{
	if (!slide)
		return;
	slide->is_closed = true;
	take_turn_soon(slide->player);
}

uint64_t scanout_player_set(struct scanout_player *player, const char *name, const char *value,
			    struct scanout_error *error)
{
	take_turn_soon(player);
	return requests_set(&player->requests, name, value, error);
}

const char *scanout_player_get(const struct scanout_player *player, const char *name)
{
	return requests_get(&player->requests, name);
}

const char *scanout_player_variable(const struct scanout_player *player, size_t index,
				    const char **value)
{
	const struct variables *own = &player->requests.variables;
	const struct scanout_slide *latest = NULL;

	/* With no output, the one that counts has not been put up. */
	for_each_slide(slide, &player->lineup)
		if ((slide->stage == SLIDE_UP || slide->stage == SLIDE_WANTED) && slide->scene &&
		    !*slide->connector && (!latest || slide->order > latest->order))
			latest = slide;
	if (latest)
		return scanout_scene_variable(latest->scene, index, value);
	if (index >= own->count)
		return NULL;
	*value = own->list[index]->value;
	return own->list[index]->name;
}

uint64_t scanout_player_sync(struct scanout_player *player, struct scanout_error *error)
{
	take_turn_soon(player);
	return requests_sync(&player->requests, error);
}

uint64_t scanout_player_work(struct scanout_player *player, void (*work)(void *context),
			     void (*discard)(void *context), void *context,
			     struct scanout_error *error)
{
	return requests_work(&player->requests, player->lineup.workers,
			     (struct task){ work, discard, .context = context }, error);
}

/* While another program has the display there is nothing to lay out for, so every view is freed. */
static void follow_outputs(struct scanout_player *player)
{
	struct lineup *lineup = &player->lineup;
	bool is_on = scanout_display_is_on(lineup->display);

	player->outputs_changed |=
		screens_follow(&lineup->screens, player->is_replaced ? NULL : lineup->display) ||
		is_on != player->was_on;
	player->was_on = is_on;
}

/* It leaves the event's type as none unless the caller needs to know. */
static bool read_display(struct scanout_player *player, struct scanout_player_event *event,
			 struct scanout_error *error)
{
	struct scanout_event *news = &event->display;
	struct screen *screen;

	if (player->has_display_event &&
	    !scanout_display_next_event(player->lineup.display, 0, news, error))
		return false;
	player->has_display_event = false;
	if (news->type == SCANOUT_EVENT_REPLACED || news->type == SCANOUT_EVENT_VACATED)
		player->is_replaced = news->type == SCANOUT_EVENT_REPLACED;
	follow_outputs(player);
	if (news->type == SCANOUT_EVENT_FRAME &&
	    (screen = screens_find(&player->lineup.screens, news->output)))
		screen->is_ready = true;
	if (news->type == SCANOUT_EVENT_FRAME || news->type == SCANOUT_EVENT_OUTPUT_REMOVED)
		*news = (struct scanout_event){ .type = SCANOUT_EVENT_NONE };
	taps_note(&player->taps, &player->lineup, news);
	event->error = news->trouble;
	/* A tap is looked up before the turn, which may start the slide's next update at once. */
	if (news->type)
		event->type = SCANOUT_PLAYER_DISPLAY;
	else
		taps_take(&player->taps, &player->lineup, event);
	return true;
}

static void take_waiting_changes(struct lineup *lineup)
{
	for_each_slide(slide, lineup)
		if (slide->scene && !slide->task.is_busy && !slide->trial)
			slide_take_waiting_changes(slide);
}

/*
 * Painting comes before the next trial and the next task, so that no stream of changes starves it.
 */
static bool take_turn(struct scanout_player *player, struct scanout_error *error)
{
	struct lineup *lineup = &player->lineup;

	lineup->now = clock_now();
	lineup->due = NEVER;
	trials_judge(&player->requests, lineup);
	take_waiting_changes(lineup);
	lineup_swap_in(lineup);
	if (!frames_draw(lineup, error))
		return false;
	lineup_sweep(lineup);
	trials_start(&player->requests, lineup);
	requests_advance(&player->requests, lineup);
	take_waiting_changes(lineup);
	updates_start(lineup);
	return true;
}

static bool take_slide_event(struct scanout_player *player, struct scanout_slide *slide,
			     struct scanout_player_event *event)
{
	if (slide->news) {
		event->type = (enum scanout_player_event_type)__builtin_ctz(slide->news);
		slide->news &= slide->news - 1;
	} else if (!(event->type = faults_take(&slide->faults, &player->error))) {
		return false;
	}
	if (event->type == SCANOUT_PLAYER_FAILED)
		player->error = slide->failure;
	if (event->type != SCANOUT_PLAYER_LOADED && event->type != SCANOUT_PLAYER_SHOWN)
		event->error = &player->error;
	event->slide = slide->is_closed ? NULL : slide;
	return true;
}

static bool take_event(struct scanout_player *player, struct scanout_player_event *event)
{
	if (event->type)
		return true;
	if (player->outputs_changed) {
		player->outputs_changed = false;
		event->type = SCANOUT_PLAYER_OUTPUTS;
		return true;
	}
	for_each_slide(slide, &player->lineup)
		if (take_slide_event(player, slide, event))
			return true;
	event->ticket = requests_take_done(&player->requests, &player->error);
	if (!event->ticket)
		return false;
	event->type = SCANOUT_PLAYER_DONE;
	event->error = player->error.code ? &player->error : NULL;
	return true;
}

bool scanout_player_next_event(struct scanout_player *player, int timeout_ms,
			       struct scanout_player_event *event, struct scanout_error *error)
{
	int64_t deadline = timeout_ms < 0 ? NEVER : clock_now() + timeout_ms * MILLISECOND;
	bool has_event;

	do {
		*event = (struct scanout_player_event){ .type = SCANOUT_PLAYER_NONE };
		if (!trigger_dispatch(player->epoll, deadline, error) ||
		    !read_display(player, event, error) || !take_turn(player, error))
			return false;
		has_event = take_event(player, event);
		/* After an event there may be another, or a slide to free. */
		timer_set(&player->timer, has_event ? 0 : player->lineup.due);
	} while (!has_event && clock_now() < deadline);
	return true;
}

int scanout_player_fd(const struct scanout_player *player)
{
	return player->epoll;
}
