// SPDX-License-Identifier: MIT
/* Reads and checks an fbdev node's mode, and maps its memory. */
#include "drm/fbdev/fb_screen.h"

#include <errno.h>
#include <linux/fb.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <scanout/display.h>

#include "base/error.h"

static bool read_channel(const struct fb_bitfield *field, uint32_t depth, struct channel *channel)
{
	*channel = (struct channel){ field->offset, field->length };
	return field->length >= 1 && field->length <= 16 && field->offset <= depth - field->length;
}

static bool read_layout(const struct fb_fix_screeninfo *fixed, const struct fb_var_screeninfo *mode,
			struct layout *layout)
{
	uint32_t depth = mode->bits_per_pixel;

	layout->bytes = depth / 8;
	if (depth == 1)
		layout->shade = fixed->visual == FB_VISUAL_MONO01 ? SHADE_INK_BIT : SHADE_LIT_BIT;
	else if (depth == 8 && mode->grayscale == 1)
		layout->shade = SHADE_GRAY;
	return fixed->type == FB_TYPE_PACKED_PIXELS &&
	       (layout->shade || (!mode->grayscale && (depth == 16 || depth == 24 || depth == 32) &&
				  read_channel(&mode->red, depth, &layout->red) &&
				  read_channel(&mode->green, depth, &layout->green) &&
				  read_channel(&mode->blue, depth, &layout->blue)));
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
	if (!read_layout(&fixed, &mode, &screen->layout))
		return fail(
			error, SCANOUT_ERROR_UNSUPPORTED,
			"%s has %u-bit pixels that are neither packed RGB nor gray; set 16, 24 or 32 bits with fbset",
			path, depth);
	screen->stride =
		fixed.line_length ? fixed.line_length : (mode.xres_virtual * depth + 7) / 8;

	/* A mapping starts on a page, and the memory may not. */
	lead = fixed.smem_start % (unsigned long)sysconf(_SC_PAGESIZE);
	origin = (uint64_t)mode.yoffset * screen->stride + (uint64_t)mode.xoffset * depth / 8;
	row = ((uint64_t)mode.xres * depth + 7) / 8;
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
