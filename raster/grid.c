// SPDX-License-Identifier: MIT
/* Flips and turns a grid by changing its steps, and reads its rows and tiles. */
#include "raster/grid.h"

#include "raster/kernels/kernels.h"

static void mirror_x(struct pixel_grid *grid)
{
	grid->origin += (grid->width - 1) * grid->step_x;
	grid->step_x = -grid->step_x;
}

static void mirror_y(struct pixel_grid *grid)
{
	grid->origin += (grid->height - 1) * grid->step_y;
	grid->step_y = -grid->step_y;
}

struct pixel_grid grid_of(const struct scanout_canvas *canvas, struct scanout_rect crop,
			  enum scanout_flip flip, enum scanout_rotation rotation)
{
	struct pixel_grid grid = { canvas_at(canvas, crop.x, crop.y),
				   format_bytes(canvas->format),
				   canvas->stride,
				   crop.width,
				   crop.height,
				   canvas->format };

	if (flip & SCANOUT_FLIP_HORIZONTAL)
		mirror_x(&grid);
	if (flip & SCANOUT_FLIP_VERTICAL)
		mirror_y(&grid);
	if (rotation_swaps_sides(rotation))
		grid = (struct pixel_grid){ grid.origin, grid.step_y, grid.step_x,
					    grid.height, grid.width,  grid.format };
	if (rotation == SCANOUT_ROTATE_90 || rotation == SCANOUT_ROTATE_180)
		mirror_x(&grid);
	if (rotation == SCANOUT_ROTATE_180 || rotation == SCANOUT_ROTATE_270)
		mirror_y(&grid);
	return grid;
}

static void read_row(const struct pixel_grid *grid, int x, int y, int count, uint32_t *out)
{
	if (grid->format != SCANOUT_FORMAT_RGB565 && grid->step_x == -4)
		kernels()->reverse(out, grid_at(grid, x, y), count);
	else if (grid->format != SCANOUT_FORMAT_RGB565)
		for (int i = 0; i < count; i++)
			out[i] = *(const uint32_t *)grid_at(grid, x + i, y);
	else if (grid->step_x == 2)
		kernels()->unpack_565(out, grid_at(grid, x, y), count);
	else
		for (int i = 0; i < count; i++)
			out[i] = pixel_from_565(*(const uint16_t *)grid_at(grid, x + i, y));
}

void grid_read(const struct pixel_grid *grid, struct scanout_rect part, uint32_t *out)
{
	int last = part.height - 1;

	if (grid->format == SCANOUT_FORMAT_RGB565 || (grid->step_y != 4 && grid->step_y != -4))
		for (int y = 0; y <= last; y++)
			read_row(grid, part.x, part.y + y, part.width, out + y * part.width);
	else if (grid->step_y > 0)
		kernels()->transpose(out, part.width, grid_at(grid, part.x, part.y),
				     grid->step_x / 4, part.width, part.height);
	else
		kernels()->transpose(out + last * part.width, -part.width,
				     grid_at(grid, part.x, part.y + last), grid->step_x / 4,
				     part.width, part.height);
}

const uint32_t *grid_row(const struct pixel_grid *grid, int x, int y, int count, uint32_t *buffer)
{
	if (grid_is_direct(grid))
		return grid_at(grid, x, y);
	read_row(grid, x, y, count, buffer);
	return buffer;
}
