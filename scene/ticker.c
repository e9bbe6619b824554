// SPDX-License-Identifier: MIT
/* Works out a ticker's offset from the time at which its text first showed. */
#include "scene/ticker.h"

#include <math.h>
#include <stdlib.h>

#include "base/error.h"

#define GAP_IN_LINES 2
#define SLOWEST	     1e-3
#define FASTEST	     1e6

/* Moves a whole number of pixels in each frame at 60 Hz, which looks smooth. */
double ticker_usual_speed(double text_size)
{
	return text_size < 12 ? 30 : round(text_size / 20) * 60;
}

static struct asset *find_start(struct assets *assets, const char *words,
				struct scanout_error *error)
{
	static const struct asset_type type = { free };
	struct asset_key key = { &type, words, strlen(words) };
	struct asset *asset = assets_find(assets, key);
	int64_t *start = asset ? NULL : malloc(sizeof(*start));

	if (!asset && !start)
		fail_memory(error);
	if (!start)
		return asset;
	*start = SCANOUT_NEVER;
	asset = assets_add(assets, key, start, sizeof(*start), error);
	if (asset)
		asset_keep_only_in_use(asset);
	return asset;
}

bool ticker_start(struct ticker *ticker, struct args *args, struct scanout_text_metrics text,
		  int width, double speed)
{
	int period = text.width + GAP_IN_LINES * text.line_height;

	*ticker = (struct ticker){
		.start = find_start(args->assets, args->words[0].text, args->error),
		.speed = speed < SLOWEST ? 0 : fmin(speed, FASTEST),
		.home = text.from_right ? width - text.width : 0,
		.period = text.from_right ? -period : period,
	};
	return ticker->start;
}

int64_t ticker_advance(struct ticker *ticker, const struct assets *assets)
{
	int64_t *started = ticker->start->object, start;
	double moved;

	if (*started == SCANOUT_NEVER && assets->is_ahead)
		return assets->time;
	start = *started = *started == SCANOUT_NEVER ? assets->start : *started;
	moved = floor((double)(assets->time - start) * ticker->speed / 1000 + 0.5);
	ticker->offset = ticker->home - (int)copysign(fmod(moved, ticker->period), ticker->period);
	if (ticker->speed == 0)
		return SCANOUT_NEVER;
	return MAX(start + (int64_t)ceil((moved + 0.5) * 1000 / ticker->speed), assets->time + 1);
}
