// SPDX-License-Identifier: MIT
/* Decodes the feed's newest frames as slides, and shows them in order. */
#include "cli/sources/stream.h"

#include <inttypes.h>
#include <malloc.h>
#include <string.h>
#include <time.h>

#include "cli/common/report.h"
#include "cli/run/request.h"

static struct stream *stream_of(struct source *source)
{
	return CONTAINER_OF(source, struct stream, source);
}

static void clear(struct frame_load *load)
{
	scanout_slide_close(load->slide);
	free(load->frame.contents.bytes);
	*load = (struct frame_load){ 0 };
}

static uint64_t newest_under_way(const struct stream *stream)
{
	uint64_t newest = stream->up.frame.number;

	for (size_t i = 0; i < STREAM_LOADS; i++)
		newest = MAX(newest, stream->loads[i].frame.number);
	return newest;
}

static void start_load(struct stream *stream, struct frame_load *load, struct frame frame)
{
	struct picture picture = { stream->feed.name, .contents = frame.contents,
				   .position = { (size_t)frame.number, (size_t)frame.number } };
	struct scanout_error error;

	load->frame = frame;
	load->frame.contents.bytes = stream->options->watch ? malloc(frame.contents.size) : NULL;
	if (load->frame.contents.bytes)
		memcpy(load->frame.contents.bytes, frame.contents.bytes, frame.contents.size);
	picture_set_date(&picture, time(NULL));
	load->slide = picture_vary(stream->source.runner, stream->options, &picture, &error);
	if (load->slide)
		return;
	runner_warn(stream->source.runner, &error);
	clear(load);
}

/* After the scene is reloaded, the frame on screen is loaded again unless there is a newer one. */
static struct frame next_frame(struct stream *stream)
{
	struct frame frame = feed_take(&stream->feed, newest_under_way(stream));

	if (!frame.number && stream->pattern_revision != stream->source.runner->pattern_revision &&
	    newest_under_way(stream) == stream->up.frame.number) {
		frame = stream->up.frame;
		stream->up.frame.contents.bytes = NULL;
	}
	if (frame.contents.bytes)
		stream->pattern_revision = stream->source.runner->pattern_revision;
	return frame;
}

static bool ends_with_input(const struct options *options)
{
	return options->slideshow.once || options->target.saving == SAVE_AT_END;
}

static void end_with_input(struct stream *stream)
{
	const struct feed *feed = &stream->feed;
	struct runner *runner = stream->source.runner;

	if (stream->up.slide) {
		if (ends_with_input(stream->options))
			runner_stop_after_frame(runner);
		return;
	}
	if (feed->counts->frames)
		report("%s: none of its frames could be shown", feed->name);
	else
		report("%s: no whole JPEG, PNG or PNM frame came; with ffmpeg, use -f image2pipe",
		       feed->name);
	runner_give_up(runner, NULL);
}

static int64_t prepare(struct source *source)
{
	struct stream *stream = stream_of(source);
	const struct target *target = source->runner->target;
	/* If only the input's last frame will be saved, decode no other. */
	bool awaits_end =
		target->saving == SAVE_AT_END && target->duration < 0 && stream->feed.fd >= 0;
	bool is_idle = awaits_end || !source->runner->pattern || stream->is_paused ||
		       !scanout_display_is_on(source->runner->display);
	bool is_loading = false;

	for (struct frame_load *load = stream->loads; load < stream->loads + STREAM_LOADS; load++) {
		struct frame frame =
			load->slide || is_idle ? (struct frame){ 0 } : next_frame(stream);

		if (frame.contents.bytes)
			start_load(stream, load, frame);
		is_loading |= !!load->slide;
	}
	source->is_choosing = !stream->up.slide && is_loading;
	if (stream->feed.fd < 0 && !is_idle && !is_loading)
		end_with_input(stream);
	return NEVER;
}

static void read_input(void *context)
{
	struct stream *stream = context;

	if (!feed_read(&stream->feed))
		runner_note_failure(stream->source.runner);
	stream->input.fd = stream->feed.fd;
}

static bool take_event(struct source *source, const struct scanout_player_event *event)
{
	struct stream *stream = stream_of(source);
	struct frame_load *load = stream->loads, before = stream->up;

	stream->shown_count += event->type == SCANOUT_PLAYER_SHOWN;
	while (load < stream->loads + STREAM_LOADS &&
	       (!event->slide || load->slide != event->slide))
		load++;
	if (load == stream->loads + STREAM_LOADS)
		return false;
	if (event->error) {
		feed_report_broken(&stream->feed, event->error);
	} else if (load->frame.number >= stream->up.frame.number) {
		stream->up = *load;
		*load = before;
		scanout_slide_show(stream->up.slide, 0);
	}
	clear(load);
	return true;
}

static void run_pause(const struct request *request)
{
	stream_of(request->source)->is_paused = request->command->detail;
}

static void run_move(const struct request *request)
{
	refuse(&request->reply->error, "a stream has no %s picture to go to",
	       request->command->verb);
}

static void describe(struct source *source, FILE *body)
{
	const struct stream *stream = stream_of(source);

	fprintf(body,
		"\"paused\": %s, \"frames\": {\"received\": %" PRIu64 ", \"shown\": %" PRIu64 "}, ",
		stream->is_paused ? "true" : "false", stream->feed.counts->frames,
		stream->shown_count);
}

static void start(struct source *source)
{
	struct stream *stream = stream_of(source);

#ifdef __GLIBC__
	/* Reuse the last frame's memory: faulting in new pages costs more than decoding. */
	mallopt(M_MMAP_MAX, 0);
	mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
	loop_add(&source->runner->loop, &stream->input, stream->feed.fd, read_input, stream);
	runner_start_duration(source->runner);
}

static void stop(struct source *source)
{
	struct stream *stream = stream_of(source);

	for (size_t i = 0; i < STREAM_LOADS; i++)
		clear(&stream->loads[i]);
	clear(&stream->up);
}

static void finish(struct source *source)
{
	feed_close(&stream_of(source)->feed);
}

bool stream_add(struct runner *runner, struct stream *stream, const struct options *options)
{
	static const struct command commands[] = {
		{ "pause", 0, 0, run_pause, true },
		{ "resume", 0, 0, run_pause, false },
		{ "next", 0, 0, run_move, 0 },
		{ "previous", 0, 0, run_move, 0 },
		{ 0 },
	};
	static const struct source_kind kind = { start,	 prepare,  take_event, stop,
						 finish, commands, describe };

	*stream = (struct stream){ .options = options };
	if (!feed_open(&stream->feed, options->slideshow.stream, !ends_with_input(options))) {
		feed_close(&stream->feed);
		return false;
	}
	runner_add(runner, &stream->source, &kind);
	return true;
}
