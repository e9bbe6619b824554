// SPDX-License-Identifier: MIT
/* Collects the board, kernel and driver facts of `scanout info --report`. */
#include "cli/machine.h"

#include <glob.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/klog.h>
#include <sys/utsname.h>

#include <scanout/scanout.h>

#include "base/utf8.h"
#include "cli/common/contents.h"
#include "cli/common/report.h"

#define LOG_BYTES     (1 << 20)
#define KLOG_READ_ALL 3

/* Only the lines that bear on displays are printed, so that the report is fit to publish. */
static const struct source {
	const char *files, *separators, *wanted;
} sources[] = {
	{ "/etc/os-release", "\n", "^PRETTY_NAME=" },
	{ "/proc/device-tree/model", "\n", "." },
	{ "/proc/device-tree/compatible", "\n", "." },
	{ "/sys/class/dmi/id/product_name", "\n", "." },
	{ "/proc/cmdline", " \n", "^(video|vga|cma|fbcon|console|nomodeset|drm|scanout)" },
	{ "/proc/meminfo", "\n", "^(MemTotal|Cma)" },
	{ "/proc/fb", "\n", "." },
	{ "/sys/class/backlight/*/*brightness", "\n", "." },
	{ "/proc/bus/input/devices", "\n", "^(N: |B: PROP|B: ABS)" },
	{ "/sys/kernel/debug/devices_deferred", "\n", "." },
	{ "/sys/kernel/debug/dri/[0-9]/clients", "\n", "." },
	{ "/sys/kernel/debug/dri/[0-9]/state", "\n", "." },
};

static void print_lines(const char *title, char *text, const char *separators, const char *wanted)
{
	regex_t pattern;

	if (regcomp(&pattern, wanted, REG_EXTENDED | REG_ICASE | REG_NOSUB))
		return;
	for (char *line; (line = strsep(&text, separators));) {
		if (regexec(&pattern, line, 0, NULL, 0))
			continue;
		if (title)
			printf("\n%s\n", title);
		title = NULL;
		for (char *tab = line; (tab = strchr(tab, '\t'));)
			*tab = ' ';
		utf8_make_plain(line);
		printf("  %s\n", line);
	}
	regfree(&pattern);
}

static void print_source(const struct source *source)
{
	glob_t found = { 0 };

	glob(source->files, 0, NULL, &found);
	for (size_t i = 0; i < found.gl_pathc; i++) {
		struct contents file = { 0 };

		if (!contents_read(&file, found.gl_pathv[i], NULL))
			continue;
		/* A device tree separates its strings with NULs. */
		for (size_t at = 0; at < file.size; at++)
			file.bytes[at] = (char)(file.bytes[at] ? file.bytes[at] : '\n');
		print_lines(found.gl_pathv[i], file.bytes, source->separators, source->wanted);
		free(file.bytes);
	}
	globfree(&found);
}

void print_machine(void)
{
	char *log = calloc(1, LOG_BYTES + 1);
	struct utsname system;

	uname(&system);
	printf("\nscanout %s (%s) on Linux %s, %s\n", scanout_version(), scanout_cpu_path(),
	       system.release, system.machine);
	for (size_t i = 0; i < ARRAY_SIZE(sources); i++)
		print_source(&sources[i]);
	if (log && klogctl(KLOG_READ_ALL, log, LOG_BYTES) >= 0)
		print_lines("the kernel's log", log, "\n",
			    "drm| cma|fbcon|frame buffer|panel|hdmi|backlight");
	else
		puts("\nRun it as root to add the kernel's log and the drivers' state.");
	free(log);
}
