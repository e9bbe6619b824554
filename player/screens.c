// SPDX-License-Identifier: MIT
#include "player/screens.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool output_facts_equal(const struct output_facts *a, const struct output_facts *b)
{
	bool equal = a->id == b->id && a->screen.width == b->screen.width &&
		     a->screen.height == b->screen.height &&
		     a->screen.refresh == b->screen.refresh && a->screen.grays == b->screen.grays;

	for (size_t i = 0; i < 3; i++)
		equal &= a->screen.primaries[i].x == b->screen.primaries[i].x &&
			 a->screen.primaries[i].y == b->screen.primaries[i].y;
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

/* Tells whether they have changed. */
static bool read_facts(struct screen *screen)
{
	struct output_facts before = screen->facts, *facts = &screen->facts;

	facts->screen.width = scanout_output_width(screen->output);
	facts->screen.height = scanout_output_height(screen->output);
	facts->screen.refresh = scanout_output_refresh(screen->output);
	facts->screen.grays = scanout_output_grays(screen->output);
	scanout_output_primaries(screen->output, facts->screen.primaries);
	return !output_facts_equal(&before, facts);
}

bool screen_is_outdated(const struct screen *screen)
{
	struct screen copy = *screen;

	return read_facts(&copy);
}

static struct screen *create_screen(struct screens *screens, struct scanout_output *output)
{
	struct screen *screen = calloc(1, sizeof(*screen));

	if (!screen)
		return NULL;
	screen->output = output;
	screen->facts.id = ++screens->last_id;
	snprintf(screen->facts.connector, CONNECTOR_NAME_SIZE, "%s", scanout_output_name(output));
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
		changed |= read_facts(*link);
		link = &(*link)->next;
	}
}
