// SPDX-License-Identifier: MIT
/* Folds HEIF's clap, irot and imir into one crop and one EXIF orientation. */
#include "loaders/converters/view.h"

#include <math.h>

#include "base/util.h"

static struct step reversed(struct step step)
{
	return (struct step){ -step.x, -step.y };
}

struct view view_of(uint32_t width, uint32_t height)
{
	return (struct view){ { 0, 0, (int)MIN(width, INT32_MAX), (int)MIN(height, INT32_MAX) },
			      { 1, 0 },
			      { 0, 1 } };
}

/* The offset is that of the crop's centre from the picture's. */
static void crop_along(struct scanout_rect *area, struct step step, double wanted, double offset)
{
	int *start = step.x ? &area->x : &area->y, *length = step.x ? &area->width : &area->height;
	double first = floor((*length - round(wanted)) / 2 + offset);
	double end = fmin(first + round(wanted), *length);

	first = fmax(first, 0);
	if (first >= end)
		return;
	*start += (int)(step.x + step.y > 0 ? first : *length - end);
	*length = (int)(end - first);
}

void view_crop(struct view *view, const uint32_t fractions[8])
{
	double values[4];

	for (size_t i = 0; i < ARRAY_SIZE(values); i++) {
		if (!fractions[2 * i + 1])
			return;
		values[i] = (double)(int32_t)fractions[2 * i] / fractions[2 * i + 1];
	}
	crop_along(&view->area, view->right, values[0], values[2]);
	crop_along(&view->area, view->down, values[1], values[3]);
}

void view_turn(struct view *view, unsigned quarters_left)
{
	for (unsigned i = 0; i < quarters_left % 4; i++)
		*view = (struct view){ view->area, view->down, reversed(view->right) };
}

void view_mirror(struct view *view, bool left_to_right)
{
	struct step *step = left_to_right ? &view->right : &view->down;

	*step = reversed(*step);
}

struct wire_facts view_facts(struct view view)
{
	/* The indices say whether the sides swap, and whether each step goes backwards. */
	static const uint8_t exif_numbers[2][2][2] = { { { 1, 4 }, { 2, 3 } },
						       { { 5, 8 }, { 6, 7 } } };

	return (struct wire_facts){
		.width = (uint32_t)view.area.width,
		.height = (uint32_t)view.area.height,
		.orientation = exif_numbers[!view.right.x][view.right.x + view.right.y < 0]
					   [view.down.x + view.down.y < 0],
	};
}
