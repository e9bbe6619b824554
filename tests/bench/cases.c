// SPDX-License-Identifier: MIT
#include "tests/bench/bench.h"

#define FULL_SCREEN .width = SCREEN_WIDTH, .height = SCREEN_HEIGHT
#define COPY	    .mode = SCANOUT_BLIT_COPY

const struct bench_case bench_cases[] = {
	{ "fill", FILL, .color = { 30, 90, 200, 255 } },
	{ "translucent fill", FILL, .color = { 30, 90, 200, 100 } },
	{ "copy", BLIT, FULL_SCREEN, .blit = { COPY } },
	{ "colour key", BLIT, .picture = KEYED, FULL_SCREEN,
	  .blit = { COPY, .key = { 255, 0, 255, 255 } } },
	{ "colour key, unconverted", BLIT, .as_it_is = true, .picture = KEYED, FULL_SCREEN,
	  .blit = { COPY, .key = { 255, 0, 255, 255 } } },
	{ "full-frame blend", BLIT, .picture = VEIL, FULL_SCREEN },
	{ "blend times opacity", BLIT, .picture = VEIL, FULL_SCREEN, .blit.transparency = 0.4 },
	{ "cross-fade", BLIT, FULL_SCREEN, .blit.transparency = 0.4 },
	{ "logo, 8 times", BLIT, 8, .picture = LOGO, .width = 512, .height = 512 },
	{ "2,000 sprites", BLIT, 2000, .picture = LOGO, .width = 32, .height = 32 },
	{ "blend onto RGB565", BLIT, .onto_565 = true, .picture = VEIL, FULL_SCREEN,
	  .tolerance = 5 },
	{ "720p to 1080p, nearest", BLIT, .width = 1280, .height = SCREEN_HEIGHT * 2 / 3,
	  .blit = { COPY, FULL_SCREEN, .filter = SCANOUT_FILTER_NEAREST } },
	{ "720p to 1080p, smooth", BLIT, .width = 1280, .height = SCREEN_HEIGHT * 2 / 3,
	  .blit = { COPY, FULL_SCREEN } },
	{ "12 megapixels to 1080p", BLIT, .averages = true, .width = 4000,
	  .height = SCREEN_HEIGHT * 25 / 9,
	  .blit = { COPY, .width = 1440, .height = SCREEN_HEIGHT } },
	{ "quarter turn", BLIT, .width = SCREEN_HEIGHT, .height = SCREEN_WIDTH,
	  .blit = { COPY, .rotation = SCANOUT_ROTATE_90 } },
	{ "half turn", BLIT, FULL_SCREEN, .blit = { COPY, .rotation = SCANOUT_ROTATE_180 } },
	{ "256 pixels at 30 degrees", TURN, 20, .degrees = 30, .picture = LOGO, .width = 256,
	  .height = 256 },
	{ "5,000 DDA lines", LINES, 5000, .color = { 255, 255, 255, 255 }, .tolerance = 1 },
	{ "5,000 smooth lines", LINES, 5000, .color = { 255, 255, 255, 255 }, .line.smooth = true,
	  .tolerance = 6 },
	{ "100 lines of text", TEXT, 100, .color = { 255, 255, 255, 255 }, .width = 720,
	  .height = 30, .tolerance = 6 },
	{ 0 },
};
