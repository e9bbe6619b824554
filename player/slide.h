/* SPDX-License-Identifier: MIT */
/* One state of a scene, with a view of it for each screen. */
#ifndef PLAYER_SLIDE_H
#define PLAYER_SLIDE_H

#include "player/live_scene.h"
#include "player/screens.h"
#include "scene/view.h"

#define CONNECTOR_NAME_SIZE 64

enum slide_state {
	SLIDE_ASIDE,
	SLIDE_WANTED, /* to go on screen once it is ready */
	SLIDE_UP,
	SLIDE_LEAVING, /* being faded out */
	SLIDE_FAILED,
};

struct slide_view {
	struct slide_view *next;
	uint64_t screen_id, screen_revision;
	struct scanout_view *view;
};

struct scanout_slide {
	struct scanout_player *player;
	struct scanout_slide *next;
	struct live_scene *live;
	char connector[CONNECTOR_NAME_SIZE]; /* "" for all outputs */
	bool is_variation;
	struct variation variation;
	struct slide_view *views;

	enum slide_state state;
	uint64_t order; /* of the call that asked to show it */
	double fade;
	int64_t put_up_at; /* 0 if never shown */
	bool is_closed;

	/* Bit masks of event types: those that have occurred, and those not yet delivered. */
	unsigned history, pending;
	struct errors flaws; /* warnings about its pictures, held until it is painted */
	struct scanout_error failure;
};

/* Destroying the last slide of a live scene destroys the live scene too. */
struct scanout_slide *slide_create(struct live_scene *live, const char *connector,
				   struct scanout_error *error);
void slide_destroy(struct scanout_slide *slide);

bool slide_is_for(const struct scanout_slide *slide, const struct screen *screen);

static inline bool slide_has_had(const struct scanout_slide *slide,
				 enum scanout_player_event_type type)
{
	return slide->history & 1U << type;
}

/* Queues the event, unless the slide has had it. */
void slide_announce(struct scanout_slide *slide, enum scanout_player_event_type type);
void slide_fail(struct scanout_slide *slide, const struct scanout_error *error);

/* Returns NULL if the slide has no view for that screen. */
struct scanout_view *slide_view(const struct scanout_slide *slide, const struct screen *screen);
/* Returns NULL unless the view matches the screen's current mode and has all its pictures. */
struct scanout_view *slide_ready_view(const struct scanout_slide *slide,
				      const struct screen *screen);
bool slide_is_behind(const struct scanout_slide *slide, const struct screen *screen);

/* Convert between clock time (a moment) and the scene's time in milliseconds. */
int64_t slide_time_at(const struct scanout_slide *slide, int64_t moment);
int64_t slide_moment_of(const struct scanout_slide *slide, int64_t time);

/* Adds a missing view, copied from `original` if given. Returns false if out of memory. */
bool slide_add_view(struct scanout_slide *slide, const struct screen *screen,
		    struct scanout_view *original);
/* Updates the view, which must exist. Returns false if out of memory. */
bool slide_update(struct scanout_slide *slide, const struct screen *screen, int64_t now,
		  enum scanout_motion motion);
void slide_drop_view(struct slide_view **link);

#endif
