// SPDX-License-Identifier: MIT
/* `scanout plymouth`: takes the arguments of Plymouth's client, old spellings included. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/common/report.h"
#include "cli/plymouth/client.h"
#include "cli/verbs.h"

struct arguments {
	char **words;
	int count;
};

struct verb;
typedef int verb_runner(struct client *client, const struct verb *verb, struct arguments arguments);

struct verb {
	const char *name;
	char request;
	verb_runner *run;
	const char *option; /* carries the request's text */
	const char *usage;
};

static const char *const valued_options[] = { "newroot",      "update",		"ignore-keystroke",
					      "text",	      "status",		"progress",
					      "keys",	      "prompt",		"command",
					      "new-root-dir", "number-of-tries" };
static const char *const modes[] = { "boot-up",	       "shutdown",	   "reboot",	  "updates",
				     "system-upgrade", "firmware-upgrade", "system-reset" };

/* Returns what follows --NAME in the word, "" or "=VALUE", or NULL if it does not match. */
static char *match(char *word, const char *name)
{
	size_t length = strlen(name);

	return !strncmp(word, "--", 2) && !strncmp(word + 2, name, length) &&
			       strchr("=", word[2 + length])
		       ? word + 2 + length
		       : NULL;
}

static bool takes_next_word(char *word)
{
	for (size_t i = 0; i < ARRAY_SIZE(valued_options); i++)
		if (match(word, valued_options[i]) && !strchr(word, '='))
			return true;
	return false;
}

/* Returns the option's value, "" if it takes none, or NULL if it is absent. */
static char *find(struct arguments arguments, const char *name)
{
	for (int i = 0; name && i < arguments.count; i += 1 + takes_next_word(arguments.words[i])) {
		char *rest = match(arguments.words[i], name);

		if (rest)
			return *rest				     ? rest + 1
			       : takes_next_word(arguments.words[i]) ? arguments.words[i + 1]
								     : rest;
	}
	return NULL;
}

static bool has(struct arguments arguments, const char *name)
{
	const char *value = find(arguments, name);

	return value && strcmp(value, "no") != 0 && strcmp(value, "false") != 0 &&
	       strcmp(value, "0") != 0;
}

static int send_plain(struct client *client, const struct verb *verb, struct arguments arguments)
{
	return client_send(client,
			   (struct wire_request){ verb->request, find(arguments, verb->option) });
}

static int send_text(struct client *client, const struct verb *verb, struct arguments arguments)
{
	if (find(arguments, verb->option))
		return send_plain(client, verb, arguments);
	report("write: plymouth %s %s", verb->name, verb->usage);
	return EXIT_FAILURE;
}

static int quit(struct client *client, const struct verb *verb, struct arguments arguments)
{
	return client_send(client,
			   (struct wire_request){ verb->request,
						  has(arguments, "retain-splash") ? "\001" : "" });
}

static int change_mode(struct client *client, const struct verb *verb, struct arguments arguments)
{
	for (size_t i = 0; i < ARRAY_SIZE(modes); i++)
		if (has(arguments, modes[i]))
			return client_send(client,
					   (struct wire_request){ verb->request, modes[i] });
	fputs("Error no mode specified for 'change-mode' command\n", stderr);
	return EXIT_FAILURE;
}

static int send_progress(struct client *client, const struct verb *verb, struct arguments arguments)
{
	const char *given = find(arguments, verb->option);
	long percent = given ? strtol(given, NULL, 0) : 0;
	char text[24];

	snprintf(text, sizeof(text), "%ld", percent);
	if (percent >= 0 && percent <= 100)
		return client_send(client, (struct wire_request){ verb->request, text });
	fprintf(stderr, "couldn't set invalid percentage: %s\n", text);
	return EXIT_FAILURE;
}

static int send_root(struct client *client, const struct verb *verb, struct arguments arguments)
{
	bool is_writable = has(arguments, "read-write");
	int status = is_writable && !find(arguments, verb->option)
			     ? EXIT_SUCCESS
			     : send_text(client, verb, arguments);

	return status || !is_writable
		       ? status
		       : client_send(client, (struct wire_request){ WIRE_ROOT_IS_WRITABLE, NULL });
}

static int ask(struct client *client, const struct verb *verb, struct arguments arguments)
{
	const char *tries = find(arguments, "number-of-tries");
	struct asking asking = {
		.request = { verb->request, find(arguments, verb->option) },
		.command = find(arguments, "command"),
		.tries = tries ? strtol(tries, NULL, 0) : 0,
		.pauses_progress = verb->usage && verb->request != WIRE_WATCH_KEYS &&
				   !has(arguments, "dont-pause-progress"),
	};

	return client_ask(client, &asking);
}

/* clang-format off */
/* Verbs spelled as options. The first in this table that is present wins, even over a verb. */
static const struct verb old_verbs[] = {
	{ "show-splash", WIRE_SHOW, .run = send_plain },
	{ "hide-splash", WIRE_HIDE, .run = send_plain },
	{ "quit", WIRE_QUIT, .run = quit },
	{ "ping", WIRE_PING, .run = send_plain },
	{ "has-active-vt", WIRE_HAS_TERMINAL, .run = send_plain },
	{ "update", WIRE_STATUS, send_plain, .option = "update" },
	{ "ask-for-password", WIRE_PASSWORD, .run = ask },
	{ "ignore-keystroke", WIRE_IGNORE_KEYS, send_plain, .option = "ignore-keystroke" },
	{ "sysinit", WIRE_ROOT_IS_WRITABLE, .run = send_plain },
	{ "newroot", WIRE_NEW_ROOT, send_plain, .option = "newroot" },
	{ "details", WIRE_ERROR, .run = send_plain },
};

static const struct verb verbs[] = {
	{ "display-message", WIRE_SHOW_MESSAGE, send_text, "text", "--text=TEXT" },
	{ "message", WIRE_SHOW_MESSAGE, send_text, "text", "--text=TEXT" },
	{ "hide-message", WIRE_HIDE_MESSAGE, send_text, "text", "--text=TEXT" },
	{ "update", WIRE_STATUS, send_text, "status", "--status=TEXT" },
	{ "system-update", WIRE_PROGRESS, send_progress, "progress", "--progress=PERCENT" },
	{ "change-mode", WIRE_MODE, change_mode, NULL,
	  "--boot-up|--shutdown|--reboot|--updates|--system-upgrade|\n"
	  "              --firmware-upgrade|--system-reset" },
	{ "ask-for-password", WIRE_PASSWORD, ask, "prompt",
	  "[--prompt=TEXT] [--command=COMMAND [--number-of-tries=N]]" },
	{ "ask-question", WIRE_QUESTION, ask, "prompt", "[--prompt=TEXT] [--command=COMMAND]" },
	{ "watch-keystroke", WIRE_WATCH_KEYS, ask, "keys", "[--keys=KEYS] [--command=COMMAND]" },
	{ "ignore-keystroke", WIRE_IGNORE_KEYS, send_plain, "keys", "[--keys=KEYS]" },
	{ "show-splash", WIRE_SHOW, send_plain, NULL, "" },
	{ "hide-splash", WIRE_HIDE, send_plain, NULL, "" },
	{ "pause-progress", WIRE_PAUSE, send_plain, NULL, "" },
	{ "unpause-progress", WIRE_UNPAUSE, send_plain, NULL, "" },
	{ "report-error", WIRE_ERROR, send_plain, NULL, "" },
	{ "update-root-fs", WIRE_NEW_ROOT, send_root, "new-root-dir",
	  "--new-root-dir=FOLDER|--read-write" },
	{ "reload", WIRE_RELOAD, send_plain, NULL, "" },
	{ "deactivate", WIRE_DEACTIVATE, send_plain, NULL, "" },
	{ "reactivate", WIRE_REACTIVATE, send_plain, NULL, "" },
	{ "quit", WIRE_QUIT, quit, NULL, "[--retain-splash]" },
};
/* clang-format on */

static int print_usage(FILE *file, int status)
{
	fputs("Usage: plymouth [--wait] VERB [OPTION...]\n"
	      "       plymouth --ping|--has-active-vt|--wait\n"
	      "Talks to the boot splash, as Plymouth's client does.\n\n",
	      file);
	for (const struct verb *verb = verbs; verb < verbs + ARRAY_SIZE(verbs); verb++)
		fprintf(file, "  %s%s%s\n", verb->name, *verb->usage ? " " : "", verb->usage);
	fputs("\nExamples:\n  plymouth display-message --text=Hello\n"
	      "  plymouth quit --retain-splash\n",
	      file);
	return status;
}

static const struct verb *find_old_verb(struct arguments arguments)
{
	for (const struct verb *verb = old_verbs; verb < old_verbs + ARRAY_SIZE(old_verbs); verb++)
		if (verb->option ? !!find(arguments, verb->name) : has(arguments, verb->name))
			return verb;
	return NULL;
}

/* Returns false if an unknown word precedes the verb. Later words are not checked. */
static bool find_verb(struct arguments arguments, const struct verb **found)
{
	*found = find_old_verb(arguments);
	for (int i = 0; !*found && i < arguments.count; i++) {
		for (const struct verb *verb = verbs; verb < verbs + ARRAY_SIZE(verbs); verb++)
			*found = strcmp(arguments.words[i], verb->name) ? *found : verb;
		if (!*found && !match(arguments.words[i], "wait") &&
		    !match(arguments.words[i], "debug"))
			return false;
	}
	return true;
}

int run_plymouth(int argc, char **argv)
{
	struct arguments arguments = { argv + 1, argc - 1 };
	struct client client = { .waits = has(arguments, "wait") };
	const struct verb *verb;

	if (!arguments.count || has(arguments, "help"))
		return print_usage(arguments.count ? stdout : stderr, EXIT_SUCCESS);
	if (!find_verb(arguments, &verb) || (!verb && !client.waits))
		return print_usage(stderr, EXIT_FAILURE);
	client_connect(&client);
	if (!verb || (client.fd < 0 && client.waits && verb->request != WIRE_PING))
		return client_wait(&client);
	return verb->run(&client, verb, arguments);
}
