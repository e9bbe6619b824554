// SPDX-License-Identifier: MIT
#include "cli/splash/config.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/report.h"

#define DEFAULT_CONFIG "/etc/scanout/splash.conf"
#define MAX_CONFIG_KIB 64
#define BLANKS	       " \t"

/* A splash that has handed over is still master for a moment whenever a display changes. */
#define BOOT_BUSY_SECONDS 1
/* An application may take this long to stop. */
#define SHUTDOWN_BUSY_SECONDS 600

enum {
	THEME_BOOT,
	THEME_SHUTDOWN,
	THEME_REBOOT,
	THEME_COUNT
};

/* After the themes, each is the option of that name. */
static const char *const keys[] = {
	"theme",   "shutdown-theme", "reboot-theme", "end",    "release",
	"timeout", "rotate",	     "background",   "fit",    "filter",
	"device",  "connector",	     "mode",	     "format", "set",
};

struct reading {
	struct options *options;
	const char *folder; /* and its length: where relative paths start */
	int folder_length;
	char themes[THEME_COUNT][PATH_MAX];
};

static char *trim(char *text)
{
	size_t length;

	text += strspn(text, BLANKS);
	for (length = strlen(text); length && strchr(BLANKS, text[length - 1]);)
		text[--length] = '\0';
	return text;
}

static bool take_setting(struct reading *reading, char *key, const char *value)
{
	for (char *at = key; *at; at++)
		*at = (char)(*at == '_' ? '-' : tolower((unsigned char)*at));
	for (size_t i = 0; i < ARRAY_SIZE(keys); i++) {
		if (strcmp(key, keys[i]) != 0)
			continue;
		if (i >= THEME_COUNT)
			return options_set(reading->options, key, value);
		snprintf(reading->themes[i], PATH_MAX, "%.*s%s",
			 *value && *value != '/' ? reading->folder_length : 0, reading->folder,
			 value);
		return true;
	}
	return fail(&reading->options->problem,
		    "there is no setting '%.80s'; the usual ones are theme, rotate and end", key);
}

/* As in a scene, a # needs white space on both sides, so that #101820 is a colour. */
static char *clean_value(char *value)
{
	char *quote = *value == '"' || *value == '\'' ? strchr(value + 1, *value) : NULL;

	if (quote) {
		*quote = '\0';
		return value + 1;
	}
	for (char *at = value; (at = strchr(at, '#')); at++)
		if ((at == value || strchr(BLANKS, at[-1])) && strchr(BLANKS, at[1])) {
			*at = '\0';
			break;
		}
	return trim(value);
}

static bool take_line(struct reading *reading, char *line)
{
	char *value, *key;

	/* As in a scene: a line that is pasted from a web page has no-break spaces. */
	for (char *at = line; (at = strstr(at, "\xc2\xa0"));) {
		*at = ' ';
		memmove(at + 1, at + 2, strlen(at + 1));
	}
	value = trim(line);
	if (strchr("#;[", *value))
		return true;
	key = strsep(&value, "=");
	if (!value)
		return fail(&reading->options->problem, "write NAME = VALUE");
	return take_setting(reading, trim(key), clean_value(trim(value)));
}

static void read_file(struct reading *reading, struct stream *file, const char *path)
{
	struct scanout_error error;
	struct stat status;
	char *rest;

	if (!stat(path, &status) &&
	    (!S_ISREG(status.st_mode) || status.st_size > MAX_CONFIG_KIB << 10)) {
		report("%s: not a file of up to %d KiB, so not read", path, MAX_CONFIG_KIB);
		return;
	}
	if (!stream_read(file, path, &error) || !(rest = stream_text(file, path, &error))) {
		report_error(&error);
		return;
	}
	reading->folder = path;
	reading->folder_length = (int)(basename(path) - path);
	for (int number = 1; *rest; number++) {
		char *line = rest, *end = line + strcspn(line, "\r\n");

		rest = end + (!strncmp(end, "\r\n", 2) ? 2 : !!*end);
		*end = '\0';
		if (!take_line(reading, line))
			report("%s:%d: %s", path, number, reading->options->problem.message);
	}
}

/* The kernel's rule: spaces part them except inside quotes, and the quotes go. */
static char *take_argument(char **rest)
{
	char *in = *rest + strspn(*rest, " \n"), *argument = in, *out = in;
	bool quoted = false;

	for (; *in && (quoted || !strchr(" \n", *in)); in++)
		if (*in == '"')
			quoted = !quoted;
		else
			*out++ = *in;
	*rest = in + !!*in;
	*out = '\0';
	return argument;
}

static void read_kernel(struct reading *reading, struct config *config)
{
	char *rest =
		stream_read(&config->kernel, "/proc/cmdline", NULL) ? config->kernel.bytes : NULL;

	while (rest && *rest) {
		char *value = take_argument(&rest), *key = strsep(&value, "=");

		if (!strcmp(key, "scanout") && value)
			config->off = !strcmp(value, "off") || !strcmp(value, "0") ||
				      !strcmp(value, "no");
		else if (!strncmp(key, "scanout.", strlen("scanout.")) &&
			 !take_setting(reading, key + strlen("scanout."), value ? value : "yes"))
			report("kernel argument %s: %s", key, reading->options->problem.message);
	}
}

static const char *choose_theme(const struct reading *reading, const struct options *options)
{
	int theme = !options->shutdown			      ? THEME_BOOT
		    : strcasecmp(options->shutdown, "reboot") ? THEME_SHUTDOWN
							      : THEME_REBOOT;

	if (options->operand_count)
		return options->operands[0];
	while (theme > THEME_BOOT && !*reading->themes[theme])
		theme--;
	return reading->themes[theme];
}

static bool is_in_memory(const struct options *options)
{
	return options->display.device && !strcmp(options->display.device, "memory");
}

void config_read(struct config *config, const struct options *given)
{
	struct options *options = &config->options;
	struct reading reading = { .options = options, .folder = DEFAULT_CONFIG };

	*config = (struct config){ .on_system = !is_in_memory(given) };
	options_init(options);
	reading.folder_length = (int)(basename(reading.folder) - reading.folder);
	if (given->config)
		read_file(&reading, &config->file, given->config);
	else if (config->on_system && !access(DEFAULT_CONFIG, F_OK))
		read_file(&reading, &config->file, DEFAULT_CONFIG);
	if (config->on_system)
		read_kernel(&reading, config);
	options_parse(options, given->groups, given->argc, given->argv);

	snprintf(config->theme, sizeof(config->theme), "%s", choose_theme(&reading, options));
	options->release &= !options->shutdown && !options->initramfs;
	options->busy_seconds = options->shutdown ? SHUTDOWN_BUSY_SECONDS : BOOT_BUSY_SECONDS;
	options->listen = options->display.wait = true;
	config->is_kiosk = options->release || (options->end && !strcasecmp(options->end, "kiosk"));
}

void config_finish(struct config *config)
{
	free(config->file.bytes);
	free(config->kernel.bytes);
}
