/* SPDX-License-Identifier: MIT */
/* A virtual terminal, held in graphics mode so that the kernel draws no text over the picture. */
#ifndef CONSOLE_VT_H
#define CONSOLE_VT_H

#include <signal.h>
#include <stdbool.h>

/* The kernel sends these before a switch away, and after a switch back. */
#define VT_LEAVE_SIGNAL	 (SIGRTMIN + 8)
#define VT_RETURN_SIGNAL (SIGRTMIN + 9)

#define VT_IN_FRONT "/dev/tty0"

/* Opens a terminal, non-blocking and not as the controlling one. Returns -1 on failure. */
int vt_open_node(const char *path);

/* All zero holds no terminal. */
struct vt {
	int number, fd;
	int previous;	  /* the one that was in front */
	bool controlling; /* the program was started from it */
	char path[24];
};

/* Takes a terminal, if it can, and brings it to the front. Both signals must be blocked. */
void vt_open(struct vt *vt);

/* With `restore`, goes back to text and to the previous terminal. */
void vt_close(struct vt *vt, bool restore);

/*
 * Opens the terminal in front if some process's vt_open() set it up, and otherwise leaves `number`
 * at 0. Returns false, with errno set, if /dev/tty0 exists but cannot be opened.
 */
bool vt_adopt(struct vt *vt);

bool vt_is_in_front(struct vt *vt);

/* Call it each time the terminal comes back to the front. */
void vt_prepare_for_crash(struct vt *vt);

/*
 * Answers VT_LEAVE_SIGNAL. A return is not acknowledged: the kernel does not wait for that, and
 * would take it as consent to a switch away that has been asked for since.
 */
void vt_allow_leave(struct vt *vt);

#endif
