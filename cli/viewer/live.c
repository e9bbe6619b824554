// SPDX-License-Identifier: MIT
#include "cli/viewer/live.h"

#include <inttypes.h>
#include <malloc.h>
#include <poll.h>
#include <stdlib.h>

#include "cli/common/report.h"
#include "cli/common/scenes.h"
#include "cli/common/still.h"
#include "cli/control/commands.h"
#include "cli/viewer/feed.h"

/* One frame can be decoded while another is scaled or painted. */
#define LOADS 2

struct live {
	const struct sources *sources;
	const struct look *look;
	struct feed feed;

	struct session session;
	struct callback input;
	struct loading {
		struct scanout_slide *slide;
		uint64_t number;
	} loads[LOADS];
	struct scanout_slide *up; /* It is kept open, to hear whether it reaches the screen. */
	uint64_t newest_up, frames_up;
	bool is_paused;
};

static struct scanout_slide_options prepare(const struct live *live, struct frame *frame)
{
	struct scanout_slide_options how = picture_init(&frame->picture, live->sources, live->look);

	frame->picture.contents = &frame->contents;
	frame->picture.position = (struct position){ (size_t)frame->number, (size_t)frame->number };
	frame->picture.is_live = true;
	/* The picture is the frame's first member. */
	how.release = free;
	return how;
}

static bool report_no_frame(const struct feed *feed)
{
	if (feed->counts->frames)
		return report("%s: none of its frames could be shown", feed->name);
	return report("%s: no whole JPEG, PNG or PNM frame came; with ffmpeg, use -f image2pipe",
		      feed->name);
}

static bool save_last(struct live *live, struct still *still)
{
	struct feed *feed = &live->feed;
	struct scanout_error error;
	bool is_painted = false;

	while (feed->fd >= 0 && loop_now() < still->end &&
	       poll(&(struct pollfd){ feed->fd, POLLIN, 0 }, 1, loop_timeout(still->end)) > 0)
		if (!feed_read(feed))
			return false;
	for (struct frame *frame; !is_painted && (frame = feed_take(feed, 0)); free(frame)) {
		struct scanout_slide_options how = prepare(live, frame);

		is_painted = still_load(still, feed->name, &how, 0, &error);
		if (!is_painted)
			feed_report_broken(feed, error.message);
	}
	return is_painted ? still_save(still) : report_no_frame(feed);
}

static uint64_t newest_under_way(const struct live *live)
{
	uint64_t newest = live->newest_up;

	for (const struct loading *load = live->loads; load < live->loads + LOADS; load++)
		if (load->slide && load->number > newest)
			newest = load->number;
	return newest;
}

static void start_loads(struct live *live)
{
	struct session *session = &live->session;
	bool rests = live->is_paused || !scanout_display_is_on(session->display);
	struct scanout_error error;

	for (struct loading *load = live->loads; load < live->loads + LOADS && !rests; load++) {
		struct frame *frame =
			load->slide ? NULL : feed_take(&live->feed, newest_under_way(live));
		struct scanout_slide_options how;

		if (!frame)
			continue;
		how = prepare(live, frame);
		load->number = frame->number;
		load->slide = scanout_player_load(session->player, live->feed.name, &how, &error);
		if (!load->slide)
			session_warn(session, &error);
	}
	session->is_choosing = !live->newest_up && newest_under_way(live);
	if (live->feed.fd >= 0 || rests || newest_under_way(live) > live->newest_up)
		return;
	if (!live->newest_up && !session->stopped)
		session->failed = !report_no_frame(&live->feed);
	session->stopped |= !live->newest_up;
}

static void read_input(void *context)
{
	struct live *live = context;

	live->session.failed |= !feed_read(&live->feed);
	live->input.fd = live->feed.fd;
	start_loads(live);
}

static bool on_event(void *context, const struct scanout_player_event *event)
{
	struct live *live = context;
	struct loading *load = live->loads;

	if (event->type == SCANOUT_PLAYER_OUTPUTS)
		start_loads(live);
	live->frames_up += event->type == SCANOUT_PLAYER_SHOWN;
	while (load < live->loads + LOADS && (!event->slide || load->slide != event->slide))
		load++;
	if (load == live->loads + LOADS) {
		/* What is wrong with one frame is likely to be wrong with them all. */
		if (event->type == SCANOUT_PLAYER_WARNING)
			session_warn(&live->session, event->error);
		return event->type == SCANOUT_PLAYER_WARNING;
	}
	if (event->error) {
		feed_report_broken(&live->feed, event->error->message);
	} else if (load->number > live->newest_up) {
		struct scanout_slide *before = live->up;

		live->newest_up = load->number;
		live->up = load->slide;
		load->slide = before;
		scanout_slide_show(live->up, 0);
	}
	scanout_slide_close(load->slide);
	load->slide = NULL;
	start_loads(live);
	return true;
}

static void run_pause(struct control *control, char **words, struct reply *reply)
{
	struct live *live = control->owner;

	(void)words, (void)reply;
	live->is_paused = control->running->detail;
	start_loads(live);
}

static void run_move(struct control *control, char **words, struct reply *reply)
{
	(void)words;
	refuse(&reply->error, "a stream has no %s picture to go to", control->running->verb);
}

static void describe(const void *owner, FILE *body)
{
	const struct live *live = owner;

	fprintf(body,
		"\"paused\": %s, \"frames\": {\"received\": %" PRIu64 ", \"shown\": %" PRIu64 "}, ",
		live->is_paused ? "true" : "false", live->feed.counts->frames, live->frames_up);
}

static bool play(struct live *live, const struct target *target)
{
	static const struct command commands[] = {
		{ "pause", 0, 0, run_pause, true },
		{ "resume", 0, 0, run_pause, false },
		{ "next", 0, 0, run_move, 0 },
		{ "previous", 0, 0, run_move, 0 },
		{ 0 },
	};
	struct session *session = &live->session;
	struct control control = { session, loading_with(live->look), commands, live,
				   .describe = describe };
	bool done;

#ifdef __GLIBC__
	/* Each frame needs the memory that the last gave up, and fresh pages cost more than
	 * decoding. */
	mallopt(M_MMAP_MAX, 0);
	mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
	session_init(session, target, on_event, live);
	loop_add(&session->loop, &live->input, live->feed.fd, read_input, live);
	done = control_open(&control) && session_open(session, (struct if_busy){ 0 });
	if (done) {
		session_start_duration(session);
		done = session_run(session);
	}
	control_close(&control);
	return done;
}

bool show_live(const struct target *target, const struct look *look, const struct sources *sources)
{
	struct live live = { .sources = sources, .look = look };
	struct still still = { 0 };
	bool done = feed_open(&live.feed, sources->slideshow->stream, !target->output) &&
		    (target->output ? still_open(&still, target) && save_last(&live, &still)
				    : play(&live, target));

	still_close(&still);
	feed_close(&live.feed);
	return done;
}
