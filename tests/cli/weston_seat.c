// SPDX-License-Identifier: MIT
/* A module that gives a headless weston a seat, without which SDL before 2.30 cannot start. */
#include <stddef.h>

/* weston exports this call to its backends, and installs no header for it. */
void weston_seat_init(void *seat, void *compositor, const char *name);
__attribute__((visibility("default"))) int wet_module_init(void *compositor, const int *argc,
							   char **argv);

int wet_module_init(void *compositor, const int *argc, char **argv)
{
	/* Many times the size of a struct weston_seat. */
	static max_align_t seat[1024];

	(void)argc;
	(void)argv;
	weston_seat_init(seat, compositor, "test");
	return 0;
}
