/* SPDX-License-Identifier: MIT */
/* The player's notes on each output. A thread is given copies, since an output may go meanwhile. */
#ifndef PLAYER_SCREENS_H
#define PLAYER_SCREENS_H

#include <scanout/player.h>

#define CONNECTOR_NAME_SIZE 64

/* What a scene is laid out for. */
struct output_facts {
	uint64_t id; /* never used again */
	char connector[CONNECTOR_NAME_SIZE];
	struct scanout_screen screen; /* with no `connector` and no `time` */
};

struct screen {
	struct screen *next;
	struct scanout_output *output;
	struct output_facts facts;
	bool is_ready;	  /* for a frame, and owed one */
	bool is_owed_end; /* The display was released in the middle of a motion. */
	uint64_t sync;	  /* the last whose changes are painted here */
	int slide_frames; /* how many of the last frames were of the present slide, up to 2 */
};

/* All zero has none. */
struct screens {
	struct screen *first;
	uint64_t last_id;
};

#define for_each_screen(each, screens) \
	for (struct screen * (each) = (screens)->first; (each); (each) = (each)->next)

/* Makes them match the display's outputs, or with NULL none. Tells whether that changed any. */
bool screens_follow(struct screens *screens, const struct scanout_display *display);

/* Whether its output has changed since that call. */
bool screen_is_outdated(const struct screen *screen);

struct screen *screens_find(const struct screens *screens, const struct scanout_output *output);

bool output_facts_equal(const struct output_facts *a, const struct output_facts *b);

#endif
