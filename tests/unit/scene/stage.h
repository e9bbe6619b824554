/* SPDX-License-Identifier: MIT */
/* A scene, a view of it and a canvas, for tests. */
#ifndef TESTS_UNIT_SCENE_STAGE_H
#define TESTS_UNIT_SCENE_STAGE_H

#include <scanout/scanout.h>

#include "tests/unit/support/test.h"

/* One pixel, red for 40 ms and blue for 70, for ever. */
#define BLINKING_GIF                                       \
	"GIF89a\1\0\1\0\x80\0\0\xff\0\0\0\0\xff"           \
	"!\xff\vNETSCAPE2.0\3\1\0\0\0"                     \
	"!\xf9\4\0\4\0\0\0,\0\0\0\0\1\0\1\0\0\2\2\x44\1\0" \
	"!\xf9\4\0\7\0\0\0,\0\0\0\0\1\0\1\0\0\2\2\x4c\1\0;"

struct stage {
	struct scanout_scene *scene;
	struct scanout_view *view;
	struct scanout_canvas *canvas;
	struct scanout_screen screen;
	struct scanout_damage damage;
	struct scanout_error error;
	bool painted;
};

/* The scene is named "test". */
void stage_init(struct stage *stage, int width, int height);
void stage_finish(struct stage *stage);

bool stage_feed(struct stage *stage, const char *text);
/* Paints whether the update works or not, and returns which. */
bool stage_paint(struct stage *stage);
/* Feeds a whole scene and paints it, or ends the test. */
void stage_draw(struct stage *stage, const char *text);

uint32_t rgb_at(const struct scanout_canvas *canvas, int x, int y);
bool canvases_equal(const struct scanout_canvas *a, const struct scanout_canvas *b);
/* The box around all that is not black. */
struct scanout_rect lit_box(const struct scanout_canvas *canvas);

#endif
