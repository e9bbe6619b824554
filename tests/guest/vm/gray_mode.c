// SPDX-License-Identifier: MIT
/* Usage: gray_mode WIDTH HEIGHT BITS    Sets /dev/fb0 to shades of gray, which fbset cannot. */
#include <err.h>
#include <fcntl.h>
#include <linux/fb.h>
#include <stdlib.h>
#include <sys/ioctl.h>

int main(int argc, char **argv)
{
	struct fb_var_screeninfo mode;
	int device = open("/dev/fb0", O_RDWR);

	if (argc != 4)
		errx(2, "give a width, a height and the bits of a pixel");
	if (device < 0 || ioctl(device, FBIOGET_VSCREENINFO, &mode))
		err(1, "/dev/fb0");
	mode.xres = mode.xres_virtual = (__u32)strtoul(argv[1], NULL, 10);
	mode.yres = mode.yres_virtual = (__u32)strtoul(argv[2], NULL, 10);
	mode.bits_per_pixel = (__u32)strtoul(argv[3], NULL, 10);
	mode.grayscale = mode.bits_per_pixel > 1;
	/* Each terminal has a mode of its own, which a switch to it brings back. */
	mode.activate = FB_ACTIVATE_NOW | FB_ACTIVATE_ALL;
	if (ioctl(device, FBIOPUT_VSCREENINFO, &mode))
		err(1, "the mode");
	return 0;
}
