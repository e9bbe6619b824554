// SPDX-License-Identifier: MIT
/* Parses splash.conf and the kernel's command line into the splash's options. */
#include "cli/splash/config.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/answer.h"
#include "base/path.h"
#include "cli/common/report.h"
#include "cli/common/scenes.h"
#include "cli/run/commands.h"

#define DEFAULT_CONFIG "/etc/scanout/splash.conf"
#define MAX_CONFIG_KIB 64
#define BLANKS	       " \t"

enum {
	THEME_BOOT,
	THEME_SHUTDOWN,
	THEME_REBOOT,
	THEME_COUNT
};

/* The first THEME_COUNT keys name themes. Each of the rest sets the option of that name. */
static const char *const keys[] = {
	"theme",   "shutdown-theme", "reboot-theme", "end",	 "release",
	"timeout", "rotate",	     "background",   "fit",	 "filter",
	"device",  "connector",	     "mode",	     "format",	 "set",
	"keys",	   "grays",	     "margin",	     "plymouth", "threads",
};

static const char *const text_keys[TEXT_COUNT] = {
	[TEXT_SLOW] = "slow-text",	 [TEXT_NO_APPLICATION] = "no-application-text",
	[TEXT_FAILED] = "failed-text",	 [TEXT_ESCAPE] = "escape-text",
	[TEXT_PROMPT] = "prompt-text",	 [TEXT_SHUTDOWN] = "shutdown-text",
	[TEXT_REBOOT] = "reboot-text",	 [TEXT_CAPS_LOCK] = "caps-lock-text",
	[TEXT_UPDATES] = "updates-text",
};

const char *const usual_texts[TEXT_COUNT] = {
	[TEXT_SLOW] = "Starting is taking longer than it should.",
	[TEXT_NO_APPLICATION] = "The application has not started.",
	[TEXT_FAILED] = "Failed:",
	[TEXT_ESCAPE] = "Press Esc for the console.",
	[TEXT_CAPS_LOCK] = "Caps Lock is on.",
	[TEXT_UPDATES] = "Installing updates",
	[TEXT_SHUTDOWN] = "Shutting down",
	[TEXT_REBOOT] = "Restarting",
};

struct parser {
	struct options *options;
	const char **texts;
	const char *folder; /* relative paths start at its first `folder_length` bytes */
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

/* As in a scene, a # needs white space on both sides, so that #101820 is a colour. */
static char *cut_comment(char *value)
{
	for (char *at = value; (at = strchr(at, '#')); at++)
		if ((at == value || strchr(BLANKS, at[-1])) && strchr(BLANKS, at[1])) {
			*at = '\0';
			break;
		}
	return trim(value);
}

static char *closing_quote(char *value)
{
	return *value == '"' || *value == '\'' ? strchr(value + 1, *value) : NULL;
}

static char *clean_value(char *value)
{
	char *quote = closing_quote(value);

	if (!quote)
		return cut_comment(value);
	*quote = '\0';
	return value + 1;
}

/* Quotes around only a part of a variable's value stay. */
static char *clean_assigned_value(char *value)
{
	char *quote = closing_quote(value);

	return quote && strchr("#", quote[1 + strspn(quote + 1, BLANKS)]) ? clean_value(value)
									  : cut_comment(value);
}

/* Turns `NAME = "VALUE"` and `"NAME = VALUE"` into NAME=VALUE, in place. */
static char *clean_assignment(char *text)
{
	char *equals = strchr(text, '='), *value, *quote = closing_quote(text), *end;

	/* In quotes, blanks after the = are the value's own, unless one stands before it too. */
	if (!equals || (quote && (equals > quote || !strchr(BLANKS, equals[-1]))))
		return clean_value(text);
	value = equals + 1 + strspn(equals + 1, BLANKS);
	if (quote)
		text = clean_value(text);
	else
		value = clean_assigned_value(value);
	*equals = '\0';
	end = strchr(trim(text), '\0');
	*end = '=';
	memmove(end + 1, value, strlen(value) + 1);
	return text;
}

/* Rejects a bad variable here, since it would make even the built-in theme fail. */
static bool check_variable(char *name, char *value, struct scanout_error *error)
{
	struct scanout_scene *scene;
	bool is_valid;

	if (is_own_variable(name))
		return refuse_own_variable(error);
	if (!strcmp(name, "progress") && *value && !clean_progress(value, error))
		return false;
	scene = scanout_scene_create(NULL, NULL, error);
	is_valid = scene && scanout_scene_set(scene, name, value, error);
	scanout_scene_destroy(scene);
	return is_valid;
}

static bool take_variable(struct options *options, char *assignment)
{
	char *equals = strchr(assignment, '=');

	if (equals) {
		*equals = '\0';
		if (!check_variable(assignment, equals + 1, &options->problem))
			return false;
		*equals = '=';
	}
	return options_set(options, "set", assignment);
}

static bool take_setting(struct parser *parser, char *key, char *value)
{
	for (char *at = key; *at; at++)
		*at = (char)(*at == '_' ? '-' : tolower((unsigned char)*at));
	for (size_t i = 0; i < TEXT_COUNT; i++)
		if (!strcmp(key, text_keys[i])) {
			parser->texts[i] = value;
			return true;
		}
	for (size_t i = 0; i < ARRAY_SIZE(keys); i++) {
		if (strcmp(key, keys[i]) != 0)
			continue;
		if (!strcmp(key, "set"))
			return take_variable(parser->options, value);
		if (i >= THEME_COUNT)
			return options_set(parser->options, key, value);
		snprintf(parser->themes[i], PATH_MAX, "%.*s%s",
			 *value && *value != '/' ? parser->folder_length : 0, parser->folder,
			 value);
		return true;
	}
	return refuse(&parser->options->problem,
		      "there is no setting '%.80s'; the usual ones are theme, rotate and end", key);
}

static bool take_line(struct parser *parser, char *line)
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
	key = trim(strsep(&value, "="));
	if (!value)
		return refuse(&parser->options->problem, "write NAME = VALUE");
	return take_setting(parser, key,
			    (strcasecmp(key, "set") ? clean_value : clean_assignment)(trim(value)));
}

static void read_file(struct parser *parser, struct contents *file, const char *path)
{
	struct scanout_error error;
	struct stat status;
	char *rest;

	if (!stat(path, &status) &&
	    (!S_ISREG(status.st_mode) || status.st_size > MAX_CONFIG_KIB << 10)) {
		report("%s: not a file of up to %d KiB, so not read", path, MAX_CONFIG_KIB);
		return;
	}
	if (!contents_read(file, path, &error) || !(rest = contents_text(file, path, &error))) {
		report_error(&error);
		return;
	}
	parser->folder = path;
	parser->folder_length = (int)(base_name(path) - path);
	for (int number = 1; *rest; number++) {
		char *line = rest, *end = line + strcspn(line, "\r\n");

		rest = end + (!strncmp(end, "\r\n", 2) ? 2 : !!*end);
		*end = '\0';
		if (take_line(parser, line))
			continue;
		error_locate(&parser->options->problem, path, (uint64_t)number);
		report_error(&parser->options->problem);
	}
}

/* Splits as the kernel does: at spaces outside quotes, and the quotes are removed. */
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

/* sh, bash, zsh and so on, but not a script such as resize.sh, which goes on to boot. */
static bool is_shell(const char *path)
{
	return !fnmatch("*sh", path, 0) && !strchr(base_name(path), '.');
}

static void read_kernel(struct parser *parser, struct config *config, bool initramfs)
{
	char *rest =
		contents_read(&config->kernel, "/proc/cmdline", NULL) ? config->kernel.bytes : NULL;
	static char yes[] = "yes";
	bool runs_shell = false, is_on;

	while (rest && *rest) {
		char *value = take_argument(&rest), *key = strsep(&value, "=");

		if (!strcmp(key, "init") && value)
			runs_shell = is_shell(value);
		else if (!strcmp(key, "scanout") && value)
			config->off = answer_parse(value, &is_on) && !is_on;
		else if (!strncmp(key, "scanout.", strlen("scanout.")) &&
			 !take_setting(parser, key + strlen("scanout."), value ? value : yes))
			report("kernel argument %s: %s", key, parser->options->problem.message);
	}
	/* With init=/bin/sh, nothing would end a splash from the initramfs. */
	config->off |= runs_shell && initramfs;
}

static const char *choose_theme(const struct parser *parser, const struct config *config)
{
	const struct options *options = &config->options;
	int theme = !options->splash.shutdown ? THEME_BOOT
		    : config->reboots	      ? THEME_REBOOT
					      : THEME_SHUTDOWN;

	if (options->operand_count)
		return options->operands[0];
	while (theme > THEME_BOOT && !*parser->themes[theme])
		theme--;
	return parser->themes[theme];
}

/* Root's default socket belongs to the system's splash, so a preview must not take it. */
static bool may_preview_listen(void)
{
	const char *path = getenv("SCANOUT_SOCKET");

	return geteuid() || (path && *path);
}

static enum ending choose_ending(const struct splash_options *options)
{
	const char *end = options->end ? options->end : "console";

	if (!strcasecmp(end, "standby") && !options->initramfs && !options->shutdown)
		return ENDING_STANDBY;
	return options->release || strcasecmp(end, "console") != 0 ? ENDING_KIOSK : ENDING_CONSOLE;
}

static void add_variable(struct target *target, char **kept, const char *name, const char *value)
{
	if (asprintf(kept, "%s=%s", name, value) >= 0)
		target->variables[target->variable_count++] = *kept;
}

/* Sets the variables that distinguish a boot from a shutdown. */
static void add_occasion(struct config *config)
{
	struct target *target = &config->options.target;

	if (!*config->shutdown) {
		add_variable(target, &config->occasion[0], "scanout.has-bar", "yes");
		return;
	}
	add_variable(target, &config->occasion[0], "shutdown", config->shutdown);
	if (!target_variable(target, "message"))
		add_variable(target, &config->occasion[1], "message",
			     config->texts[config->reboots ? TEXT_REBOOT : TEXT_SHUTDOWN]);
}

void config_read(struct config *config, const struct options *given)
{
	struct options *options = &config->options;
	struct splash_options *splash = &options->splash;
	struct parser parser = { .options = options,
				 .texts = config->texts,
				 .folder = DEFAULT_CONFIG };
	unsigned traits = scanout_device_traits(given->target.display.device);

	*config = (struct config){ .on_system = traits & SCANOUT_DEVICE_HARDWARE };
	config->is_preview = !config->on_system && traits & SCANOUT_DEVICE_VISIBLE;
	memcpy(config->texts, usual_texts, sizeof(usual_texts));
	options_init(options);
	options->look.fit = "scale-down";
	splash->plymouth = config->on_system;
	parser.folder_length = (int)(base_name(parser.folder) - parser.folder);
	config->path = given->splash.config;
	if (!config->path && config->on_system && !access(DEFAULT_CONFIG, F_OK))
		config->path = DEFAULT_CONFIG;
	if (config->path)
		read_file(&parser, &config->file, config->path);
	/* --needs lists files for another boot, which has its own arguments. */
	if (config->on_system && !given->splash.needs)
		read_kernel(&parser, config, given->splash.initramfs);
	/* The settings name the machine's display, which -o and a preview never touch. */
	if (given->target.output || config->is_preview)
		options->target.display.device = options->target.display.connector = NULL;
	options_parse(options, given->groups, given->argc, given->argv);

	for (size_t i = 0; splash->shutdown && splash->shutdown[i]; i++)
		config->shutdown[i] = (char)tolower((unsigned char)splash->shutdown[i]);
	config->reboots = !strcmp(config->shutdown, "reboot") || !strcmp(config->shutdown, "kexec");
	snprintf(config->theme, sizeof(config->theme), "%s", choose_theme(&parser, config));
	splash->release &= !splash->shutdown && !splash->initramfs;
	config->ending = choose_ending(splash);
	splash->plymouth &= !config->is_preview;
	options->target.listen = !config->is_preview || may_preview_listen();
	options->target.display.wait = true;
	add_occasion(config);
}
