// SPDX-License-Identifier: MIT
#include "tests/unit/scene/stage.h"

#include <string.h>

#include "raster/canvas.h"

void stage_init(struct stage *stage, int width, int height)
{
	*stage = (struct stage){ .screen = { .width = width, .height = height } };
	stage->scene = scanout_scene_create("test", NULL, NULL);
	stage->view = scanout_view_create(stage->scene, NULL);
	stage->canvas = scanout_canvas_create(width, height, SCANOUT_FORMAT_XRGB8888, NULL);
	REQUIRE(stage->scene && stage->view && stage->canvas);
}

void stage_finish(struct stage *stage)
{
	scanout_view_destroy(stage->view);
	scanout_scene_destroy(stage->scene);
	scanout_canvas_destroy(stage->canvas);
}

bool stage_feed(struct stage *stage, const char *text)
{
	return scanout_scene_feed(stage->scene, text, strlen(text), &stage->error);
}

bool stage_paint(struct stage *stage)
{
	struct scanout_paint_options options = { .buffer_age = stage->painted };
	bool updated = scanout_view_update(stage->view, &stage->screen, &stage->error);

	REQUIRE(scanout_view_paint(stage->view, stage->canvas, &options, &stage->damage, NULL));
	stage->painted = true;
	return updated;
}

void stage_draw(struct stage *stage, const char *text)
{
	bool drawn = stage_feed(stage, text) && scanout_scene_finish(stage->scene, &stage->error) &&
		     stage_paint(stage);

	REQUIRE(CHECK(drawn, "%s: %s", text, stage->error.message));
}

uint32_t rgb_at(const struct scanout_canvas *canvas, int x, int y)
{
	return scanout_color_to_argb(scanout_canvas_get_pixel(canvas, x, y)) & 0xffffff;
}

bool canvases_equal(const struct scanout_canvas *a, const struct scanout_canvas *b)
{
	for (int y = 0; y < a->bounds.height; y++)
		for (int x = 0; x < a->bounds.width; x++)
			if (rgb_at(a, x, y) != rgb_at(b, x, y))
				return false;
	return rect_equal(a->bounds, b->bounds);
}

struct scanout_rect lit_box(const struct scanout_canvas *canvas)
{
	struct scanout_rect box = { 0 };

	for (int y = 0; y < canvas->bounds.height; y++)
		for (int x = 0; x < canvas->bounds.width; x++)
			if (rgb_at(canvas, x, y))
				box = rect_union(box, (struct scanout_rect){ x, y, 1, 1 });
	return box;
}
