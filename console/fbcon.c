// SPDX-License-Identifier: MIT
#include "console/fbcon.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#define FOLDER	    "/sys/devices/virtual/vtconsole"
#define MAX_DRIVERS 16 /* as in the kernel */

#define FRAME_BUFFER "frame buffer device"
#define DUMMY	     "dummy device"

/*
 * A console that nobody binds again is a dead screen, so a shell waits for the end of a pipe that
 * only this process can write to. It is a shell so that it shares neither our name nor our memory.
 * The pause lets the kernel close our card first, which on some would wipe the console's text.
 */
static char guardian_script[] =
	"trap '' HUP INT QUIT TERM; cd " FOLDER " || exit; read -r never; sleep 0.3; "
	"for each in vtcon*; do read -r name <$each/name; case $name in "
	"*dummy*) echo 0 >$each/bind;; *frame*) echo 1 >$each/bind;; esac; done";

static void start_guardian(struct fbcon *fbcon)
{
	static char shell[] = "sh", option[] = "-c";
	posix_spawn_file_actions_t actions;
	int ends[2];

	if (fbcon->guardian || pipe2(ends, O_CLOEXEC) < 0)
		return;
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
	if (posix_spawn(&fbcon->guardian, "/bin/sh", &actions, NULL,
			(char *[]){ shell, option, guardian_script, NULL }, (char *[]){ NULL })) {
		fbcon->guardian = 0;
		close(ends[1]);
	}
	posix_spawn_file_actions_destroy(&actions);
	close(ends[0]);
	fbcon->lifeline = ends[1];
}

static int open_attribute(const struct fbcon *fbcon, int number, const char *attribute, int mode)
{
	char path[32];

	snprintf(path, sizeof(path), "vtcon%d/%s", number, attribute);
	return openat(fbcon->folder, path, mode | O_CLOEXEC);
}

/* The drivers' numbers vary. Gives the `bind` file of the one with this name, or -1. */
static int open_binding(const struct fbcon *fbcon, const char *name)
{
	for (int number = 0; number < MAX_DRIVERS; number++) {
		int fd = open_attribute(fbcon, number, "name", O_RDONLY);
		char text[64] = "";
		bool found = fd >= 0 && read(fd, text, sizeof(text) - 1) > 0 && strstr(text, name);

		if (fd >= 0)
			close(fd);
		if (found)
			return open_attribute(fbcon, number, "bind", O_RDWR);
	}
	return -1;
}

/* Tells whether that was a change. */
static bool set_binding(const struct fbcon *fbcon, const char *name, char wanted)
{
	int fd = open_binding(fbcon, name);
	char now;
	bool changed;

	if (fd < 0)
		return false;
	changed = read(fd, &now, 1) == 1 && now != wanted && pwrite(fd, &wanted, 1, 0) == 1;
	close(fd);
	return changed;
}

bool fbcon_open(struct fbcon *fbcon)
{
	*fbcon = (struct fbcon){ .folder = open(FOLDER, O_RDONLY | O_DIRECTORY | O_CLOEXEC) };
	if (fbcon->folder >= 0 && faccessat(fbcon->folder, ".", W_OK, 0) == 0)
		return true;
	fbcon_close(fbcon);
	return false;
}

void fbcon_close(struct fbcon *fbcon)
{
	if (fbcon->guardian) {
		kill(fbcon->guardian, SIGKILL);
		waitpid(fbcon->guardian, NULL, 0);
		close(fbcon->lifeline);
	}
	if (fbcon->folder >= 0)
		close(fbcon->folder);
	*fbcon = (struct fbcon){ .folder = -1 };
}

bool fbcon_unbind(struct fbcon *fbcon)
{
	/*
	 * One splash follows another, so each shares a lock and the last to leave does the binding.
	 */
	flock(fbcon->folder, LOCK_SH);
	start_guardian(fbcon);
	return set_binding(fbcon, FRAME_BUFFER, '0');
}

void fbcon_bind(struct fbcon *fbcon)
{
	/*
	 * A dummy that took over from the VGA console has to be unbound, and one that the kernel
	 * started with cannot be. In each case the other write does nothing.
	 */
	if (flock(fbcon->folder, LOCK_EX | LOCK_NB) == 0) {
		int fd = open_binding(fbcon, FRAME_BUFFER);

		if (fd >= 0) {
			close(fd);
			set_binding(fbcon, DUMMY, '0');
			set_binding(fbcon, FRAME_BUFFER, '1');
		}
	}
	flock(fbcon->folder, LOCK_UN);
}
