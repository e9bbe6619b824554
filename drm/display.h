/* SPDX-License-Identifier: MIT */
/* The private state of a display, and the functions that the files of drm/ share. */
#ifndef DRM_DISPLAY_H
#define DRM_DISPLAY_H

#include "base/list.h"
#include "base/once.h"
#include "base/trigger.h"
#include "console/keyboards.h"
#include "console/touch.h"
#include "drm/device.h"
#include "drm/fbdev/fb_screen.h"
#include "drm/kinds.h"
#include "drm/painter.h"

enum ownership {
	DISPLAY_OWNED,
	DISPLAY_RELEASED, /* holding the picture for a successor */
	DISPLAY_REPLACED,
};

#define FALLBACK_PATH "/dev/fb0"

/* The console's buffer, which the kernel shows while there is no DRM master. */
struct fallback {
	bool is_open;
	int fd;
	struct fb_screen screen;
	unsigned checks; /* for a successor, so far */
};

/* How many times other programs have the display's nodes open, as far as was seen. */
struct openers {
	struct trigger trigger;
	int folder_id, fallback_id; /* inotify watch descriptors */
	int of_cards, of_fallback;
	bool has_left_fallback; /* a writer has closed /dev/fb0 since the last check */
};

struct scanout_display {
	struct scanout_display_options options; /* its strings are the next two */
	char *device_path, *connector;
	const struct device_kind *kind;

	struct device *devices;
	struct scanout_output *outputs;
	struct scanout_output *removed;	 /* not yet reported */
	struct scanout_output *reported; /* destroyed at the next event */
	struct console *console;	 /* NULL unless it was taken */

	bool opened;	/* scanout_display_open() has returned */
	bool shown;	/* a frame has reached a screen */
	bool on_screen; /* drawing has begun on a device that shows the console */
	bool away;	/* the console or another virtual terminal has the screen */
	bool is_off;
	bool passes_keys;

	bool may_cover;
	unsigned cover_flags;
	struct cover *cover; /* NULL if a terminal was taken instead */
	struct keyboards keyboards;
	bool reads_vt; /* as of the last display_update_keyboards() */
	bool has_checked_keyboards;
	struct fallback fallback;
	struct openers openers;

	struct touch touch;
	bool touch_is_current; /* no input device was added since touch_open() */
	struct posted *posted;
	struct scanout_error posted_trouble; /* of the last event */

	int epoll;
	struct timer timer;
	struct trigger uevents, resumes;
	int64_t time_asleep; /* the machine's, since it booted */

	int64_t scan_time;
	bool scan_probes;
	struct list connectors; /* all that the last scan saw, for messages */
	int64_t grace_end; /* until then, a lack of displays is a driver that is being replaced */
	int retries;	   /* scans since the last outside cause, or quiet spell */

	enum ownership ownership;
	int64_t check_time, aftermath_end;
	int partly_replaced_checks;
	bool successor_uses_fbdev;
	enum scanout_event_type ownership_event; /* not yet reported */

	struct scanout_error trouble; /* the latest */
	int64_t trouble_time;
	struct once told;
	bool trouble_pending;
};

#define for_each_output(output, display)                                      \
	for (struct scanout_output * (output) = (display)->outputs; (output); \
	     (output) = (output)->next)
#define for_each_device(device, display) \
	for (struct device * (device) = (display)->devices; (device); (device) = (device)->next)

/* Whether the display stands by once replaced. A kernel without VTs does so with no cover. */
static inline bool display_stands_by(const struct scanout_display *display)
{
	return display->may_cover && display->on_screen;
}

static inline bool display_is_hardware(const struct scanout_display *display)
{
	return display->kind->traits & SCANOUT_DEVICE_HARDWARE;
}

/* events.c */

bool events_open(struct scanout_display *display, struct scanout_error *error);

/* Makes the descriptor readable when the next thing is due. Ends each call that may change that. */
void events_schedule(struct scanout_display *display);

/* Queues SCANOUT_EVENT_TROUBLE, unless it would repeat one that has not yet passed. */
void events_report(struct scanout_display *display, const struct scanout_error *trouble);

/* input.c: touches, a device's own input, and the events that the program posts. */

bool input_has_event(const struct scanout_display *display);
bool input_take_event(struct scanout_display *display, struct scanout_event *event);
/* Maps `x` and `y` from 0 to 1 across the buffer as it is scanned, to the upright picture. */
void input_place_touch(struct scanout_output *output, struct scanout_event *event);
/* Drops the posted events that are about this output. */
void input_forget(struct scanout_display *display, const struct scanout_output *output);
void input_close(struct scanout_display *display);

/* scan.c */

/* The first scan. Fails unless there is an output, or the display may wait for one. */
bool scan_first(struct scanout_display *display, struct scanout_error *error);

/* Brings the devices and the outputs into line with the hardware. */
void scan_again(struct scanout_display *display);

/* Schedules a scan before the next event. */
void scan_soon(struct scanout_display *display, bool probe);

/* Reports a failure that may pass, and scans again a few times at growing intervals. */
void scan_retry(struct scanout_display *display, const struct scanout_error *trouble);

/* Destroys the devices that have gone and that no output refers to any more. */
void scan_sweep(struct scanout_display *display);

/* Notes a connector for messages, and returns whether the options allow its use. */
bool scan_admit(struct scanout_display *display, const char *connector, bool connected);

/* uevents.c */

/* Scans whenever the kernel announces a change to a display. */
bool uevents_open(struct scanout_display *display, struct scanout_error *error);

/* resume.c */

/* Asks for whole frames after each sleep of the machine. */
void resume_follow(struct scanout_display *display);

/* ownership.c */

/* Gives the screen up to another virtual terminal, and takes it back. */
void display_leave(struct scanout_display *display);
void display_return(struct scanout_display *display);

/* Bracket work that needs DRM master. A released display is master only in between. */
bool device_enter(struct device *device, struct scanout_error *error);
void device_leave(struct device *device);

/* Checks whether a successor has come or gone, and sets the time of the next check. */
void display_check_ownership(struct scanout_display *display);
/* Polls the ownership for a second, after an event whose effect may come late. */
void display_check_for_a_while(struct scanout_display *display);
/* Records that a successor has the screen, and frees the buffers if the display stands by. */
void display_set_replaced(struct scanout_display *display);

/* Checks once more before closing, since a successor may have drawn since the last check. */
void display_settle_ownership(struct scanout_display *display);

/* console.c */

/* Starts to read keys and, for drawing `on_screen`, moves the console out of the way. */
void display_start_console(struct scanout_display *display, bool on_screen);
/* Hides the console or shows it, as the flags, the ownership and the terminal in front ask. */
void display_update_cover(struct scanout_display *display);
/* With no cover: grabs the keyboards while they would type into a terminal under the picture. */
void display_update_keyboards(struct scanout_display *display);
void display_close_console(struct scanout_display *display);

/* standby.c */

/* Starts to count the opens and closes of the present devices' nodes. */
void standby_follow_devices(struct scanout_display *display);
/* Whether any output has a frame that another program has committed. */
bool display_shows_a_successor(struct scanout_display *display);

/* Whether the successor has gone. May show /dev/fb0 or briefly take master to find out. */
bool standby_is_vacant(struct scanout_display *display, bool may_have_ended);

/* fallback.c: without /dev/fb0, these do nothing and return false. */

void fallback_open(struct scanout_display *display);
void fallback_close(struct scanout_display *display);
/* Whether showing /dev/fb0 is as good as showing the output's own. */
bool fallback_fits(const struct scanout_output *output);
void fallback_clear(struct scanout_display *display);
/* Copies the damaged rows of `buffer` to /dev/fb0. NULL damage copies every row. */
void fallback_write(struct scanout_output *output, const struct buffer *buffer,
		    const struct damage *damage);
/* Asks the kernel to show /dev/fb0, and returns whether it is now on screen. */
bool fallback_show(struct scanout_output *output);
/* Writes the whole frame to /dev/fb0 and, if it fits, shows it. Returns whether it is shown. */
bool fallback_light(struct scanout_output *output, const struct buffer *buffer);
/* Moves the frame that is on screen to /dev/fb0, and shows it from there if it fits. */
void fallback_take_picture(struct scanout_display *display);
/* Leaves the last frame in /dev/fb0 at exit, rewriting it while an exiting program draws there. */
void fallback_leave_picture(struct scanout_display *display);
/* Whether a program with /dev/fb0 open, or just closed, has drawn over our picture. */
bool fallback_is_overdrawn(const struct scanout_output *output);

/* power.c */

/* If the display is off, switches off each output that something has switched on. */
bool display_keep_off(struct scanout_display *display, struct scanout_error *error);
void display_switch_on(struct scanout_display *display);

#endif
