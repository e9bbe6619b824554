// SPDX-License-Identifier: MIT
/* `scanout ctl`: sends one request to a running scanout over the control socket. */
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/common/document_reader.h"
#include "cli/common/report.h"
#include "cli/common/save.h"
#include "cli/control/protocol.h"
#include "cli/verbs.h"

#define TIMEOUT_SECONDS 5
/* For the verbs that decode or send a picture. */
#define PICTURE_SECONDS 60

static bool send_words(const char *const *words, int seconds, struct contents *reply)
{
	struct scanout_error error;
	size_t size = 0;

	for (size_t i = 0; words[i]; i++)
		size += strlen(words[i]) + !!i;
	if (size > MAX_REQUEST && strcmp(*words, "data") != 0)
		refuse_too_long(&error);
	else if (protocol_call(words, seconds, reply, &error))
		return true;
	return report_error(&error);
}

static bool ask_plainly(const struct options *options, struct contents *reply)
{
	const char **words = calloc((size_t)options->operand_count + 1, sizeof(*words));
	bool done;

	if (!words)
		return report("%s", strerror(errno));
	memcpy(words, options->operands, (size_t)options->operand_count * sizeof(*words));
	done = send_words(words, TIMEOUT_SECONDS, reply) &&
	       fwrite(reply->bytes, 1, reply->size, stdout) == reply->size;
	free(words);
	return done;
}

/* The client parses the document too, so that an error names its place in the file. */
static bool ask_data(const struct options *options, struct contents *reply)
{
	const char *words[] = { "data", NULL, NULL };
	struct scanout_error error;
	struct document document;
	bool done;

	if (!document_load(&document, options->operands[1], NEVER, &error))
		return report_error(&error);
	words[1] = document_text(&document);
	done = words[1] ? send_words(words, PICTURE_SECONDS, reply)
			: report("%s", strerror(ENOMEM));
	document_finish(&document);
	return done;
}

/*
 * Makes the path absolute, since the server has its own working directory. Symlinks are not
 * resolved: a scene's relative paths start from the link's folder.
 */
static bool ask_load(const struct options *options, struct contents *reply)
{
	const char *connector = options->target.display.connector, *name = options->operands[1];
	char here[PATH_MAX] = "", path[2 * PATH_MAX], seconds[32];

	if (*name != '/' && !getcwd(here, sizeof(here)))
		return report("cannot find the current folder: %s", strerror(errno));
	snprintf(path, sizeof(path), "%s%s%s", here, *here ? "/" : "", name);
	snprintf(seconds, sizeof(seconds), "%g", options->target.fade);
	if (options->target.fade >= 0 && !connector)
		return send_words((const char *[]){ "fade-to", seconds, path, NULL },
				  PICTURE_SECONDS, reply);
	return send_words(connector ? (const char *[]){ "load-on", connector, path, NULL }
				    : (const char *[]){ "load", path, NULL },
			  PICTURE_SECONDS, reply);
}

static bool ask_screenshot(const struct options *options, struct contents *reply)
{
	const char *words[] = { "screenshot", options->target.display.connector, NULL };
	struct scanout_canvas *frame;
	struct scanout_error error;
	bool done;

	if (!save_check(options->operands[1], &error))
		return report_error(&error);
	if (!send_words(words, PICTURE_SECONDS, reply))
		return false;
	frame = scanout_image_decode(reply->bytes, reply->size, NULL, &error);
	done = (frame && save_picture(frame, options->operands[1], &error)) || report_error(&error);
	scanout_canvas_destroy(frame);
	return done;
}

/* The one request that needs no splash. */
static bool recover(const struct options *options, struct contents *reply)
{
	struct scanout_error error;

	(void)options;
	(void)reply;
	return scanout_console_recover(&error) || report_error(&error);
}

static const struct ctl_verb {
	const char *verb, *operands;
	int count;
	bool (*ask)(const struct options *options, struct contents *reply);
	const char *summary;
} requests[] = {
	{ "progress", "N", 1, ask_plainly, "set ${progress}" },
	{ "message", "TEXT", 1, ask_plainly, "set ${message}" },
	{ "set", "NAME VALUE", 2, ask_plainly,
	  "set a variable; A=1 B=2 sets several in one frame" },
	{ "data", "FILE", 1, ask_data, "set variables from JSON; - is standard input" },
	{ "load", "SCENE|PICTURE", 1, ask_load,
	  "change what is shown; takes --connector or --fade" },
	{ "screenshot", "FILE", 1, ask_screenshot, "save the current frame; takes --connector" },
	{ "status", "", 0, ask_plainly, "print the outputs and the variables as JSON" },
	{ "ping", "", 0, ask_plainly, "exit 0 if a scanout is listening" },
	{ "next", "", 0, ask_plainly, "for show: go on to the next picture" },
	{ "previous", "", 0, ask_plainly, "for show: go back" },
	{ "pause", "", 0, ask_plainly, "for show: keep what is up" },
	{ "resume", "", 0, ask_plainly, "for show: end the pause" },
	{ "tap", "X Y", 2, ask_plainly, "act as if the upright picture were touched there" },
	{ "touch", "down|move|up X Y", 3, ask_plainly, "one step of such a touch" },
	{ "key", "KEY", 1, ask_plainly, "type a character, or enter, up and so on" },
	{ "power", "off|on", 1, ask_plainly, "switch the outputs off or on" },
	{ "brightness", "PERCENT", 1, ask_plainly, "set the backlight" },
	{ "console", "", 0, ask_plainly, "show the console, as Esc does on the splash" },
	{ "lend", "", 0, ask_plainly, "let another program prompt on the splash's terminal" },
	{ "take-back", "", 0, ask_plainly, "end that, and show the splash again" },
	{ "release", "", 0, ask_plainly, "keep the picture until another program shows one" },
	{ "finish", "", 0, ask_plainly, "boot has ended: quit, or in kiosk mode release" },
	{ "quit", "", 0, ask_plainly, "give the console back and exit" },
	{ "recover", "", 0, recover, "give the console back after a scanout was killed" },
};

static const struct ctl_verb *find_request(const char *verb)
{
	for (size_t i = 0; i < ARRAY_SIZE(requests); i++)
		if (!strcmp(verb, requests[i].verb))
			return &requests[i];
	return NULL;
}

void explain_ctl(void)
{
	puts("\nVerbs:");
	for (const struct ctl_verb *request = requests; request < requests + ARRAY_SIZE(requests);
	     request++)
		printf("  %s %-*s %s\n", request->verb, 24 - (int)strlen(request->verb),
		       request->operands, request->summary);
}

static bool check_assignments(const struct options *options)
{
	for (int i = 1; i < options->operand_count; i++)
		if (!strchr(options->operands[i], '='))
			return report("'%.80s' is not NAME=VALUE; "
				      "put quotes around a value that has spaces",
				      options->operands[i]);
	return true;
}

bool check_ctl(const struct options *options)
{
	const struct ctl_verb *request = find_request(options->operands[0]);

	if (!request)
		return report("ctl has no verb '%.80s'; see 'scanout ctl --help'",
			      options->operands[0]);
	if (options->target.display.connector && request->ask != ask_load &&
	    request->ask != ask_screenshot)
		return report("--connector is for load and screenshot");
	if (options->target.fade >= 0 &&
	    (request->ask != ask_load || options->target.display.connector))
		return report("--fade is for a load on every output");
	if (!strcmp(request->verb, "set") && options->operand_count > 1 &&
	    strchr(options->operands[1], '='))
		return check_assignments(options);
	return options->operand_count == request->count + 1 ||
	       report("write: scanout ctl %s %s%s", request->verb, request->operands,
		      request->count && options->operand_count > request->count + 1
			      ? ", with quotes around what has spaces"
			      : "");
}

bool run_ctl(const struct options *options)
{
	struct contents reply = { 0 };
	bool done = find_request(options->operands[0])->ask(options, &reply);

	free(reply.bytes);
	return done;
}
