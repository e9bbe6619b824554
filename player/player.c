// SPDX-License-Identifier: MIT
/*
 * The player's public API and event loop. The loop is level-triggered, like the display's: each
 * turn inspects all the state and takes whichever steps are possible.
 */
#include <fcntl.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "base/error.h"
#include "base/trigger.h"
#include "player/frames.h"
#include "player/requests.h"
#include "player/touches.h"

/* Limits hung loads, each of which ties up a thread. */
#define MAX_LOADING_FILES 32
/* A load that takes longer no longer holds up the others, or the reply to a change. */
#define LOAD_TIMEOUT SECOND

struct scanout_player {
	struct lineup lineup;
	struct requests requests;
	struct touches touches;
	struct cell_grid cells;
	struct workers *workers;
	struct watcher *watcher;
	uint64_t lateness; /* of the workers and the watcher, at the last turn */
	int epoll;
	struct timer timer;
	struct trigger display_events;
	bool has_display_event;
	bool is_replaced, was_on, outputs_changed;
	struct scanout_error error; /* of the last event */
};

static void note_display_event(void *owner)
{
	struct scanout_player *player = owner;

	player->has_display_event = true;
}

static void take_turn_soon(struct scanout_player *player)
{
	timer_set(&player->timer, 0);
}

struct scanout_player *scanout_player_create(struct scanout_display *display,
					     struct scanout_error *error)
{
	struct scanout_player *player = allocate(sizeof(*player), error);

	if (!player)
		return NULL;
	player->lineup.display = display;
	player->epoll = epoll_create1(EPOLL_CLOEXEC);
	/* A trigger closes its descriptor, so it gets a copy. */
	if ((player->workers = workers_create(player->epoll, LOAD_TIMEOUT, error)) &&
	    (player->watcher = watcher_create(player->epoll, error)) &&
	    timer_open(&player->timer, player->epoll, error) &&
	    trigger_open(&player->display_events, player->epoll,
			 fcntl(scanout_display_fd(display), F_DUPFD_CLOEXEC, 0), note_display_event,
			 player, error)) {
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
	requests_finish(&player->requests);
	for (struct scanout_slide *slide = player->lineup.slides, *next; slide; slide = next) {
		next = slide->next;
		slide_destroy(slide);
	}
	touches_finish(&player->touches);
	free(player->cells.cells);
	workers_close(player->workers);
	watcher_destroy(player->watcher);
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

static struct scanout_slide *add_slide(struct scanout_player *player, struct live_scene *live,
				       const char *connector, struct scanout_error *error)
{
	struct scanout_slide **link = &player->lineup.slides;

	while (*link)
		link = &(*link)->next;
	if ((*link = slide_create(live, connector, error)))
		(*link)->player = player;
	take_turn_soon(player);
	return *link;
}

/* Sets aside closed slides still loading the same file, and enforces the limit on hung loads. */
static bool make_room(struct scanout_player *player, const struct live_scene *live,
		      struct scanout_error *error)
{
	size_t hung = 0;

	for_each_slide(slide, &player->lineup) {
		hung += slide->live->task.is_late;
		if (slide->is_closed && slide->live->task.is_busy && !*slide->connector &&
		    !live->options.connector && !strcmp(slide->live->path, live->path))
			slide->state = SLIDE_ASIDE;
	}
	return hung < MAX_LOADING_FILES ||
	       fail(error, SCANOUT_ERROR_BUSY,
		    "%s: over the limit of %d files loading at once; try later", live->path,
		    MAX_LOADING_FILES);
}

struct scanout_slide *scanout_player_load(struct scanout_player *player, const char *path,
					  const struct scanout_slide_options *options,
					  struct scanout_error *error)
{
	static const struct scanout_slide_options defaults;
	struct live_scene_setup setup = { player->workers, player->watcher, &player->cells,
					  &player->requests.variables, player->lineup.threads };
	struct scanout_slide *slide = NULL;
	struct live_scene *live;

	/* Accept pending values first, so that the new scene starts with them. */
	player->lineup.now = clock_now();
	requests_judge(&player->requests, &player->lineup);
	live = live_scene_create(path, options ? options : &defaults, &setup, error);
	if (!live)
		return NULL;
	if (memcmp(live->options.reserved, defaults.reserved, sizeof(defaults.reserved)) != 0)
		error_set(error, SCANOUT_ERROR_INVALID, "the reserved options must be zero");
	else if (make_room(player, live, error))
		slide = add_slide(player, live, live->options.connector, error);
	if (!slide)
		live_scene_destroy(live);
	return slide;
}

struct scanout_slide *scanout_slide_vary(struct scanout_slide *slide, bool refuse_partial,
					 struct scanout_error *error)
{
	struct scanout_slide *variation = NULL;

	if (slide->live->scene)
		variation = add_slide(slide->player, slide->live, slide->connector, error);
	else
		error_set(error, SCANOUT_ERROR_INVALID,
			  "%s: only a slide that has loaded can be varied", slide->live->path);
	if (variation) {
		variation->is_variation = true;
		variation->variation.refuses_partial = refuse_partial;
	}
	return variation;
}

bool scanout_slide_attach(struct scanout_slide *slide, const char *name, void *data, size_t size,
			  struct scanout_error *error)
{
	struct attachment *attachment = NULL;

	if (slide->is_variation && !slide->variation.attachment)
		attachment = attachment_create(name, data, size, error);
	else
		error_set(error, SCANOUT_ERROR_INVALID,
			  "only a variation takes an attachment, and only one");
	if (!attachment) {
		free(data);
		return false;
	}
	attachment->block = data;
	slide->variation.attachment = attachment;
	return true;
}

void scanout_slide_show(struct scanout_slide *slide, double fade)
{
	if (slide->state == SLIDE_FAILED || slide->state == SLIDE_UP)
		return;
	slide->state = SLIDE_WANTED;
	slide->order = ++slide->player->lineup.last_order;
	slide->fade = fade > 0 ? MIN(fade, 1e9) : 0;
	take_turn_soon(slide->player);
}

bool scanout_slide_set(struct scanout_slide *slide, const char *name, const char *value,
		       struct scanout_error *error)
{
	take_turn_soon(slide->player);
	if (!slide->is_variation)
		return live_scene_set(slide->live, name, value, error);
	slide->variation.revision++;
	return variables_give(&slide->variation.variables, name, value, error);
}

bool scanout_slide_feed(struct scanout_slide *slide, const char *text, size_t size,
			struct scanout_error *error)
{
	take_turn_soon(slide->player);
	return live_scene_feed(slide->live, text, size, error);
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

uint64_t scanout_player_set_all(struct scanout_player *player, const char *const *variables,
				struct scanout_error *error)
{
	take_turn_soon(player);
	return requests_set_all(&player->requests, variables, error);
}

const char *scanout_player_get(const struct scanout_player *player, const char *name)
{
	return requests_get(&player->requests, name);
}

/* A variation's variables are listed first, and hide the scene's of the same name. */
const char *scanout_player_variable(const struct scanout_player *player, size_t index,
				    const char **value)
{
	const struct variables *own = &player->requests.variables;
	const struct scanout_slide *latest = NULL;
	const char *name;

	/* Wanted slides count too, since without an output none is ever put up. */
	for_each_slide(slide, &player->lineup)
		if ((slide->state == SLIDE_UP || slide->state == SLIDE_WANTED) &&
		    slide_has_had(slide, SCANOUT_PLAYER_LOADED) && !*slide->connector &&
		    (!latest || slide->order > latest->order))
			latest = slide;
	if (latest)
		own = &latest->variation.variables;
	if (index < own->count) {
		*value = own->list[index]->value;
		return own->list[index]->name;
	}
	name = latest ? scanout_scene_variable(latest->live->scene, index - own->count, value)
		      : NULL;
	if (name && variables_is_given(own, name))
		*value = NULL;
	return name;
}

bool scanout_player_set_cells(struct scanout_player *player, const struct scanout_cell *cells,
			      int columns, int rows, struct scanout_error *error)
{
	if (!cell_grid_set(&player->cells, cells, (struct grid_size){ columns, rows }, error))
		return false;
	for_each_slide(slide, &player->lineup)
		slide->live->assets->revision++;
	take_turn_soon(player);
	return true;
}

bool scanout_player_terminal_size(const struct scanout_player *player, int *columns, int *rows)
{
	bool has_terminal = false;

	*columns = *rows = 0;
	for_each_screen(screen, &player->lineup.screens) {
		const struct scanout_slide *slide = lineup_shown(&player->lineup, screen);
		const struct scanout_view *view = slide ? slide_ready_view(slide, screen) : NULL;
		struct grid_size size = view ? view->terminal_size : (struct grid_size){ 0 };

		has_terminal |= view && view->terminal_count;
		if (!size.columns)
			continue;
		*columns = *columns ? MIN(*columns, size.columns) : size.columns;
		*rows = *rows ? MIN(*rows, size.rows) : size.rows;
	}
	return has_terminal;
}

uint64_t scanout_player_sync(struct scanout_player *player, struct scanout_error *error)
{
	take_turn_soon(player);
	return requests_sync(&player->requests, error);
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

/* Handles one display event. Sets the type of `event` only if the caller needs to see it. */
static bool read_display(struct scanout_player *player, struct scanout_player_event *event,
			 struct scanout_error *error)
{
	struct scanout_event *display_event = &event->display;
	struct screen *screen;

	if (touches_take(&player->touches, event))
		return true;
	if (player->has_display_event &&
	    !scanout_display_next_event(player->lineup.display, 0, display_event, error))
		return false;
	player->has_display_event = false;
	if (display_event->type == SCANOUT_EVENT_REPLACED ||
	    display_event->type == SCANOUT_EVENT_VACATED)
		player->is_replaced = display_event->type == SCANOUT_EVENT_REPLACED;
	follow_outputs(player);
	if (display_event->type == SCANOUT_EVENT_FRAME &&
	    (screen = screens_find(&player->lineup.screens, display_event->output)))
		screen->is_ready = true;
	if (display_event->type == SCANOUT_EVENT_FRAME ||
	    display_event->type == SCANOUT_EVENT_OUTPUT_REMOVED)
		*display_event = (struct scanout_event){ .type = SCANOUT_EVENT_NONE };
	touches_handle(&player->touches, &player->requests, &player->lineup, display_event);
	event->error = display_event->trouble;
	if (display_event->type)
		event->type = SCANOUT_PLAYER_DISPLAY;
	return true;
}

/* A view stops waiting for a late task, so every view is updated when a task becomes late. */
static void schedule_tasks(struct scanout_player *player)
{
	struct lineup *lineup = &player->lineup;
	int64_t loads_due = workers_prepare(player->workers);
	int64_t watches_due = watcher_prepare(player->watcher, !player->was_on);
	uint64_t lateness = workers_lateness(player->workers) + watcher_lateness(player->watcher);

	lineup->due = MIN(lineup->due, MIN(loads_due, watches_due));
	for_each_slide(slide, lineup)
		slide->live->assets->revision += lateness != player->lateness;
	player->lateness = lateness;
}

/* Tasks are started before painting as well as after, so that they run in parallel with it. */
static bool take_turn(struct scanout_player *player, struct scanout_error *error)
{
	struct lineup *lineup = &player->lineup;

	workers_collect(player->workers);
	watcher_collect(player->watcher);
	lineup->now = clock_now();
	lineup->due = NEVER;
	if (!frames_are_held(lineup))
		for_each_slide(slide, lineup)
			live_scene_take_text(slide->live);
	requests_judge(&player->requests, lineup);
	lineup_prepare(lineup);
	requests_judge(&player->requests, lineup);
	schedule_tasks(player);
	if (!frames_draw(lineup, error))
		return false;
	lineup_sweep(lineup);
	requests_advance(&player->requests, lineup);
	schedule_tasks(player);
	return true;
}

static enum scanout_player_event_type take_slide_event(struct scanout_slide *slide,
						       struct scanout_error *error)
{
	struct live_scene *live = slide->live;
	enum scanout_player_event_type type;

	error->code = SCANOUT_OK;
	if (slide->pending) {
		type = (enum scanout_player_event_type)__builtin_ctz(slide->pending);
		slide->pending &= slide->pending - 1;
		if (type == SCANOUT_PLAYER_FAILED)
			*error = slide->failure;
		return type;
	}
	if ((slide->state == SLIDE_UP || live->slide_count == 1) &&
	    errors_take(&live->troubles, error))
		return SCANOUT_PLAYER_TROUBLE;
	if (slide->state != SLIDE_UP || !slide_has_had(slide, SCANOUT_PLAYER_SHOWN) ||
	    (!errors_take(&live->warnings, error) && !errors_take(&slide->flaws, error)))
		return SCANOUT_PLAYER_NONE;
	error->code = error->code ? error->code : SCANOUT_ERROR_CORRUPT;
	return SCANOUT_PLAYER_WARNING;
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
		if (!event->type && (event->type = take_slide_event(slide, &player->error)))
			event->slide = slide->is_closed ? NULL : slide;
	if (!event->type && (event->ticket = requests_take_done(&player->requests, &player->error)))
		event->type = SCANOUT_PLAYER_DONE;
	event->error = event->type && player->error.code ? &player->error : NULL;
	if (!event->type && player->lineup.has_painted_lately) {
		player->lineup.has_painted_lately = false;
		event->type = SCANOUT_PLAYER_PAINTED;
	}
	return event->type;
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
		timer_set(&player->timer,
			  has_event || player->touches.queue_length ? 0 : player->lineup.due);
	} while (!has_event && clock_now() < deadline);
	return true;
}

int scanout_player_fd(const struct scanout_player *player)
{
	return player->epoll;
}
