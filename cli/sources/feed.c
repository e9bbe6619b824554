// SPDX-License-Identifier: MIT
/* Splits a byte stream into frames, and drops the oldest when the decoder lags. */
#include "cli/sources/feed.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/common/report.h"

#define READ_SIZE (1 << 20)

bool feed_open(struct feed *feed, const char *path, bool outlasts_writers)
{
	struct scanout_error error;

	*feed = (struct feed){ .name = input_name(path),
			       .fd = open_stream(path, outlasts_writers, &error) };
	if (feed->fd < 0)
		return report_error(&error);
	feed->input = malloc(READ_SIZE);
	feed->splitter = scanout_splitter_create(NULL);
	if (!feed->input || !feed->splitter)
		return report("%s: cannot read it: %s", feed->name, strerror(ENOMEM));
	feed->counts = scanout_splitter_counts(feed->splitter);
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
		free(feed->frames[--feed->count].contents.bytes);
	free(feed->input);
	scanout_splitter_destroy(feed->splitter);
}

static void keep(struct feed *feed, const void *bytes, size_t size)
{
	char *copy = malloc(size);

	if (!copy)
		return;
	if (feed->count == KEPT_FRAMES) {
		free(feed->frames[0].contents.bytes);
		memmove(feed->frames, feed->frames + 1, --feed->count * sizeof(*feed->frames));
	}
	feed->frames[feed->count++] =
		(struct frame){ { memcpy(copy, bytes, size), size }, feed->counts->frames };
}

bool feed_read(struct feed *feed)
{
	ssize_t got = read(feed->fd, feed->input, READ_SIZE);
	size_t size;

	if (got < 0 && (errno == EAGAIN || errno == EINTR))
		return true;
	if (got > 0 && !scanout_splitter_push(feed->splitter, feed->input, (size_t)got, NULL))
		got = -1;
	if (got < 0)
		report("%s: cannot read it: %s", feed->name, strerror(errno));
	if (got <= 0) {
		end_input(feed);
		scanout_splitter_end(feed->splitter);
	}
	for (const void *bytes; (bytes = scanout_splitter_take(feed->splitter, &size));)
		keep(feed, bytes, size);
	if (feed->counts->broken_frames)
		feed_report_broken(feed, NULL);
	return got >= 0;
}

struct frame feed_take(struct feed *feed, uint64_t newer_than)
{
	if (!feed->count || feed->frames[feed->count - 1].number <= newer_than)
		return (struct frame){ 0 };
	return feed->frames[--feed->count];
}

void feed_report_broken(struct feed *feed, const struct scanout_error *cause)
{
	struct scanout_error warning;

	if (feed->has_warned)
		return;
	feed->has_warned = true;
	if (cause)
		warning = *cause;
	else
		refuse(&warning, "%s: a frame is cut off", feed->name);
	error_append(&warning, " (broken frames are skipped)");
	report_error(&warning);
}
