// SPDX-License-Identifier: MIT
/* Queues the lines of --events, and coalesces moves while the reader is behind. */
#include "cli/run/event_lines.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/common/key_names.h"
#include "cli/common/report.h"

/* Past this many, keys and whole touches are dropped. A touch that has begun always has room. */
#define MAX_WAITING 4096
/*
 * A reader with this much unread is behind, and gets only a finger's latest position. A reader that
 * has read nothing yet may still be starting, and is allowed more.
 */
#define BEHIND_BYTES	64
#define STARTING_BYTES	1024
#define BEHIND_SECONDS	0.02
#define PARTING_SECONDS 1

struct line {
	struct line *next;
	bool is_move;
	char text[];
};

struct event_lines {
	struct runner *runner;
	struct callback output;
	struct line *first, **last; /* `last` is the link to the newest */
	size_t count;
	uint64_t written; /* bytes */
	bool has_dropped;
	char up[PIPE_BUF]; /* the "up" line for the touch in progress, or "" */
};

static bool is_reader_behind(const struct event_lines *lines)
{
	int unread = 0;

	return !isatty(STDOUT_FILENO) && !ioctl(STDOUT_FILENO, FIONREAD, &unread) &&
	       unread > ((uint64_t)unread < lines->written ? BEHIND_BYTES : STARTING_BYTES);
}

static bool has_room(int64_t deadline)
{
	return poll(&(struct pollfd){ STDOUT_FILENO, POLLOUT, 0 }, 1,
		    milliseconds_until(deadline)) > 0;
}

/* A pipe that has room takes a whole line. */
static bool write_first(struct event_lines *lines)
{
	struct line *line = lines->first;
	int failure = write(STDOUT_FILENO, line->text, strlen(line->text)) < 0 ? errno : 0;

	lines->written += strlen(line->text);
	lines->first = line->next;
	if (lines->last == &line->next)
		lines->last = &lines->first;
	lines->count--;
	free(line);
	errno = failure;
	return !failure;
}

static void write_some(void *context)
{
	struct event_lines *lines = context;

	lines->output.due = NEVER;
	while (lines->first && has_room(0)) {
		if (lines->count == 1 && lines->first->is_move && is_reader_behind(lines)) {
			lines->output.due = clock_after(BEHIND_SECONDS);
			break;
		}
		if (!write_first(lines) && !runner_is_stopped(lines->runner)) {
			report("standard output: %s", strerror(errno));
			runner_give_up(lines->runner, NULL);
		}
	}
	lines->output.fd = lines->first && lines->output.due == NEVER ? STDOUT_FILENO : -1;
}

struct event_lines *event_lines_create(struct runner *runner, struct scanout_error *error)
{
	struct event_lines *lines = allocate(sizeof(*lines), error);

	if (!lines)
		return NULL;
	lines->runner = runner;
	loop_add(&runner->loop, &lines->output, -1, write_some, lines);
	lines->output.for_writing = true;
	return lines;
}

static void add(struct event_lines *lines, const char *text, bool is_move)
{
	struct line *line = malloc(sizeof(*line) + strlen(text) + 1);

	if (!line)
		return;
	*line = (struct line){ .is_move = is_move };
	memcpy(line->text, text, strlen(text) + 1);
	if (is_move && lines->first && (*lines->last)->is_move) {
		free(*lines->last);
	} else {
		lines->last = lines->first ? &(*lines->last)->next : &lines->first;
		lines->count++;
	}
	*lines->last = line;
	write_some(lines);
}

static bool is_full(struct event_lines *lines)
{
	bool had_dropped = lines->has_dropped;

	lines->has_dropped = lines->count >= MAX_WAITING;
	if (lines->has_dropped && !had_dropped)
		report("standard output is not being read, so events are dropped");
	return lines->has_dropped;
}

static void describe(char text[PIPE_BUF], const char *verb,
		     const struct scanout_player_event *event)
{
	snprintf(text, PIPE_BUF, "%s %ld %ld %.*s\n", verb,
		 lround(CLAMP(event->within.x, 0, 1) * 100),
		 lround(CLAMP(event->within.y, 0, 1) * 100), PIPE_BUF - 64, event->name);
}

static void take_touch(struct event_lines *lines, const struct scanout_player_event *event)
{
	enum scanout_event_type type = event->display.type;
	char text[PIPE_BUF];

	if (type == SCANOUT_EVENT_TOUCH_DOWN ? is_full(lines) : !*lines->up)
		return;
	describe(lines->up, "up", event);
	describe(text, type == SCANOUT_EVENT_TOUCH_DOWN ? "down" : "move", event);
	if (type != SCANOUT_EVENT_TOUCH_UP) {
		add(lines, text, type == SCANOUT_EVENT_TOUCH_MOVE);
		return;
	}
	add(lines, lines->up, false);
	*lines->up = '\0';
}

void event_lines_take(struct event_lines *lines, const struct scanout_player_event *event)
{
	char name[KEY_NAME_SIZE], text[KEY_NAME_SIZE + 8];

	if (lines && event->type == SCANOUT_PLAYER_TOUCH)
		take_touch(lines, event);
	if (lines && event->display.type == SCANOUT_EVENT_KEY && lines->runner->target->keys &&
	    key_name(event->display.key, name) && !is_full(lines)) {
		snprintf(text, sizeof(text), "key %s\n", name);
		add(lines, text, false);
	}
}

void event_lines_destroy(struct event_lines *lines)
{
	int64_t deadline = clock_after(PARTING_SECONDS);

	if (!lines)
		return;
	if (*lines->up)
		add(lines, lines->up, false);
	while (lines->first && has_room(deadline))
		write_first(lines);
	for (struct line *line; (line = lines->first); free(line))
		lines->first = line->next;
	loop_remove(&lines->runner->loop, &lines->output);
	free(lines);
}
