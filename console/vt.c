// SPDX-License-Identifier: MIT
/* Takes a virtual terminal in VT_PROCESS and KD_GRAPHICS mode, and gives it back. */
#include "console/vt.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/kd.h>
#include <linux/major.h>
#include <linux/vt.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/sysmacros.h>
#include <unistd.h>

/* Gettys start on the first six, and VT_GETSTATE knows of no more than fifteen. */
#define FIRST_SPARE 7
#define LAST_SPARE  15

#define SCRATCH	     63
#define SCRATCH_PATH "/dev/tty63"

#define SWITCH_TIMEOUT_SECONDS 2

int vt_open_node(const char *path)
{
	return open(path, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
}

/* A hang-up, as at logout, kills the descriptor but leaves the terminal in graphics mode. */
static bool control(struct vt *vt, unsigned request, uintptr_t argument)
{
	int fd;

	if (ioctl(vt->fd, request, argument) == 0)
		return true;
	if (errno != EIO || (fd = vt_open_node(vt->path)) < 0)
		return false;
	close(vt->fd);
	vt->fd = fd;
	return ioctl(vt->fd, request, argument) == 0;
}

static void set_number(struct vt *vt, int number)
{
	vt->number = number;
	snprintf(vt->path, sizeof(vt->path), "/dev/tty%d", number);
}

static bool open_controlling(struct vt *vt)
{
	unsigned device;

	vt->fd = vt_open_node("/dev/tty");
	if (vt->fd < 0)
		return false;
	if (ioctl(vt->fd, TIOCGDEV, &device) < 0 || major(device) != TTY_MAJOR ||
	    minor(device) > MAX_NR_CONSOLES) {
		close(vt->fd);
		return false;
	}
	set_number(vt, (int)minor(device));
	vt->controlling = true;
	return true;
}

static bool is_in_use(const struct vt_stat *state, int number)
{
	return number > LAST_SPARE || state->v_state & 1 << number;
}

static bool open_spare(struct vt *vt)
{
	struct vt_stat state;
	int fd = vt_open_node(VT_IN_FRONT), number = FIRST_SPARE;
	bool known;

	if (fd < 0)
		return false;
	known = ioctl(fd, VT_GETSTATE, &state) == 0;
	close(fd);
	while (known && number <= LAST_SPARE && is_in_use(&state, number))
		number++;
	if (!known || number > LAST_SPARE)
		return false;
	set_number(vt, number);
	vt->fd = vt_open_node(vt->path);
	return vt->fd >= 0;
}

/* VT_WAITACTIVE would wait for ever behind a terminal whose owner does not let go. */
static void bring_to_front(struct vt *vt)
{
	const struct timespec timeout = { .tv_sec = SWITCH_TIMEOUT_SECONDS };
	sigset_t returned;

	sigemptyset(&returned);
	sigaddset(&returned, VT_RETURN_SIGNAL);
	if (control(vt, VT_ACTIVATE, (uintptr_t)vt->number))
		sigtimedwait(&returned, NULL, &timeout);
}

/*
 * After a crash, the next switch puts our terminal back in text mode but does not tell fbcon, which
 * then never draws again. Setting up a new terminal makes fbcon forget that it saw graphics mode,
 * so one is set up now, while there is a program to do it. It needs root.
 */
void vt_prepare_for_crash(struct vt *vt)
{
	int fd;

	control(vt, VT_DISALLOCATE, SCRATCH);
	fd = vt_open_node(SCRATCH_PATH);
	if (fd >= 0)
		close(fd);
}

void vt_open(struct vt *vt)
{
	struct vt_mode mode = {
		.mode = VT_PROCESS,
		.relsig = (short)VT_LEAVE_SIGNAL,
		.acqsig = (short)VT_RETURN_SIGNAL,
	};
	struct vt_stat state = { 0 };

	if (!open_controlling(vt) && !open_spare(vt)) {
		*vt = (struct vt){ 0 };
		return;
	}
	/*
	 * VT_PROCESS comes first: should the program be killed, it is what lets the next switch
	 * bring text back. Graphics mode comes before the switch, so that no empty console flashes.
	 */
	if (!control(vt, VT_GETSTATE, (uintptr_t)&state) ||
	    !control(vt, VT_SETMODE, (uintptr_t)&mode)) {
		vt_close(vt, false);
		return;
	}
	control(vt, KDSETMODE, KD_GRAPHICS);
	vt->previous = state.v_active;
	if (vt->previous != vt->number)
		bring_to_front(vt);
	vt_prepare_for_crash(vt);
}

bool vt_adopt(struct vt *vt)
{
	struct vt_stat state;
	struct vt_mode mode;

	*vt = (struct vt){ .fd = vt_open_node(VT_IN_FRONT) };
	if (vt->fd < 0)
		return errno == ENOENT;
	if (ioctl(vt->fd, VT_GETSTATE, &state) < 0 || ioctl(vt->fd, VT_GETMODE, &mode) < 0 ||
	    mode.mode != VT_PROCESS || mode.relsig != VT_LEAVE_SIGNAL) {
		close(vt->fd);
		return true;
	}
	set_number(vt, state.v_active);
	vt->previous = vt->number < FIRST_SPARE ? vt->number : 1;
	return true;
}

static void restore_text(struct vt *vt)
{
	struct vt_mode mode = { .mode = VT_AUTO };
	struct vt_stat state = { 0 };

	control(vt, KDSETMODE, KD_TEXT);
	control(vt, VT_SETMODE, (uintptr_t)&mode);
	if (!control(vt, VT_GETSTATE, (uintptr_t)&state) || state.v_active != vt->number)
		return;
	/* A spare terminal that an earlier program left behind has no login to go back to. */
	if (vt->previous >= FIRST_SPARE && !is_in_use(&state, vt->previous))
		vt->previous = 1;
	control(vt, VT_ACTIVATE, (uintptr_t)vt->previous);
}

void vt_close(struct vt *vt, bool restore)
{
	if (!vt->number)
		return;
	if (restore)
		restore_text(vt);
	close(vt->fd);
	*vt = (struct vt){ 0 };
}

bool vt_is_in_front(struct vt *vt)
{
	struct vt_stat state = { 0 };

	return control(vt, VT_GETSTATE, (uintptr_t)&state) && state.v_active == vt->number;
}

void vt_allow_leave(struct vt *vt)
{
	control(vt, VT_RELDISP, 1);
}
