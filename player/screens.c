// SPDX-License-Identifier: MIT
/* Keeps the list of screens in step with the display's outputs. */
#include "player/screens.h"

#include <stdlib.h>

static bool info_equal(const struct scanout_screen *a, const struct scanout_screen *b)
{
	bool equal = a->width == b->width && a->height == b->height && a->refresh == b->refresh &&
		     a->grays == b->grays;

	for (size_t i = 0; i < 3; i++)
		equal &= a->primaries[i].x == b->primaries[i].x &&
			 a->primaries[i].y == b->primaries[i].y;
	return equal;
}

struct screen *screens_find(const struct screens *screens, const struct scanout_output *output)
{
	for_each_screen(screen, screens)
		if (screen->output == output)
			return screen;
	return NULL;
}

static struct scanout_output *output_at(const struct scanout_display *display, size_t index)
{
	return display ? scanout_display_output(display, index) : NULL;
}

/* Returns whether the output's properties have changed. */
static bool read_info(struct screen *screen)
{
	struct scanout_screen before = screen->info, *info = &screen->info;

	info->connector = scanout_output_name(screen->output);
	info->width = scanout_output_width(screen->output);
	info->height = scanout_output_height(screen->output);
	info->refresh = scanout_output_refresh(screen->output);
	info->grays = scanout_output_grays(screen->output);
	scanout_output_primaries(screen->output, info->primaries);
	if (info_equal(&before, info))
		return false;
	screen->revision++;
	return true;
}

bool screen_is_outdated(const struct screen *screen)
{
	struct screen copy = *screen;

	return read_info(&copy);
}

static struct screen *create_screen(struct screens *screens, struct scanout_output *output)
{
	struct screen *screen = calloc(1, sizeof(*screen));

	if (!screen)
		return NULL;
	screen->output = output;
	screen->id = ++screens->last_id;
	return screen;
}

/* The display keeps its outputs in order and adds new ones last, so one walk matches them up. */
bool screens_follow(struct screens *screens, const struct scanout_display *display)
{
	struct screen **link = &screens->first;
	bool changed = false;

	for (size_t i = 0;; i++) {
		struct scanout_output *output = output_at(display, i);

		while (*link && (*link)->output != output) {
			struct screen *gone = *link;

			*link = gone->next;
			free(gone);
			changed = true;
		}
		if (!output || (!*link && !(*link = create_screen(screens, output))))
			return changed;
		changed |= read_info(*link);
		link = &(*link)->next;
	}
}
