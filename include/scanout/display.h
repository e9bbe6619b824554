/* SPDX-License-Identifier: MIT */
/*
 * A display is zero or more outputs, which can come and go. It says when one needs a frame, so
 * this loop serves one screen or five, and follows every change to them:
 *
 *	while (scanout_display_next_event(display, -1, &event, &error) &&
 *	       event.type != SCANOUT_EVENT_QUIT)
 *		if (event.type == SCANOUT_EVENT_FRAME) {
 *			draw(scanout_output_begin(event.output, &error));
 *			scanout_output_present(event.output, NULL, 0, &error);
 *		}
 *
 * A program with no loop can begin a frame on scanout_display_output(display, 0) at any time.
 * Nothing on screen changes before the first frame is begun.
 *
 * SCANOUT_LEGACY=1 in the environment uses the legacy KMS calls even where atomic ones exist.
 */
#ifndef SCANOUT_DISPLAY_H
#define SCANOUT_DISPLAY_H

#include <scanout/draw.h>

#define SCANOUT_MAX_DISPLAY_SIDE 16384

struct scanout_display;
struct scanout_output;

struct scanout_display_options {
	/*
	 * The path of a card or of an fbdev node, "memory" for one output in memory, or "window"
	 * for one on the desktop. NULL takes SCANOUT_DEVICE from the environment. Without that it
	 * uses every card, and the fbdev nodes for as long as there is no card.
	 */
	const char *device;
	/* The one output to use, such as "HDMI-A-1". NULL uses all that are connected. */
	const char *connector;
	/*
	 * The mode. 0 keeps the one that is set, else takes the preferred. In memory that is
	 * 1920x1080, and a window fits the desktop.
	 */
	int width, height;
	/* With a size: the mode nearest to this rate in hertz, and within 1 of it. 0 takes any. */
	double refresh;
	/* XRGB8888 or RGB565. 0 takes the one that the driver prefers. */
	enum scanout_format format;
	/* How to rotate the picture. 0 follows the panel, unless `ignore_orientation` is set. */
	enum scanout_rotation rotation;
	bool ignore_orientation;
	/*
	 * Open even with no display, and let outputs arrive as events. A mode or a format that an
	 * output lacks is then SCANOUT_EVENT_TROUBLE, and the usual one is used.
	 */
	bool wait;
	/*
	 * Open even if another program owns the display. It then starts as if it had been released,
	 * with SCANOUT_EVENT_REPLACED, and can stand by under a cover.
	 */
	bool behind;
	/* Draw off screen and flip, so that nothing tears, at the cost of a second buffer. */
	bool page_flip;
	/* Draw in ordinary memory, which is quick to blend on, and copy the damage out. */
	bool shadow;
	/*
	 * Leave the rotation to the caller, and so never need a shadow: canvases and damage are as
	 * the buffer is scanned. See scanout_output_rotation().
	 */
	bool unrotated;

	/* A black border on every side: this share of the shorter side, plus this many pixels. */
	double margin_share;
	int margin;
	/*
	 * From 2 to 256 evenly spaced grays, by ordered dither, which takes a shadow. With
	 * `unrotated` that too is left to the caller: see scanout_output_grays(). 0 is what the
	 * panel has.
	 */
	int grays;
	/* libinput's calibration: x' = ax + by + c and y' = dx + ey + f. All zero is none. */
	float touch_matrix[6];

	uint64_t reserved[6];
};

enum scanout_device_trait {
	/* The machine's own screens, which come and go, and have its console and backlight. */
	SCANOUT_DEVICE_HARDWARE = 1 << 0,
	/* Somebody can see it. */
	SCANOUT_DEVICE_VISIBLE = 1 << 1,
	/* It takes any width and height, and not only those of a list of modes. */
	SCANOUT_DEVICE_ANY_SIZE = 1 << 2,
};

/*
 * Returns the set of enum scanout_device_trait for `device`, which is as in struct
 * scanout_display_options. Opens nothing.
 */
SCANOUT_API unsigned scanout_device_traits(const char *device);

/*
 * Opens a display. Fails with SCANOUT_ERROR_NO_DISPLAY, SCANOUT_ERROR_PERMISSION or
 * SCANOUT_ERROR_BUSY when there is nothing to draw on. For a connector, mode or format that is not
 * there, the message lists those that are.
 */
SCANOUT_API struct scanout_display *
scanout_display_open(const struct scanout_display_options *options, struct scanout_error *error);

/* Frees the display and its outputs, and restores the console, the terminal and the signal mask. */
SCANOUT_API void scanout_display_close(struct scanout_display *display);

/*
 * Keeps the text console off the picture from the first frame until the display is closed, and
 * turns keys and the signals that end a program into events. It blocks those signals instead of
 * handling them, so call it before any thread starts, and keep reading events.
 *
 * Started from a virtual terminal, the program uses that one. Otherwise it takes a free one
 * numbered 7 or above, and returns to the previous one at the end. It is no failure that there
 * are no virtual terminals, or that this user may not take one. Only hardware takes one.
 *
 * Keys come from that virtual terminal, and from the controlling terminal while the program is in
 * its foreground. Switching terminals and Ctrl-Z are dealt with inside the event calls, which use
 * SIGRTMIN+8 and SIGRTMIN+9 for it. An ignored SIGHUP stays ignored.
 *
 * Where the keyboard would type into a terminal that the program does not read, it is grabbed while
 * the picture is up. SCANOUT_EVENT_TROUBLE says so if this user may not do that.
 *
 * Touch screens are read too, from the first frame on, as far as this user may open them.
 */
SCANOUT_API bool scanout_display_take_console(struct scanout_display *display,
					      struct scanout_error *error);

/*
 * Sets whether all keys are reported, for a program that forwards them as a terminal does. Ctrl-C,
 * Ctrl-Z and Ctrl-\ then become keys instead of signals, and keys that have `modifiers` are
 * reported too.
 */
SCANOUT_API void scanout_display_pass_keys(struct scanout_display *display, bool passes);

enum scanout_cover {
	/* Hide the console. Without this it has the screen, and no frames are asked for. */
	SCANOUT_COVER_HIDE = 1 << 0,
	/*
	 * Report what is typed, by the console's keymap. Without this the only key is Esc. Either
	 * way the keyboards are grabbed until a successor has drawn. If one cannot be, the terminal
	 * that was in front at the start is read.
	 */
	SCANOUT_COVER_READ = 1 << 1,
	/* Ignore the kernel's chords, and undo a switch that would show the console. */
	SCANOUT_COVER_LOCK = 1 << 2,
	/* Closing the display leaves the console hidden, and the picture in its buffer. */
	SCANOUT_COVER_KEEP = 1 << 3,
};

/*
 * Hides the console for a splash, in place of scanout_display_take_console(). `flags` is a set of
 * enum scanout_cover. It takes no terminal, so the next program finds the terminals as it would
 * have. Instead the kernel's console is unbound from the display, from the first frame on, and a
 * child process binds it again if this one is killed. Call it again to change the flags. It needs
 * root; for another user it acts as scanout_display_take_console().
 *
 * A switch to another terminal shows the console until the switch back, unless an application makes
 * it as it starts or ends. docs/splash.md has the rule.
 *
 * Once replaced, a display with a cover frees its buffers and stands by for SCANOUT_EVENT_VACATED.
 */
SCANOUT_API bool scanout_display_cover_console(struct scanout_display *display, unsigned flags,
					       struct scanout_error *error);

/*
 * Brings text and the first virtual terminal back after a program that had taken or covered the
 * console was killed. It does nothing unless they were left that way, and fails with
 * SCANOUT_ERROR_BUSY if it would wipe the picture of a program that owns a card. It needs root.
 */
SCANOUT_API bool scanout_console_recover(struct scanout_error *error);

/*
 * Lets another program have the display, and holds the picture until that program has shown its
 * own, which SCANOUT_EVENT_REPLACED reports. Closing the display after that leaves the screen and
 * the virtual terminal as they are.
 *
 * Frames may still be drawn. They do not flip, and on many drivers they reach the screen only
 * through scanout_player_sync(). A new output is lit if no other program owns its card by then.
 */
SCANOUT_API void scanout_display_release(struct scanout_display *display);

/*
 * Returns whether the program that has replaced this one draws in /dev/fb0. The console shares that
 * buffer, so closing a display with a cover before SCANOUT_EVENT_VACATED erases its picture.
 */
SCANOUT_API bool scanout_display_successor_uses_fbdev(const struct scanout_display *display);

/*
 * Undoes scanout_display_release(). Fails with SCANOUT_ERROR_BUSY once another program has the
 * display.
 */
SCANOUT_API bool scanout_display_reclaim(struct scanout_display *display,
					 struct scanout_error *error);

/*
 * Switches every output off or on. While they are off no frames are asked for, and an output that
 * is plugged in stays dark. Fails with SCANOUT_ERROR_BUSY if another program has the display.
 */
SCANOUT_API bool scanout_display_set_power(struct scanout_display *display, bool on,
					   struct scanout_error *error);

/* Returns false while scanout_display_set_power() has the outputs switched off. */
SCANOUT_API bool scanout_display_is_on(const struct scanout_display *display);

/*
 * Sets every backlight of the machine, from 0 to 100. The level outlasts the program. Fails with
 * SCANOUT_ERROR_UNSUPPORTED if there is none.
 */
SCANOUT_API bool scanout_display_set_brightness(struct scanout_display *display, double percent,
						struct scanout_error *error);

/*
 * Recovers from the SIGBUS that some drivers raise when a card is removed during drawing. Call it
 * from the handler, with si_addr. Returns true if the address was in one of the display's buffers
 * and is now ordinary memory, so that the handler can return. It is async-signal-safe.
 */
SCANOUT_API bool scanout_display_absorb_fault(struct scanout_display *display, const void *address);

/* Later releases may add types: ignore those that you do not know. */
enum scanout_event_type {
	SCANOUT_EVENT_NONE, /* the timeout passed */
	/* `output` is new, has changed, has lost its picture, or is ready for a requested frame. */
	SCANOUT_EVENT_FRAME,
	/* `output` has gone. It stays valid, but shows nothing, until the next event is read. */
	SCANOUT_EVENT_OUTPUT_REMOVED,
	SCANOUT_EVENT_KEY,  /* `key` was typed */
	SCANOUT_EVENT_QUIT, /* `signal` (SIGINT, SIGTERM, SIGHUP or SIGQUIT) asks for an exit */
	/* Since the release, another program has shown a frame. No more frames are asked for. */
	SCANOUT_EVENT_REPLACED,
	/* A fault that may pass. The display carries on, and `trouble` is worth logging. */
	SCANOUT_EVENT_TROUBLE,
	/* The program that replaced this one has gone, and the display is released once more. */
	SCANOUT_EVENT_VACATED,
	/*
	 * A finger, or an absolute pointer with its button held, is at `x`, `y` in the upright
	 * picture of `output`, which is the first. In a margin those lie outside the picture.
	 */
	SCANOUT_EVENT_TOUCH_DOWN,
	SCANOUT_EVENT_TOUCH_MOVE,
	SCANOUT_EVENT_TOUCH_UP,
};

/* A key is the Unicode character that it types, or one of these. */
enum scanout_key {
	SCANOUT_KEY_ENTER = '\n',
	SCANOUT_KEY_ESCAPE = 0x1b,
	SCANOUT_KEY_BACKSPACE = 0x7f,
	SCANOUT_KEY_UP = 0x110000,
	SCANOUT_KEY_DOWN,
	SCANOUT_KEY_LEFT,
	SCANOUT_KEY_RIGHT,
	SCANOUT_KEY_PAGE_UP,
	SCANOUT_KEY_PAGE_DOWN,
	SCANOUT_KEY_HOME,
	SCANOUT_KEY_END,
	SCANOUT_KEY_INSERT,
	SCANOUT_KEY_DELETE,
	SCANOUT_KEY_BACK_TAB,
	SCANOUT_KEY_F1, /* The other function keys follow in order. */
	SCANOUT_KEY_F12 = SCANOUT_KEY_F1 + 11,
};

/* Shift and Ctrl are not reported where they have made the character, as in 'A' or Ctrl-A. */
enum scanout_modifier {
	SCANOUT_MODIFIER_SHIFT = 1 << 0,
	SCANOUT_MODIFIER_ALT = 1 << 1,
	SCANOUT_MODIFIER_CTRL = 1 << 2,
};

struct scanout_event {
	enum scanout_event_type type;
	struct scanout_output *output;
	uint32_t key;
	int signal;
	const struct scanout_error *trouble; /* valid until the next event is read */

	double x, y;
	unsigned modifiers; /* held with `key`; see scanout_display_pass_keys() */

	uint64_t reserved[2];
};

#define SCANOUT_MAX_POSTED_EVENTS 64

/*
 * Queues a copy of any event, for a test with no keyboard or touch screen. It changes nothing else.
 * `output` must be one of the display's, and NULL in a touch or a frame is the first. Fails with
 * SCANOUT_ERROR_BUSY while the queue is full.
 */
SCANOUT_API bool scanout_display_post_event(struct scanout_display *display,
					    const struct scanout_event *event,
					    struct scanout_error *error);

/* Waits up to `timeout_ms` for an event: 0 does not wait, and -1 has no limit. */
SCANOUT_API bool scanout_display_next_event(struct scanout_display *display, int timeout_ms,
					    struct scanout_event *event,
					    struct scanout_error *error);

/*
 * Returns a descriptor for the caller's own event loop. It polls readable for as long as
 * scanout_display_next_event() may have an event.
 */
SCANOUT_API int scanout_display_fd(const struct scanout_display *display);

/* Returns the output at `index`, from 0, or NULL past the last. Only events change the list. */
SCANOUT_API struct scanout_output *scanout_display_output(const struct scanout_display *display,
							  size_t index);

/* Returns the kernel's name for the connector, such as "HDMI-A-1"; or "memory" or "window". */
SCANOUT_API const char *scanout_output_name(const struct scanout_output *output);

/* Return the size of the upright picture, without the margin. */
SCANOUT_API int scanout_output_width(const struct scanout_output *output);
SCANOUT_API int scanout_output_height(const struct scanout_output *output);

/* Returns the clockwise turn that takes the upright picture to the buffer as it is scanned. */
SCANOUT_API enum scanout_rotation scanout_output_rotation(const struct scanout_output *output);

/* Returns the format of the output's canvases: XRGB8888 or RGB565. */
SCANOUT_API enum scanout_format scanout_output_format(const struct scanout_output *output);

/* Returns how many grays the output shows, or 0 for colour. */
SCANOUT_API int scanout_output_grays(const struct scanout_output *output);

/* Returns the refresh rate in hertz, or 60 where the driver does not say. */
SCANOUT_API double scanout_output_refresh(const struct scanout_output *output);

/* Stores the panel's red, green and blue in CIE 1931 xy, from its EDID, or zeros without one. */
SCANOUT_API void scanout_output_primaries(const struct scanout_output *output,
					  struct scanout_point primaries[3]);

/* Set and return a pointer that the output keeps for the caller. It is NULL at first. */
SCANOUT_API void scanout_output_set_data(struct scanout_output *output, void *data);
SCANOUT_API void *scanout_output_data(const struct scanout_output *output);

/* Asks for one SCANOUT_EVENT_FRAME, as soon as the output can show another frame. */
SCANOUT_API void scanout_output_request_frame(struct scanout_output *output);

/*
 * Returns the canvas to draw the next frame on, unclipped, valid until it is presented. It is the
 * scanout memory itself, which on many boards is slow to read, unless a shadow was asked for or the
 * output is rotated. If a flip is under way this waits for it; after SCANOUT_EVENT_FRAME it never
 * has to.
 *
 * When a driver refuses a frame, another CRTC, the other format and smaller modes are tried, as far
 * as the options leave them open. So take the size and the format after this call, or from the
 * canvas. If nothing works, this call and scanout_output_present() fail only if the output is the
 * only one, nothing has been shown yet and `wait` is off. Otherwise the frame goes unseen,
 * SCANOUT_EVENT_TROUBLE says why, as SCANOUT_ERROR_UNSUPPORTED, and the output is removed until a
 * later try.
 */
SCANOUT_API struct scanout_canvas *scanout_output_begin(struct scanout_output *output,
							struct scanout_error *error);

/*
 * Returns what the canvas from scanout_output_begin() holds: 1 for the last frame presented, 2 for
 * the one before it, and 0 for nothing but black.
 */
SCANOUT_API int scanout_output_buffer_age(const struct scanout_output *output);

/*
 * Shows the frame that scanout_output_begin() began. `damage` lists the `count` rectangles that
 * differ from the last frame; NULL means everything.
 */
SCANOUT_API bool scanout_output_present(struct scanout_output *output,
					const struct scanout_rect *damage, size_t count,
					struct scanout_error *error);

/*
 * Returns the frame last presented, with its margin, as it lies in scanout memory; NULL before the
 * first.
 */
SCANOUT_API const struct scanout_canvas *scanout_output_front(const struct scanout_output *output);

#endif
