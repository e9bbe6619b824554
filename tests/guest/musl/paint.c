// SPDX-License-Identifier: MIT
/*
 * An application that knows only fbdev: it maps /dev/fb0, fills it with one grey, and stays. After
 * SIGTERM it clears the screen, at the worst moment: when another program has begun to draw there.
 */
#include <err.h>
#include <fcntl.h>
#include <linux/fb.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#define GREY 0x60

int main(void)
{
	struct fb_fix_screeninfo screen;
	int fd = open("/dev/fb0", O_RDWR | O_CLOEXEC);
	unsigned char *pixels;
	sigset_t ending;

	if (fd < 0 || ioctl(fd, FBIOGET_FSCREENINFO, &screen) < 0)
		err(1, "/dev/fb0");
	pixels = mmap(NULL, screen.smem_len, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	if (pixels == MAP_FAILED)
		err(1, "mmap");
	sigemptyset(&ending);
	sigaddset(&ending, SIGTERM);
	sigprocmask(SIG_BLOCK, &ending, NULL);
	memset(pixels, GREY, screen.smem_len);

	sigwaitinfo(&ending, NULL);
	while (pixels[0] == GREY)
		usleep(1000);
	memset(pixels, 0, screen.smem_len);
	return 0;
}
