// SPDX-License-Identifier: MIT
/*
 * The fbdev display. Frames are drawn in ordinary memory and their damage is copied: an fbdev node
 * has one buffer, in a layout of the driver's choosing, which the console and other terminals
 * share.
 */
#include <errno.h>
#include <linux/fb.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/error.h"
#include "base/path.h"
#include "drm/nodes.h"
#include "drm/output.h"

struct fbdev {
	struct device device;
	int fd;
	struct fb_screen screen;
	struct scanout_output *output;
	bool is_blanked;
};

static void unmap(struct fbdev *fbdev)
{
	if (fbdev->device.mapping)
		munmap(fbdev->device.mapping, fbdev->device.mapped);
	fbdev->device.mapping = NULL;
	fbdev->device.mapped = 0;
}

static bool read_screen(struct fbdev *fbdev, struct scanout_error *error)
{
	struct fb_screen screen;

	if (!fb_screen_read(fbdev->fd, fbdev->device.path, &screen, error)) {
		fbdev->device.gone |= errno == ENODEV;
		return false;
	}
	if (screen.size != fbdev->screen.size)
		unmap(fbdev);
	fbdev->screen = screen;
	return true;
}

static bool fbdev_scan(struct device *device, bool probe, struct scanout_error *error)
{
	struct fbdev *fbdev = (struct fbdev *)device;
	const struct scanout_display_options *options = &device->display->options;
	const char *name = base_name(device->path);
	struct output_shape shape = { .format = options->format };

	(void)probe;
	if (!scan_admit(device->display, name, true))
		return true;
	if (!read_screen(fbdev, error))
		return false;
	if (!fbdev->output)
		fbdev->output = output_add(device, sizeof(*fbdev->output), name, error);
	if (!fbdev->output)
		return false;
	shape.width = fbdev->screen.width;
	shape.height = fbdev->screen.height;
	shape.grays = layout_grays(&fbdev->screen.layout);
	if (!shape.format)
		shape.format = fbdev->screen.layout.bytes == 2 ? SCANOUT_FORMAT_RGB565
							       : SCANOUT_FORMAT_XRGB8888;
	output_set_shape(fbdev->output, shape);
	if (options->width && (options->width != shape.width || options->height != shape.height))
		return fail(error, SCANOUT_ERROR_INVALID, "%s has only the mode %dx%d",
			    device->path, shape.width, shape.height);
	return true;
}

static bool fbdev_show(struct scanout_output *output, struct buffer *buffer,
		       const struct damage *damage, struct scanout_error *error)
{
	struct fbdev *fbdev = (struct fbdev *)output->device;
	const struct fb_screen *screen = &fbdev->screen;

	/* Read every time, since the memory of an evicted device belongs to its successor. */
	if (!read_screen(fbdev, error))
		return false;
	if (screen->width != output->shape.width || screen->height != output->shape.height) {
		scan_soon(output->device->display, false);
		return true;
	}
	if (!fbdev->device.mapping)
		fbdev->device.mapping = fb_screen_map(fbdev->fd, fbdev->device.path, screen, error);
	if (!fbdev->device.mapping)
		return false;
	fbdev->device.mapped = screen->size;
	if (!output->lit)
		ioctl(fbdev->fd, FBIOBLANK, FB_BLANK_UNBLANK);
	fbdev->is_blanked = false;
	for (size_t i = 0; i < damage->count; i++)
		layout_write(&screen->layout, fbdev->device.mapping + screen->origin,
			     screen->stride, &buffer->canvas, damage->rects[i]);
	return true;
}

static bool fbdev_switch_off(struct scanout_output *output, struct scanout_error *error)
{
	struct fbdev *fbdev = (struct fbdev *)output->device;

	fbdev->is_blanked = ioctl(fbdev->fd, FBIOBLANK, FB_BLANK_POWERDOWN) == 0;
	return fbdev->is_blanked ||
	       fail(error, SCANOUT_ERROR_UNSUPPORTED,
		    "%s: its driver cannot switch the screen off; show a black picture instead",
		    fbdev->device.path);
}

static void fbdev_destroy(struct device *device)
{
	struct fbdev *fbdev = (struct fbdev *)device;

	if (fbdev->is_blanked)
		ioctl(fbdev->fd, FBIOBLANK, FB_BLANK_UNBLANK);
	unmap(fbdev);
	close(fbdev->fd);
	free(fbdev);
}

struct device *fbdev_open(struct scanout_display *display, const char *path,
			  struct scanout_error *error)
{
	static const struct device_ops ops = {
		.scan = fbdev_scan,
		.destroy = fbdev_destroy,
		.show = fbdev_show,
		.switch_off = fbdev_switch_off,
		.has_console = true,
	};
	int fd = node_open(path, error);
	struct fbdev *fbdev;

	if (fd < 0)
		return NULL;
	fbdev = malloc(sizeof(*fbdev));
	if (!fbdev) {
		close(fd);
		fail_memory(error);
		return NULL;
	}
	*fbdev = (struct fbdev){ .device = { .ops = &ops, .display = display }, .fd = fd };
	return &fbdev->device;
}
