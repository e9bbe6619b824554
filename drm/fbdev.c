// SPDX-License-Identifier: MIT
/*
 * The fbdev display. Frames are drawn in ordinary memory and their damage is copied: an fbdev node
 * has one buffer, in a layout of the driver's choosing, which the console and other terminals
 * share.
 */
#include "drm/fbdev.h"

#include <errno.h>
#include <linux/fb.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/error.h"
#include "drm/display.h"
#include "drm/nodes.h"

struct fbdev {
	struct device device;
	int fd;
	struct fb_screen screen;
	uint8_t *mapping; /* of `screen.size` bytes */
	struct scanout_output *output;
	bool is_blanked;
};

static bool read_channel(const struct fb_bitfield *field, uint32_t depth, struct channel *channel)
{
	*channel = (struct channel){ field->offset, field->length };
	return field->length >= 1 && field->length <= 16 && field->offset <= depth - field->length;
}

bool fb_screen_read(int fd, const char *path, struct fb_screen *screen, struct scanout_error *error)
{
	struct fb_fix_screeninfo fixed = { 0 };
	struct fb_var_screeninfo mode = { 0 };
	uint64_t lead, origin, row;
	uint32_t depth;

	*screen = (struct fb_screen){ 0 };
	if (ioctl(fd, FBIOGET_FSCREENINFO, &fixed) < 0 || ioctl(fd, FBIOGET_VSCREENINFO, &mode) < 0)
		return fail_errno(error, errno, "%s: cannot read the mode", path);
	errno = 0;
	memcpy(screen->driver, fixed.id, sizeof(fixed.id));
	depth = mode.bits_per_pixel;
	if (fixed.type != FB_TYPE_PACKED_PIXELS || mode.grayscale ||
	    (depth != 16 && depth != 24 && depth != 32) ||
	    !read_channel(&mode.red, depth, &screen->layout.red) ||
	    !read_channel(&mode.green, depth, &screen->layout.green) ||
	    !read_channel(&mode.blue, depth, &screen->layout.blue))
		return fail(error, SCANOUT_ERROR_UNSUPPORTED,
			    "%s has %u-bit pixels that are not packed RGB; set 16, 24 or 32 bits "
			    "with fbset",
			    path, depth);
	screen->layout.bytes = depth / 8;
	screen->stride = fixed.line_length ? fixed.line_length : mode.xres_virtual * (depth / 8);

	/* A mapping starts on a page, and the memory may not. */
	lead = fixed.smem_start % (unsigned long)sysconf(_SC_PAGESIZE);
	origin = (uint64_t)mode.yoffset * screen->stride + (uint64_t)mode.xoffset * (depth / 8);
	row = (uint64_t)mode.xres * (depth / 8);
	if (!mode.xres || !mode.yres || MAX(mode.xres, mode.yres) > SCANOUT_MAX_DISPLAY_SIDE ||
	    row > screen->stride ||
	    origin + (uint64_t)(mode.yres - 1) * screen->stride + row > fixed.smem_len)
		return fail(error, SCANOUT_ERROR_UNSUPPORTED,
			    "%s has a mode of %ux%u that does not fit its memory", path, mode.xres,
			    mode.yres);
	screen->width = (int)mode.xres;
	screen->height = (int)mode.yres;
	screen->lead = (size_t)lead;
	screen->origin = (size_t)(lead + origin);
	screen->size = (size_t)(lead + fixed.smem_len);
	return true;
}

uint8_t *fb_screen_map(int fd, const char *path, const struct fb_screen *screen,
		       struct scanout_error *error)
{
	void *mapping = mmap(NULL, screen->size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);

	if (mapping != MAP_FAILED)
		return mapping;
	error_set_errno(error, errno, "%s: cannot map its memory", path);
	return NULL;
}

static void unmap(struct fbdev *fbdev)
{
	if (fbdev->mapping)
		munmap(fbdev->mapping, fbdev->screen.size);
	fbdev->mapping = NULL;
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
	const char *name = node_name(device->path);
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

	/* Asked every time, since the memory of an evicted device belongs to its successor. */
	if (!read_screen(fbdev, error))
		return false;
	if (screen->width != output->shape.width || screen->height != output->shape.height) {
		scan_soon(output->device->display, false);
		return true;
	}
	if (!fbdev->mapping)
		fbdev->mapping = fb_screen_map(fbdev->fd, fbdev->device.path, screen, error);
	if (!fbdev->mapping)
		return false;
	if (!output->lit)
		ioctl(fbdev->fd, FBIOBLANK, FB_BLANK_UNBLANK);
	fbdev->is_blanked = false;
	for (size_t i = 0; i < damage->count; i++)
		layout_write(&screen->layout, fbdev->mapping + screen->origin, screen->stride,
			     &buffer->canvas, damage->rects[i]);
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
