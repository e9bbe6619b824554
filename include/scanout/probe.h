/* SPDX-License-Identifier: MIT */
/* Inspecting the displays, whoever owns them, without changing what they show. */
#ifndef SCANOUT_PROBE_H
#define SCANOUT_PROBE_H

#include <scanout/canvas.h>

/* The library allocates the structs below, so later releases may add members at the end. */

struct scanout_mode_info {
	struct scanout_mode_info *next;
	int width, height;
	double refresh; /* in hertz; 0 if the driver does not say */
	bool interlaced, preferred, current;
};

enum scanout_connection {
	SCANOUT_CONNECTED,
	SCANOUT_DISCONNECTED,
	SCANOUT_CONNECTION_UNKNOWN,
};

struct scanout_connector_info {
	struct scanout_connector_info *next;
	char name[32];
	enum scanout_connection connection;
	enum scanout_rotation orientation; /* the turn that the panel's mounting calls for */
	bool non_desktop;		   /* a headset or the like, used only when named */
	struct scanout_mode_info *modes;
	uint32_t *formats; /* DRM fourcc codes */
	size_t format_count;
};

struct scanout_device_info {
	struct scanout_device_info *next;
	char *path;
	char driver[32];
	bool fbdev;  /* else a card */
	bool atomic; /* atomic commits would be used */
	bool owned;  /* some program is its DRM master */
	struct scanout_connector_info *connectors;
	struct scanout_error problem; /* why it could not be read in full, or SCANOUT_OK */
};

struct scanout_probe {
	struct scanout_device_info *devices; /* NULL if there are none */
};

/* Describes the device at this path or, for NULL, every card and every fbdev node. */
SCANOUT_API struct scanout_probe *scanout_probe_create(const char *device,
						       struct scanout_error *error);

/* Frees the probe and everything that it points to. */
SCANOUT_API void scanout_probe_destroy(struct scanout_probe *probe);

/*
 * Returns a copy of what an output shows, as it is scanned, for the caller to destroy. Either name
 * may be NULL, for the first that shows anything. Only the primary plane is read: no pointer, no
 * overlay.
 *
 * Reading another program's frame needs root (CAP_SYS_ADMIN). A tiled, compressed or YUV buffer
 * fails with SCANOUT_ERROR_UNSUPPORTED.
 */
SCANOUT_API struct scanout_canvas *scanout_grab(const char *device, const char *connector,
						struct scanout_error *error);

#endif
