// SPDX-License-Identifier: MIT
#include "raster/view.h"

#include "raster/kernels/kernels.h"

static void mirror_x(struct view *view)
{
	view->origin += (view->width - 1) * view->step_x;
	view->step_x = -view->step_x;
}

static void mirror_y(struct view *view)
{
	view->origin += (view->height - 1) * view->step_y;
	view->step_y = -view->step_y;
}

struct view view_of(const struct scanout_canvas *canvas, struct scanout_rect crop,
		    enum scanout_flip flip, enum scanout_rotation rotation)
{
	struct view view = { canvas_at(canvas, crop.x, crop.y),
			     format_bytes(canvas->format),
			     canvas->stride,
			     crop.width,
			     crop.height,
			     canvas->format };

	if (flip & SCANOUT_FLIP_HORIZONTAL)
		mirror_x(&view);
	if (flip & SCANOUT_FLIP_VERTICAL)
		mirror_y(&view);
	if (rotation_swaps_sides(rotation))
		view = (struct view){ view.origin, view.step_y, view.step_x,
				      view.height, view.width,	view.format };
	if (rotation == SCANOUT_ROTATE_90 || rotation == SCANOUT_ROTATE_180)
		mirror_x(&view);
	if (rotation == SCANOUT_ROTATE_180 || rotation == SCANOUT_ROTATE_270)
		mirror_y(&view);
	return view;
}

static void read_row(const struct view *view, int x, int y, int count, uint32_t *out)
{
	if (view->format != SCANOUT_FORMAT_RGB565 && view->step_x == -4)
		kernels()->reverse(out, view_at(view, x, y), count);
	else if (view->format != SCANOUT_FORMAT_RGB565)
		for (int i = 0; i < count; i++)
			out[i] = *(const uint32_t *)view_at(view, x + i, y);
	else if (view->step_x == 2)
		kernels()->unpack_565(out, view_at(view, x, y), count);
	else
		for (int i = 0; i < count; i++)
			out[i] = pixel_from_565(*(const uint16_t *)view_at(view, x + i, y));
}

void view_read(const struct view *view, struct scanout_rect part, uint32_t *out)
{
	int last = part.height - 1;

	if (view->format == SCANOUT_FORMAT_RGB565 || (view->step_y != 4 && view->step_y != -4))
		for (int y = 0; y <= last; y++)
			read_row(view, part.x, part.y + y, part.width, out + y * part.width);
	else if (view->step_y > 0)
		kernels()->transpose(out, part.width, view_at(view, part.x, part.y),
				     view->step_x / 4, part.width, part.height);
	else
		kernels()->transpose(out + last * part.width, -part.width,
				     view_at(view, part.x, part.y + last), view->step_x / 4,
				     part.width, part.height);
}

const uint32_t *view_row(const struct view *view, int x, int y, int count, uint32_t *buffer)
{
	if (view_is_direct(view))
		return view_at(view, x, y);
	read_row(view, x, y, count, buffer);
	return buffer;
}
