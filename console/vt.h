/* SPDX-License-Identifier: MIT */
/* A virtual terminal, held in graphics mode so that the kernel draws no text over the picture. */
#ifndef CONSOLE_VT_H
#define CONSOLE_VT_H

#include <signal.h>
#include <stdbool.h>

/* The kernel asks with these before a switch away, and tells after a switch back. */
#define VT_LEAVE_SIGNAL	 (SIGRTMIN + 8)
#define VT_RETURN_SIGNAL (SIGRTMIN + 9)

#define VT_IN_FRONT "/dev/tty0"

/* A descriptor that does not block, and does not become the controlling terminal; or -1. */
int vt_open_node(const char *path);

/* All zero is none. */
struct vt {
	int number, fd;
	int previous;	  /* the one that was in front */
	bool controlling; /* the program was started from it */
	char path[24];
};

/* Takes one and brings it to the front, if one can be had. Both signals must be blocked. */
void vt_open(struct vt *vt);

/* With `restore`, goes back to text and to the previous terminal. */
void vt_close(struct vt *vt, bool restore);

/* Opens the one in front, if vt_open() has set it up. Else it gives none, or false and errno. */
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
