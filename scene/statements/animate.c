// SPDX-License-Identifier: MIT
/* An `animate` works its value out from the time alone, so a dropped frame does not slow it. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "base/hash.h"
#include "scene/args.h"
#include "scene/assets.h"
#include "scene/timed.h"

#define MAX_DIGITS 20
/* With digits=, search this many frames ahead for the next step, and sleep until then. */
#define FRAMES_AHEAD 600

enum ease {
	LINEAR,
	IN,
	OUT,
	IN_OUT
};

enum repeat {
	ONCE,
	LOOP,
	BOUNCE
};

/* The times are in milliseconds. */
struct motion {
	double from, to, length;
	int64_t delay;
	enum ease ease;
	enum repeat repeat;
	int digits;
};

static int64_t read_time(struct args *args, const struct word *word)
{
	return llround(read_number(args, word, 0, 1e9, 0) * 1000);
}

static struct motion read_motion(struct args *args)
{
	static const char *const eases[] = { "linear", "in", "out", "in-out", NULL };
	static const char *const repeats[] = { "once", "loop", "bounce", NULL };
	struct motion motion;

	motion.to = timed_read_value(args, &args->words[1]);
	motion.length = (double)read_time(args, &args->words[2]);
	motion.from = timed_read_value(args, option(args, "from"));
	motion.delay = read_time(args, option(args, "delay"));
	motion.ease = (enum ease)read_choice(args, option(args, "ease"), eases);
	motion.repeat = (enum repeat)read_choice(args, option(args, "repeat"), repeats);
	motion.digits = (int)read_integer(args, option(args, "digits"), 1, MAX_DIGITS, 0);
	if (motion.length == 0)
		motion.repeat = ONCE;
	return motion;
}

static double eased(enum ease ease, double share)
{
	if (ease == IN_OUT)
		return share < 0.5 ? 2 * share * share : 1 - 2 * (1 - share) * (1 - share);
	return ease == IN ? share * share : ease == OUT ? share * (2 - share) : share;
}

static double value_at(const struct timed *timed, const struct motion *motion, int64_t time)
{
	double past = (double)(time - timed->start);

	if (motion->repeat == ONCE && past >= motion->length)
		return timed->to;
	if (past <= 0)
		return timed->from;
	past = fmod(past, motion->repeat == BOUNCE ? 2 * motion->length : motion->length);
	return timed->from +
	       (timed->to - timed->from) *
		       eased(motion->ease, fmin(past, 2 * motion->length - past) / motion->length);
}

/* The epsilon keeps a value that should be whole from falling just short. */
static int64_t whole_at(const struct timed *timed, const struct motion *motion, int64_t time)
{
	return (int64_t)floor(value_at(timed, motion, time) + 1e-9);
}

static void write_value(struct timed *timed, const struct motion *motion, int64_t time,
			bool in_percent)
{
	if (motion->digits)
		sprintf(timed->text, "%0*" PRId64 "%s", motion->digits,
			whole_at(timed, motion, time), in_percent ? "%" : "");
	else
		timed_write_value(timed, value_at(timed, motion, time), in_percent);
}

static int64_t next_change(const struct timed *timed, const struct motion *motion,
			   const struct assets *assets)
{
	int64_t end =
		motion->repeat == ONCE ? timed->start + (int64_t)motion->length : SCANOUT_NEVER;
	int64_t now = assets->time, due = MAX(now, timed->start) + assets->frame_length;

	if (now >= end || timed->from == timed->to)
		return SCANOUT_NEVER;
	for (int i = 0; motion->digits && i < FRAMES_AHEAD &&
			whole_at(timed, motion, due) == whole_at(timed, motion, now);
	     i++)
		due += assets->frame_length;
	return MIN(due, end);
}

static void evaluate_animate(struct args *args, struct timed *timed)
{
	struct motion motion = read_motion(args);
	const struct word *word = option(args, "restart");
	uint64_t restart = word ? hash_text(0, word->text) : 0;
	const struct assets *assets = args->assets;

	if (args->failed || args_only_checking(args))
		return;
	if (!*timed->text || timed->restart != restart) {
		timed->restart = restart;
		timed->start = assets->start + motion.delay;
		timed->from = motion.from;
	} else if (motion.repeat != ONCE) {
		timed->from = motion.from;
	} else if (motion.to != timed->to) {
		timed->from = value_at(timed, &motion, assets->time);
		timed->start = MAX(timed->start, assets->time);
	}
	timed->to = motion.to;
	timed->origin = FROM_TIME | FROM_ANIMATE;
	if (assets->motion == SCANOUT_MOTION_FINISHED && motion.repeat == ONCE)
		timed->start = MIN(timed->start, assets->time - (int64_t)motion.length);
	write_value(timed, &motion, assets->time,
		    is_in_percent(&args->words[1]) || is_in_percent(option(args, "from")));
	timed->due = next_change(timed, &motion, assets);
}

const struct kind animate_kind = {
	.name = "animate",
	.usage = "NAME TO SECONDS",
	.arguments = 3,
	.options = { "from", "delay", "ease", "repeat", "digits", "restart" },
	.evaluate = evaluate_animate,
};
