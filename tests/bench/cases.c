// SPDX-License-Identifier: MIT
/* The table of benchmark cases. */
#include "tests/bench/bench.h"

#define FULL_SCREEN .width = SCREEN_WIDTH, .height = SCREEN_HEIGHT
#define COPY	    .mode = SCANOUT_BLIT_COPY
#define SHAPES(kind, across, down) \
	.shape = (kind), .width = (across), .height = (down), .color = { 40, 160, 250, 200 }
#define ARCS(size, sweep) SHAPES(ARC, size, size), .points = 1, .degrees = (sweep)
#define GRADIENT(kind)	  SHAPE, .shape = SCREEN, FULL_SCREEN, .gradient = SCANOUT_GRADIENT_##kind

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
	{ "5,000 discs of 16", SHAPE, 5000, ARCS(16, 360) },
	{ "500 discs of 128", SHAPE, 500, ARCS(128, 360) },
	{ "100 rings of 256", SHAPE, 100, ARCS(256, 360), .stroke = 16 },
	{ "100 arcs of 256", SHAPE, 100, ARCS(256, 250), .stroke = 16 },
	{ "10 arcs of 800", SHAPE, 10, ARCS(800, 250), .stroke = 50 },
	{ "300 rounded rectangles", SHAPE, 300, SHAPES(BOX, 200, 100), .radius = 20 },
	{ "300 rounded borders", SHAPE, 300, SHAPES(BOX, 200, 100), .radius = 20, .stroke = 3 },
	{ "5,000 triangles", SHAPE, 5000, SHAPES(POLYGON, 32, 32), .points = 3 },
	{ "500 polygons of 10", SHAPE, 500, SHAPES(POLYGON, 128, 128), .points = 10 },
	{ "100 polygons of 40", SHAPE, 100, SHAPES(POLYGON, 256, 256), .points = 40 },
	{ "10 plots of 500", SHAPE, 10, SHAPES(PLOT, 800, 300), .points = 500, .stroke = 3 },
	{ "2 plots of 5,000", SHAPE, 2, SHAPES(PLOT, 1800, 300), .points = 5000, .stroke = 3 },
	{ "1,000 wide lines", SHAPE, 1000, SHAPES(POLYGON, 256, 256), .points = 2, .stroke = 6 },
	{ "500 filled curves", SHAPE, 500, SHAPES(CURVES, 128, 128), .points = 13 },
	{ "500 stroked curves", SHAPE, 500, SHAPES(CURVES, 128, 128), .points = 13, .stroke = 4 },
	{ "linear gradient", GRADIENT(LINEAR) },
	{ "radial gradient", GRADIENT(RADIAL) },
	{ "conic gradient", GRADIENT(CONIC) },
	{ 0 },
};
