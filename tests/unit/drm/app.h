/* SPDX-License-Identifier: MIT */
/* A program that draws through the public API on the simulated kernel, and notes its events. */
#ifndef TESTS_UNIT_DRM_APP_H
#define TESTS_UNIT_DRM_APP_H

#include <scanout/scanout.h>

#include "tests/unit/drm/fake.h"

#define HDMI DRM_MODE_CONNECTOR_HDMIA

extern struct app {
	struct scanout_display *display;
	struct scanout_error error; /* of the last call that failed */
	struct scanout_error trouble;
	int picture;	/* which one it draws */
	bool animating; /* each frame is the next picture, and asks for another */
	int frames, removals, troubles, replacements, failures;
	int tears; /* frames after the first that were drawn on what `watched` was showing */
	const struct fake_connector *watched;
} app;

/* Defines a test that runs on a fresh machine with each kind of commit, and must leak nothing. */
#define MACHINE_TEST(name)             \
	static void name##_body(void); \
	static void name(void)         \
	{                              \
		app_test(name##_body); \
	}                              \
	static void name##_body(void)

void app_test(void (*body)(void));

/* As CHECK, and says which kind of commit was in use. */
#define EXPECT(condition) CHECK(condition, "%s: %s", fake.atomic ? "atomic" : "legacy", #condition)

/* An HDMI connector with a monitor on it. */
struct fake_connector *add_monitor(struct fake_card *card, int width, int height);

bool app_open(struct scanout_display_options options);
void app_close(void);

/* Opens the display, and draws the first frames. */
void app_start(struct scanout_display_options options);

/* Handles events for this much simulated time. */
void app_run(int milliseconds);

void app_draw(struct scanout_output *output);

/* Asks for a frame of the next picture on every output. */
void app_change_picture(void);

/* Whether the monitor has exactly this picture at this size, with the padding untouched. */
bool shows_picture(const struct fake_connector *connector, int picture, int width, int height);

/* The same for the current picture and the monitor's first mode. */
bool is_up_to_date(const struct fake_connector *connector);

#endif
