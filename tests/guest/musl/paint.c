// SPDX-License-Identifier: MIT
/* An application that knows only fbdev: it maps /dev/fb0, fills it with one grey, and stays. */
#include <err.h>
#include <fcntl.h>
#include <linux/fb.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#define GREY 0x60

int main(void)
{
	struct fb_fix_screeninfo screen;
	int fd = open("/dev/fb0", O_RDWR | O_CLOEXEC);
	void *pixels;

	if (fd < 0 || ioctl(fd, FBIOGET_FSCREENINFO, &screen) < 0)
		err(1, "/dev/fb0");
	pixels = mmap(NULL, screen.smem_len, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	if (pixels == MAP_FAILED)
		err(1, "mmap");
	memset(pixels, GREY, screen.smem_len);
	pause();
}
