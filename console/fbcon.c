// SPDX-License-Identifier: MIT
/* Binds and unbinds fbcon through sysfs, with a child process that binds it if we are killed. */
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
	"*dummy*) echo 0 >$each/bind;; *frame*) echo 1 >$each/bind;; esac; done; "
	"for each in vtcon*; do echo add >$each/uevent; done";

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

/* Opens an attribute of the driver with this name, whose number varies. Returns -1 on failure. */
static int open_driver(const struct fbcon *fbcon, const char *name, const char *attribute)
{
	for (int number = 0; number < MAX_DRIVERS; number++) {
		int fd = open_attribute(fbcon, number, "name", O_RDONLY);
		char text[64] = "";
		bool found = fd >= 0 && read(fd, text, sizeof(text) - 1) > 0 && strstr(text, name);

		if (fd >= 0)
			close(fd);
		if (found)
			return open_attribute(fbcon, number, attribute, O_RDWR);
	}
	return -1;
}

/* Returns '1' or '0', or 0 if there is no such driver. */
static char read_binding(const struct fbcon *fbcon, const char *name)
{
	int fd = open_driver(fbcon, name, "bind");
	char binding = 0;

	if (fd < 0)
		return 0;
	if (read(fd, &binding, 1) != 1)
		binding = 0;
	close(fd);
	return binding;
}

static bool write_attribute(const struct fbcon *fbcon, const char *name, const char *attribute,
			    const char *text)
{
	int fd = open_driver(fbcon, name, attribute);
	bool done = fd >= 0 && write(fd, text, strlen(text)) > 0;

	if (fd >= 0)
		close(fd);
	return done;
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
	fonts_free(&fbcon->fonts);
	*fbcon = (struct fbcon){ .folder = -1 };
}

bool fbcon_unbind(struct fbcon *fbcon)
{
	/* Splashes overlap, so each holds a shared lock and the last to leave binds. */
	flock(fbcon->folder, LOCK_SH);
	start_guardian(fbcon);
	if (read_binding(fbcon, FRAME_BUFFER) != '1')
		return false;
	fonts_save(&fbcon->fonts);
	return write_attribute(fbcon, FRAME_BUFFER, "bind", "0");
}

void fbcon_bind(struct fbcon *fbcon)
{
	/*
	 * A dummy that took over from the VGA console has to be unbound, and one that the kernel
	 * started with cannot be. In each case the other write does nothing.
	 */
	if (flock(fbcon->folder, LOCK_EX | LOCK_NB) == 0 &&
	    read_binding(fbcon, FRAME_BUFFER) == '0') {
		write_attribute(fbcon, DUMMY, "bind", "0");
		if (read_binding(fbcon, FRAME_BUFFER) == '0')
			write_attribute(fbcon, FRAME_BUFFER, "bind", "1");
		fonts_restore(&fbcon->fonts);
		/* No font could be set meanwhile, so the distribution's udev rule is run again. */
		write_attribute(fbcon, FRAME_BUFFER, "uevent", "add");
	}
	fonts_free(&fbcon->fonts);
	flock(fbcon->folder, LOCK_UN);
}
