// SPDX-License-Identifier: MIT
#include "cli/viewer/feed.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/common/report.h"

#define READ_SIZE (1 << 20)

/* As a writer of its own pipe it never comes to the end, so a camera can stop and start again. */
static int open_named_pipe(const char *path, bool outlasts_writers)
{
	return open(path, (outlasts_writers ? O_RDWR : O_RDONLY) | O_NONBLOCK | O_CLOEXEC);
}

bool feed_open(struct feed *feed, const char *path, bool outlasts_writers)
{
	struct scanout_error error;
	int fd = strcmp(path, "-") != 0 && is_pipe(path) ? open_named_pipe(path, outlasts_writers)
							 : -1;

	*feed = (struct feed){ .name = input_name(path),
			       .fd = fd < 0 ? open_input(path, &error) : fd };
	if (feed->fd < 0)
		return report_error(&error);
	/* With room for whole frames in a pipe, the writer seldom has to wait. */
	fcntl(feed->fd, F_SETPIPE_SZ, READ_SIZE);
	return true;
}

static void end_input(struct feed *feed)
{
	if (feed->fd >= 0)
		close(feed->fd);
	feed->fd = -1;
}

void feed_close(struct feed *feed)
{
	end_input(feed);
	while (feed->count)
		free(feed->frames[--feed->count]);
	free(feed->input.bytes);
}

static void keep(struct feed *feed, struct frame_range range)
{
	struct frame *frame = malloc(sizeof(*frame) + range.size);

	if (!frame)
		return;
	frame->contents = (struct contents){
		memcpy(frame->bytes, feed->input.bytes + range.start, range.size), range.size
	};
	frame->number = feed->splitter.frames;
	if (feed->count == KEPT_FRAMES) {
		free(feed->frames[0]);
		memmove(feed->frames, feed->frames + 1, --feed->count * sizeof(struct frame *));
	}
	feed->frames[feed->count++] = frame;
}

static bool make_room(struct feed *feed)
{
	struct contents *input = &feed->input;
	char *larger;

	if (feed->splitter.start) {
		input->size -= feed->splitter.start;
		memmove(input->bytes, input->bytes + feed->splitter.start, input->size);
		feed->splitter.start = 0;
	}
	if (input->size + READ_SIZE <= feed->capacity)
		return true;
	larger = realloc(input->bytes, input->size + (size_t)2 * READ_SIZE);
	if (larger) {
		input->bytes = larger;
		feed->capacity = input->size + (size_t)2 * READ_SIZE;
	}
	return larger;
}

bool feed_read(struct feed *feed)
{
	ssize_t got = make_room(feed)
			      ? read(feed->fd, feed->input.bytes + feed->input.size, READ_SIZE)
			      : -1;
	struct frame_range range;

	if (got < 0 && (errno == EAGAIN || errno == EINTR))
		return true;
	if (got < 0)
		report("%s: cannot read it: %s", feed->name, strerror(errno));
	if (got > 0)
		feed->input.size += (size_t)got;
	else
		end_input(feed);
	while (splitter_next(&feed->splitter, feed->input.bytes, feed->input.size, got <= 0,
			     &range))
		keep(feed, range);
	if (feed->splitter.broken_frames)
		feed_report_broken(feed, NULL);
	return got >= 0;
}

struct frame *feed_take(struct feed *feed, uint64_t newer_than)
{
	if (!feed->count || feed->frames[feed->count - 1]->number <= newer_than)
		return NULL;
	return feed->frames[--feed->count];
}

void feed_report_broken(struct feed *feed, const char *cause)
{
	if (!feed->has_warned && cause)
		report("%s (broken frames are skipped)", cause);
	else if (!feed->has_warned)
		report("%s: a frame is cut off (broken frames are skipped)", feed->name);
	feed->has_warned = true;
}
