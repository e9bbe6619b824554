/* SPDX-License-Identifier: MIT */
/* The inside of a display. */
#ifndef DRM_DISPLAY_H
#define DRM_DISPLAY_H

#include "drm/list.h"
#include "drm/output.h"
#include "drm/watch.h"

enum ownership {
	DISPLAY_OWNED,
	DISPLAY_RELEASED, /* holding the picture for a successor */
	DISPLAY_REPLACED,
};

struct scanout_display {
	struct scanout_display_options options; /* its strings are the next two */
	char *device_path, *connector;

	struct device *devices;
	struct scanout_output *outputs;
	struct scanout_output *removed;	 /* not yet reported */
	struct scanout_output *reported; /* destroyed at the next event */
	struct console *console;	 /* NULL unless it was taken */

	bool opened; /* scanout_display_open() has returned */
	bool shown;  /* a frame has reached a screen */
	bool away;   /* another virtual terminal has the screen */

	int epoll;
	struct watch timer, uevents;
	int64_t timer_time;

	int64_t scan_time;
	bool scan_probes;
	struct list connectors; /* all that the last scan saw, for messages */
	int retries;		/* scans since the last outside cause, or quiet spell */

	enum ownership ownership;
	int64_t successor_check_time;
	int partly_replaced_checks;
	bool replaced_pending;

	struct scanout_error trouble; /* the latest */
	int64_t trouble_time;
	bool trouble_pending;
};

#define for_each_output(output, display)                                      \
	for (struct scanout_output * (output) = (display)->outputs; (output); \
	     (output) = (output)->next)
#define for_each_device(device, display) \
	for (struct device * (device) = (display)->devices; (device); (device) = (device)->next)

/* events.c */

bool events_open(struct scanout_display *display, struct scanout_error *error);

/* Makes the descriptor readable when the next thing is due. Ends each call that may change that. */
void events_schedule(struct scanout_display *display);

/* Queues SCANOUT_EVENT_TROUBLE, unless it would repeat one that has not yet passed. */
void events_report(struct scanout_display *display, const struct scanout_error *trouble);

/* scan.c */

/* The first scan. Fails unless there is an output, or the display may wait for one. */
bool scan_first(struct scanout_display *display, struct scanout_error *error);

/* Brings the devices and the outputs into line with the hardware. */
void scan_again(struct scanout_display *display);

/* Something has changed: scan before the next event. */
void scan_soon(struct scanout_display *display, bool probe);

/* Reports a failure that may pass, and scans again a few times at growing intervals. */
void scan_retry(struct scanout_display *display, const struct scanout_error *trouble);

/* Destroys the devices that have gone and that no output refers to any more. */
void scan_sweep(struct scanout_display *display);

/* Notes a connector for messages, and tells whether the options allow its use. */
bool scan_admit(struct scanout_display *display, const char *connector, bool connected);

/* uevents.c */

/* Scans whenever the kernel announces a change to a display. */
bool uevents_open(struct scanout_display *display, struct scanout_error *error);

/* ownership.c */

/* Gives the screen up to another virtual terminal, and takes it back. */
void display_leave(struct scanout_display *display);
void display_return(struct scanout_display *display);

/* These bracket work that needs the device. A released display owns it only in between. */
bool device_enter(struct device *device, struct scanout_error *error);
void device_leave(struct device *device);

void display_check_successor(struct scanout_display *display);

/* Before closing: a successor may have drawn since the last check. */
void display_settle_ownership(struct scanout_display *display);

#endif
