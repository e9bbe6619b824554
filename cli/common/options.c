// SPDX-License-Identifier: MIT
/* The table of options, with their parsers, their help and the checks on combinations. */
#include "cli/common/options.h"

#include <float.h>
#include <getopt.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/answer.h"
#include "base/length.h"
#include "base/number.h"
#include "cli/common/report.h"

#define MAX_SECONDS 1e9
#define MAX_TIME    86400
/* More threads gain little, since painting is bound by memory bandwidth. */
#define USUAL_THREADS 4
#define HELP_COLUMN   28

struct flag;
typedef bool flag_reader(struct options *options, const struct flag *flag, const char *text);

struct flag {
	const char *name;
	const char *value; /* NULL if it takes none; a|b|c if it is one of these */
	unsigned group;
	flag_reader *read;
	size_t field; /* where a reader that serves many flags puts the value */
	const char *help;
	char letter;
	unsigned short hidden_for; /* groups whose verb parses the flag but has no use for it */
};

static bool reject(struct options *options, const struct flag *flag, const char *text,
		   const char *wanted)
{
	return refuse(&options->problem, "%s takes %s, not '%.80s'", flag->name, wanted, text);
}

/* Returns the index of the text among the flag's a|b|c, or -1. */
static int read_choice(struct options *options, const struct flag *flag, const char *text)
{
	const char *choice = flag->value;

	for (int index = 0; *choice; index++) {
		size_t length = strcspn(choice, "|");

		if (strlen(text) == length && !strncasecmp(choice, text, length))
			return index;
		choice += length + (choice[length] == '|');
	}
	reject(options, flag, text, flag->value);
	return -1;
}

/* The scan functions skip leading blanks, and return the rest of the text or NULL. */
static const char *scan_number(const char *text, double low, double high, double *number)
{
	const char *end = number_parse(text + strspn(text, " \t\n"), number);

	return end && *number >= low && *number <= high ? end : NULL;
}

static const char *scan_integer(const char *text, int low, int high, int *integer)
{
	double number;
	const char *end = scan_number(text, low, high, &number);

	if (!end || number != floor(number))
		return NULL;
	*integer = (int)number;
	return end;
}

static const char *scan_size(const char *text, struct scanout_display_options *display)
{
	const char *end = scan_integer(text, 1, SCANOUT_MAX_DISPLAY_SIDE, &display->width);

	if (!end || (*end != 'x' && *end != 'X'))
		return NULL;
	return scan_integer(end + 1, 1, SCANOUT_MAX_DISPLAY_SIDE, &display->height);
}

static void *field_of(struct options *options, const struct flag *flag)
{
	return (char *)options + flag->field;
}

/* A switch without a value means yes. */
static bool read_switch(struct options *options, const struct flag *flag, const char *text)
{
	return answer_parse(text ? text : "yes", field_of(options, flag)) ||
	       reject(options, flag, text, "yes|no");
}

static bool read_name(struct options *options, const struct flag *flag, const char *text)
{
	*(const char **)field_of(options, flag) = text;
	return *text || reject(options, flag, text, flag->value);
}

static bool read_word(struct options *options, const struct flag *flag, const char *text)
{
	return read_choice(options, flag, text) >= 0 && read_name(options, flag, text);
}

static bool read_seconds(struct options *options, const struct flag *flag, const char *text)
{
	const char *end = scan_number(text, 0, MAX_SECONDS, field_of(options, flag));

	return (end && !*end) ||
	       reject(options, flag, text, "a number of seconds, such as 5 or 0.5");
}

/* The time is limited because an animated picture has to be decoded up to it. */
static bool read_time(struct options *options, const struct flag *flag, const char *text)
{
	return read_seconds(options, flag, text) &&
	       (options->target.time <= MAX_TIME ||
		reject(options, flag, text, "up to the limit of 86400 seconds"));
}

static bool read_output(struct options *options, const struct flag *flag, const char *text)
{
	enum scanout_image_type type;

	options->target.output = options->look.output = text;
	return !strcmp(text, "-") || scanout_image_type_of(text, &type, NULL) ||
	       reject(options, flag, text, "a name that ends in .png, .jpg or .ppm, or -");
}

static bool read_size(struct options *options, const struct flag *flag, const char *text)
{
	const char *end = scan_size(text, &options->target.display);

	options->sized = true;
	return (end && !*end) ||
	       reject(options, flag, text, "a size from 1x1 to the limit of 16384x16384");
}

static bool read_background(struct options *options, const struct flag *flag, const char *text)
{
	struct scanout_color color;
	struct scanout_error error;

	options->look.background = text;
	return scanout_color_parse(text, &color, &error) ||
	       refuse(&options->problem, "%s: %s", flag->name, error.message);
}

static bool read_mode(struct options *options, const struct flag *flag, const char *text)
{
	const char *end = scan_size(text, &options->target.display);
	double *refresh = &options->target.display.refresh;

	*refresh = 0;
	if (end && *end == '@')
		end = scan_number(end + 1, 1, 1000, refresh);
	return (end && !*end) ||
	       reject(options, flag, text, "a mode, such as 1920x1080 or 1280x720@50");
}

static bool read_rotate(struct options *options, const struct flag *flag, const char *text)
{
	int turns = read_choice(options, flag, text);

	options->target.display.rotation = (enum scanout_rotation)turns;
	options->target.display.ignore_orientation = true;
	return turns >= 0;
}

static bool read_format(struct options *options, const struct flag *flag, const char *text)
{
	int choice = read_choice(options, flag, text);

	options->target.display.format = choice ? SCANOUT_FORMAT_RGB565 : SCANOUT_FORMAT_XRGB8888;
	return choice >= 0;
}

static bool read_grays(struct options *options, const struct flag *flag, const char *text)
{
	const char *end = scan_integer(text, 2, 256, &options->target.display.grays);

	return (end && !*end) || reject(options, flag, text, "a number from 2 to 256");
}

static bool read_threads(struct options *options, const struct flag *flag, const char *text)
{
	const char *end = scan_integer(text, 1, SCANOUT_MAX_THREADS, &options->target.threads);

	return (end && !*end) || reject(options, flag, text, "a number from 1 to 16");
}

/* Parses a length as in a scene: pixels, a percentage of the shorter side, or their sum. */
static bool read_margin(struct options *options, const struct flag *flag, const char *text)
{
	struct length length;
	const char *end = length_parse(text, 0, false, &length);
	double pixels = length.pixels, share = length.percent / 100;

	if (!end || *end ||
	    !(fabs(pixels) <= SCANOUT_MAX_DISPLAY_SIDE && share >= 0 && share < 0.5) ||
	    (pixels < 0 && share == 0))
		return reject(options, flag, text,
			      "a length under half of the screen, such as 40 or 5%");
	options->target.display.margin = (int)lround(pixels);
	options->target.display.margin_share = share;
	return true;
}

/* Spaces separate the numbers as well as commas, since libinput's matrix uses them. */
static bool read_matrix(struct options *options, const struct flag *flag, const char *text)
{
	float *matrix = options->target.display.touch_matrix;
	const char *at = text;
	int count = 0;

	for (; count < 6; count++) {
		double number;
		const char *end = scan_number(at, -FLT_MAX, FLT_MAX, &number);

		if (!end)
			break;
		matrix[count] = (float)number;
		at = end + strspn(end, ", ");
	}
	return (count == 6 && !*at && matrix[0] * matrix[4] != matrix[1] * matrix[3]) ||
	       reject(options, flag, text,
		      "six numbers that do not flatten the screen, such as -1,0,1,0,1,0");
}

static bool read_set(struct options *options, const struct flag *flag, const char *text)
{
	if (options->target.variable_count == MAX_SET_OPTIONS)
		return refuse(&options->problem, "set is over the limit of %d uses",
			      MAX_SET_OPTIONS);
	if (!strchr(text, '=') || *text == '=')
		return reject(options, flag, text, flag->value);
	options->target.variables[options->target.variable_count++] = text;
	return true;
}

static bool read_profile(struct options *options, const struct flag *flag, const char *text)
{
	int choice = read_choice(options, flag, text);

	options->look.ignore_profiles = choice == 1;
	return choice >= 0;
}

#define FIELD(name) .field = offsetof(struct options, name)

/* clang-format off */
static const struct flag flags[] = {
	{ "device", "PATH|memory|window", OPTIONS_PLAYER, read_name, FIELD(target.display.device),
	  .help = "the display to use (SCANOUT_DEVICE, else all)" },
	{ "device", "PATH", OPTIONS_DEVICE, read_name, FIELD(target.display.device),
	  .help = "use only this card or fbdev node" },
	{ "connector", "NAME", OPTIONS_PLAYER | OPTIONS_DEVICE | OPTIONS_CONTROL, read_name,
	  FIELD(target.display.connector),
	  .help = "use only this output, such as HDMI-A-1" },
	{ "mode", "WxH[@HZ]", OPTIONS_PLAYER, read_mode,
	  .help = "set this mode (the current, else the preferred)" },
	{ "rotate", "0|90|180|270", OPTIONS_PLAYER, read_rotate,
	  .help = "turn the picture clockwise (as the panel is mounted)" },
	{ "format", "xrgb8888|rgb565", OPTIONS_PLAYER, read_format,
	  .help = "the pixel format (the driver's preferred one)" },
	{ "grays", "N", OPTIONS_PLAYER, read_grays,
	  .help = "dither to 2 to 256 grays (what the panel has)" },
	{ "margin", "LENGTH", OPTIONS_PLAYER, read_margin,
	  .help = "a black border on every side, for overscan (0)" },
	{ "touch-matrix", "A,B,C,D,E,F", OPTIONS_PLAYER, read_matrix,
	  .help = "calibrate touch, as libinput does (1,0,0,0,1,0)" },
	{ "page-flip", NULL, OPTIONS_PLAYER, read_switch, FIELD(target.display.page_flip),
	  .help = "always double-buffer (only while much moves)" },
	{ "wait", NULL, OPTIONS_PLAYER, read_switch, FIELD(target.display.wait),
	  .help = "with no display, wait for one instead of failing",
	  .hidden_for = OPTIONS_SPLASH },
	{ "output", "FILE", OPTIONS_PLAYER, read_output, .letter = 'o',
	  .help = "draw in memory and save a .png, .jpg or .ppm, or -" },
	{ "size", "WxH", OPTIONS_PLAYER, read_size,
	  .help = "the size in memory (1920x1080), or of a window" },
	{ "duration", "SECONDS", OPTIONS_PLAYER, read_seconds, FIELD(target.duration),
	  .help = "exit after this long (stay until q or a signal)" },
	{ "time", "SECONDS", OPTIONS_PLAYER, read_time, FIELD(target.time),
	  .help = "with -o, save the frame at this moment (0)", .hidden_for = OPTIONS_TERMINAL },
	{ "threads", "N", OPTIONS_PLAYER, read_threads,
	  .help = "paint on this many (one for each CPU, up to 4)" },
	{ "keys", "yes|no", OPTIONS_PLAYER, read_switch, FIELD(target.keys),
	  .help = "no ignores keys, except in a password prompt (yes)" },
	{ "profile", "apply|ignore", OPTIONS_PLAYER, read_profile,
	  .help = "the colour profiles in pictures (apply)" },
	{ "background", "COLOR", OPTIONS_PICTURE, read_background,
	  .help = "around and behind the picture (black)" },
	{ "fit", "fill|contain|cover|scale-down|none", OPTIONS_PICTURE, read_word, FIELD(look.fit),
	  .help = "its size on screen (contain; splash: scale-down)" },
	{ "filter", "smooth|nearest", OPTIONS_PICTURE, read_word, FIELD(look.filter),
	  .help = "how it is scaled (smooth)" },
	{ "list", "FILE", OPTIONS_SLIDES, read_name, FIELD(slideshow.list),
	  .help = "show the files it names; - is standard input" },
	{ "recursive", NULL, OPTIONS_SLIDES, read_switch, FIELD(slideshow.recursive),
	  .help = "look in inner folders too" },
	{ "scene", "FILE", OPTIONS_SLIDES, read_name, FIELD(slideshow.scene),
	  .help = "show each in this scene, as ${picture.path}" },
	{ "scene", "FILE", OPTIONS_TERMINAL, read_name, FIELD(slideshow.scene),
	  .help = "use this scene's terminal box (the whole screen)" },
	{ "stream", "FILE", OPTIONS_SLIDES, read_name, FIELD(slideshow.stream),
	  .help = "show live JPEG, PNG or PNM frames from a pipe or -" },
	{ "interval", "SECONDS", OPTIONS_SLIDES, read_seconds, FIELD(slideshow.interval),
	  .help = "advance after this long (only at a key)" },
	{ "fade", "SECONDS", OPTIONS_PLAYER | OPTIONS_SLIDES | OPTIONS_CONTROL, read_seconds,
	  FIELD(target.fade),
	  .help = "cross-fade to each new picture or scene" },
	{ "shuffle", NULL, OPTIONS_SLIDES, read_switch, FIELD(slideshow.shuffle),
	  .help = "use a random order, a new one for each pass" },
	{ "once", NULL, OPTIONS_SLIDES, read_switch, FIELD(slideshow.once),
	  .help = "exit after the last picture; 5 s each by default" },
	{ "set", "NAME=VALUE", OPTIONS_SCENE, read_set,
	  .help = "set a variable, overriding the scene's own set" },
	{ "data", "FILE", OPTIONS_DATA, read_name, FIELD(target.data),
	  .help = "set variables from a JSON file or -, and follow it" },
	{ "events", NULL, OPTIONS_DATA, read_switch, FIELD(target.events),
	  .help = "print touches and keys; only Ctrl-C quits then" },
	{ "watch", NULL, OPTIONS_WATCH, read_switch, FIELD(watch),
	  .help = "reload the scene whenever its file is saved" },
	{ "check", NULL, OPTIONS_CHECK, read_switch, FIELD(check),
	  .help = "report every mistake in the scene, and draw nothing" },
	{ "listen", NULL, OPTIONS_LISTEN, read_switch, FIELD(target.listen),
	  .help = "take commands from 'scanout ctl'" },
	{ "config", "FILE", OPTIONS_SPLASH, read_name, FIELD(splash.config),
	  .help = "read these settings (/etc/scanout/splash.conf)" },
	{ "end", "console|kiosk|standby", OPTIONS_SPLASH, read_word, FIELD(splash.end),
	  .help = "what is on screen once boot has ended (console)" },
	{ "release", NULL, OPTIONS_SPLASH, read_switch, FIELD(splash.release),
	  .help = "kiosk mode, with the display free from the start" },
	{ "timeout", "SECONDS", OPTIONS_SPLASH, read_seconds, FIELD(splash.timeout),
	  .help = "warn of a slow boot after this long; 0 is never (90)" },
	{ "shutdown", "poweroff|reboot|halt|kexec", OPTIONS_SPLASH, read_word,
	  FIELD(splash.shutdown),
	  .help = "show the picture for shutting down" },
	{ "plymouth", "yes|no", OPTIONS_SPLASH, read_switch, FIELD(splash.plymouth),
	  .help = "serve Plymouth's socket (yes, on a real display)" },
	{ "initramfs", NULL, OPTIONS_SPLASH, read_switch, FIELD(splash.initramfs),
	  .help = "outlive switch-root, and hand over to the next one" },
	{ "needs", NULL, OPTIONS_SPLASH, read_switch, FIELD(splash.needs),
	  .help = "list the files the splash needs, and draw nothing" },
	{ "json", NULL, OPTIONS_INFO, read_switch, FIELD(json),
	  .help = "print JSON instead of a table" },
	{ "report", NULL, OPTIONS_INFO, read_switch, FIELD(report),
	  .help = "add board, kernel and driver facts for a bug report" },
};
/* clang-format on */

static void print_flag(const struct flag *flag)
{
	int column = flag->letter ? printf("  -%c, ", flag->letter) : printf("  ");

	column += printf("--%s%s%s", flag->name, flag->value ? " " : "",
			 flag->value ? flag->value : "");
	if (column + 2 > HELP_COLUMN) {
		putchar('\n');
		column = 0;
	}
	printf("%*s%s\n", HELP_COLUMN - column, "", flag->help);
}

void options_print_help(unsigned groups)
{
	static const char *const headings[] = {
		"Options (defaults in brackets):",
		"Display options, shared by the verbs that draw:",
	};

	for (int shared = 0; shared < 2; shared++) {
		int count = 0;

		for (const struct flag *flag = flags; flag < flags + ARRAY_SIZE(flags); flag++) {
			unsigned common = flag->group & groups;

			if (!common || flag->hidden_for & groups ||
			    (common == OPTIONS_PLAYER) != shared)
				continue;
			if (!count++)
				printf("\n%s\n", headings[shared]);
			print_flag(flag);
		}
	}
}

/* Returns the flag's code for getopt_long(). */
static int flag_code(const struct flag *flag)
{
	return flag->letter ? flag->letter : 256 + (int)(flag - flags);
}

static bool take_flag(struct options *options, int code, char **argv)
{
	char letter[] = { '-', (char)optopt, '\0' };

	if (code == 'h')
		return options->help = true;
	for (const struct flag *flag = flags; flag < flags + ARRAY_SIZE(flags); flag++)
		if (code == flag_code(flag))
			return flag->read(options, flag, optarg) ||
			       report("--%s", options->problem.message);
		else if (code == ':' && optopt == flag_code(flag))
			return report("--%s needs a value: %s", flag->name, flag->value);
	return report("%s has no option '%.80s'; %ssee 'scanout %s --help'", argv[0],
		      optopt > 0 && optopt < 256 ? letter : argv[optind - 1],
		      options->groups & OPTIONS_TERMINAL ? "put -- before a command, or " : "",
		      argv[0]);
}

bool options_set(struct options *options, const char *name, const char *value)
{
	for (const struct flag *flag = flags; flag < flags + ARRAY_SIZE(flags); flag++) {
		struct options trial;
		bool taken;

		if (strcmp(name, flag->name) != 0)
			continue;
		trial = *options;
		taken = flag->read(&trial, flag, value);
		if (taken)
			*options = trial;
		options->problem = trial.problem;
		return taken;
	}
	return refuse(&options->problem, "there is no option '%s'", name);
}

void options_init(struct options *options)
{
	cpu_set_t cpus;
	int threads = sched_getaffinity(0, sizeof(cpus), &cpus) ? 1 : CPU_COUNT(&cpus);

	*options = (struct options){ .target = { .threads = MIN(threads, USUAL_THREADS),
						 .duration = -1,
						 .time = -1,
						 .keys = true },
				     .slideshow.interval = -1,
				     .splash.timeout = 90 };
}

static enum saving choose_saving(const struct options *options)
{
	const struct slideshow *slideshow = &options->slideshow;
	const struct target *target = &options->target;

	if (!target->output)
		return SAVE_NEVER;
	if (options->watch || (target->listen && options->groups & OPTIONS_LISTEN))
		return SAVE_EACH_FRAME;
	return options->groups & OPTIONS_TERMINAL || slideshow->stream || slideshow->once ||
			       (slideshow->interval >= 0 && target->duration >= 0)
		       ? SAVE_AT_END
		       : SAVE_ONE_SHOT;
}

/* An option that would do nothing is refused, since whoever gave it expects something. */
static bool check_all_apply(const struct options *options)
{
	const struct slideshow *slideshow = &options->slideshow;
	const struct target *target = &options->target;
	bool has_playlist = options->groups & OPTIONS_SLIDES && !slideshow->stream;
	const struct {
		bool is_idle;
		const char *option, *reason;
	} rules[] = {
		{ slideshow->stream && slideshow->shuffle, "shuffle", "--stream" },
		{ slideshow->stream && slideshow->recursive, "recursive", "--stream" },
		{ slideshow->stream && slideshow->interval >= 0, "interval", "--stream" },
		{ options->splash.needs && target->output, "output", "--needs" },
		{ options->check && options->watch, "watch", "--check" },
		{ options->check && target->listen, "listen", "--check" },
		{ options->check && target->events, "events", "--check" },
		{ target->events && target->saving == SAVE_ONE_SHOT, "events",
		  "-o without --listen" },
		{ options->check && target->output, "output", "--check" },
		{ options->watch && (has_playlist || slideshow->stream) && !slideshow->scene,
		  "watch", "show without --scene, which always follows its pictures" },
		{ options->watch && options->groups & OPTIONS_TERMINAL && !slideshow->scene,
		  "watch", "terminal without --scene" },
		{ target->fade > 0 && options->groups & OPTIONS_LISTEN && !has_playlist &&
			  !target->listen && (!options->watch || slideshow->stream),
		  "fade", "one scene or a stream without --listen" },
		{ target->time >= 0 && target->saving != SAVE_ONE_SHOT, "time",
		  "a run that goes on, where time passes by itself" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(rules); i++)
		if (rules[i].is_idle)
			return report("--%s does not apply to %s", rules[i].option,
				      rules[i].reason);
	return true;
}

static bool is_dash(const char *path)
{
	return path && !strcmp(path, "-");
}

static bool check_standard_input(const struct options *options)
{
	bool is_terminal = options->groups & OPTIONS_TERMINAL;
	bool is_taken = is_dash(options->slideshow.list) || is_dash(options->slideshow.stream) ||
			is_dash(options->slideshow.scene);

	if (is_terminal && !options->operand_count && (is_taken || is_dash(options->target.data)))
		return report("standard input is the terminal's text, so --%s needs a file",
			      is_taken ? "scene" : "data");
	for (int i = 0; !is_terminal && i < options->operand_count; i++)
		is_taken |= is_dash(options->operands[i]);
	return !is_taken || !is_dash(options->target.data) ||
	       report("standard input cannot be both --data and something else; "
		      "name a file or a FIFO");
}

static bool check_together(struct options *options)
{
	const char *device = options->target.display.device;
	const char *scene =
		options->groups & (OPTIONS_SLIDES | OPTIONS_TERMINAL) || !options->operand_count
			? options->slideshow.scene
			: options->operands[0];
	unsigned traits;

	if (options->target.output && !device)
		device = options->target.display.device = "memory";
	traits = scanout_device_traits(device);
	if (options->target.output && traits & SCANOUT_DEVICE_VISIBLE)
		return report("-o draws in memory, so it cannot go with --device %s", device);
	if (options->target.time >= 0 && !options->target.output)
		return report("--time is for -o; on a screen, time passes by itself");
	if (options->sized && !(traits & SCANOUT_DEVICE_ANY_SIZE) && !options->check)
		return report("--size is for -o, --device memory or --device window; "
			      "a screen has its own size");
	if (options->watch && is_dash(scene))
		return report("--watch needs a file; standard input is live already");
	if (options->slideshow.stream && (options->operand_count || options->slideshow.list))
		return report("--stream names its one source, so it cannot go with other files");
	if (!check_standard_input(options))
		return false;
	if (options->target.events && is_dash(options->target.output))
		return report("--events is on standard output, so -o needs a file");
	if (options->json && options->report)
		return report("--report is text, so it cannot go with --json");
	options->look.live_sets = options->target.data;
	options->target.saving = choose_saving(options);
	return check_all_apply(options);
}

/* Options end at these ctl verbs, so that -50 is a value and "--- done ---" is text. */
static bool has_text_last(int argc, char **argv)
{
	static const char *const verbs[] = { "progress", "message", "set", "tap", "touch", "key" };

	for (size_t i = 0; argc > 1 && i < ARRAY_SIZE(verbs); i++)
		if (!strcmp(argv[1], verbs[i]))
			return true;
	return false;
}

bool options_parse(struct options *options, unsigned groups, int argc, char **argv)
{
	struct option known[ARRAY_SIZE(flags) + 2] = { { "help", no_argument, NULL, 'h' } };
	char letters[2 * ARRAY_SIZE(flags) + 3] = ":h";
	size_t count = 1;
	int code;

	options->groups = groups;
	options->argc = argc;
	options->argv = argv;
	optind = 0;
	/* Without --fade, ctl leaves the fade to the server. */
	if (groups == OPTIONS_CONTROL)
		options->target.fade = -1;
	if (groups == OPTIONS_CONTROL && has_text_last(argc, argv))
		memcpy(letters, "+:h", 4);
	for (const struct flag *flag = flags; flag < flags + ARRAY_SIZE(flags); flag++) {
		if (!(flag->group & groups))
			continue;
		known[count++] =
			(struct option){ flag->name, !!flag->value, NULL, flag_code(flag) };
		if (flag->letter)
			sprintf(strchr(letters, '\0'), "%c%s", flag->letter,
				flag->value ? ":" : "");
	}
	while ((code = getopt_long(argc, argv, letters, known, NULL)) != -1)
		if (!take_flag(options, code, argv))
			return false;
	options->operands = argv + optind;
	options->operand_count = argc - optind;
	/* A -- after the verb of ctl ends the options, as it does anywhere else. */
	if (*letters == '+' && options->operand_count > 2 && !strcmp(options->operands[1], "--")) {
		options->operands[1] = options->operands[0];
		options->operands++;
		options->operand_count--;
	}
	return check_together(options);
}

static const char *const fit_names[] = { "fill", "contain", "cover", "scale-down", "none" };

const char *fit_name(enum scanout_fit fit)
{
	return fit_names[fit];
}

enum scanout_fit look_fit(const struct look *look)
{
	for (size_t i = 0; look->fit && i < ARRAY_SIZE(fit_names); i++)
		if (!strcasecmp(look->fit, fit_names[i]))
			return (enum scanout_fit)i;
	return SCANOUT_FIT_CONTAIN;
}

const char *target_variable(const struct target *target, const char *name)
{
	size_t length = strlen(name);

	for (size_t i = target->variable_count; i--;)
		if (!strncmp(target->variables[i], name, length) &&
		    target->variables[i][length] == '=')
			return target->variables[i] + length + 1;
	return NULL;
}
