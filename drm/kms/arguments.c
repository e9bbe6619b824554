// SPDX-License-Identifier: MIT
/* Parses the video= arguments in /proc/cmdline. */
#include "drm/kms/arguments.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* No architecture takes a longer command line by default. */
#define MAX_LINE 4096

/* As in video_get_options(): the last for this connector, else the last with no name. */
static const char *find_options(char *line, const char *connector)
{
	const char *named = NULL, *unnamed = "";
	size_t length = strlen(connector);

	for (const char *word; (word = strsep(&line, " \n")) && strcmp(word, "--") != 0;) {
		if (strncmp(word, "video=", strlen("video=")) != 0)
			continue;
		word += strlen("video=");
		if (!strchr(word, ':'))
			unnamed = word;
		else if (!strncmp(word, connector, length) && word[length] == ':')
			named = word + length + 1;
	}
	return named ? named : unnamed;
}

enum scanout_rotation arguments_rotation(const char *connector)
{
	char line[MAX_LINE + 1];
	int fd = open("/proc/cmdline", O_RDONLY | O_CLOEXEC);
	ssize_t size = fd < 0 ? 0 : read(fd, line, MAX_LINE);
	const char *option;
	long degrees;

	if (fd >= 0)
		close(fd);
	line[size > 0 ? size : 0] = '\0';
	option = strstr(find_options(line, connector), "rotate=");
	degrees = option ? strtol(option + strlen("rotate="), NULL, 10) : 0;
	/* The kernel counts degrees anticlockwise. */
	return degrees == 90 || degrees == 180 || degrees == 270
		       ? (enum scanout_rotation)(4 - degrees / 90)
		       : SCANOUT_ROTATE_0;
}
