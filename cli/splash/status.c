// SPDX-License-Identifier: MIT
/* What the splash tells its theme: progress, notices, prompts, and why the application is away. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "cli/common/report.h"
#include "cli/control/protocol.h"
#include "cli/splash/splash.h"

/* The share of the bar for an initramfs, whose systemd counts to 100 by itself. */
#define INITRAMFS_SHARE 0.2

static bool is_set_to(struct splash *splash, const char *name, const char *value)
{
	const char *last = scanout_player_get(splash->runner.player, name);

	return last && !strcmp(last, value);
}

void splash_set(struct splash *splash, const char *name, const char *value)
{
	struct scanout_error error;

	if (!is_set_to(splash, name, value) &&
	    !scanout_player_set(splash->runner.player, name, value, &error))
		runner_warn(&splash->runner, &error);
}

bool splash_has(struct splash *splash, const char *name)
{
	const char *value = scanout_player_get(splash->runner.player, name);

	return value && *value;
}

/* This is for what has to be seen, even if the display has been released. */
static void set_and_show(struct splash *splash, const char *name, const char *value)
{
	if (*value ? is_set_to(splash, name, value) : !splash_has(splash, name))
		return;
	splash_set(splash, name, value);
	scanout_player_sync(splash->runner.player, NULL);
}

void status_take_boot_progress(struct splash *splash, double share)
{
	double percent = floor(
		share * (splash->config->options.splash.initramfs ? INITRAMFS_SHARE : 1) * 100);
	char text[16];

	if (percent <= splash->progress)
		return;
	splash->progress = percent;
	snprintf(text, sizeof(text), "%.0f", percent);
	if (!splash->progress_is_given)
		splash_set(splash, "progress", text);
	splash_post(splash, EVENT_PROGRESS);
}

void status_take_given_progress(struct splash *splash)
{
	splash->progress_is_given = true;
	if (splash->state != STATE_SHUTDOWN)
		set_and_show(splash, "scanout.has-bar", "yes");
	splash_post(splash, EVENT_PROGRESS);
}

void status_prompt(struct splash *splash, const char *question, const char *answer,
		   bool has_caps_lock)
{
	const char *const *texts = splash->config->texts;
	const char *warning = has_caps_lock ? texts[TEXT_CAPS_LOCK] : "";
	char wording[2048] = "";

	if (question && !splash_has(splash, "scanout.asking") &&
	    !scanout_display_is_on(splash->runner.display))
		scanout_display_set_power(splash->runner.display, true, NULL);
	if (question)
		snprintf(wording, sizeof(wording), "%s%s%s",
			 texts[TEXT_PROMPT] ? texts[TEXT_PROMPT] : question, *warning ? "\n" : "",
			 warning);
	set_and_show(splash, "scanout.asking", question ? "yes" : "");
	set_and_show(splash, "scanout.prompt", wording);
	set_and_show(splash, "scanout.answer", question ? answer : "");
}

static void add_line(char *text, size_t size, const char *first, const char *second)
{
	size_t length = strlen(text);

	if (*first)
		snprintf(text + length, size - length, "%s%s%s%s", length ? "\n" : "", first,
			 *second ? " " : "", second);
}

void status_show_notice(struct splash *splash, const char *failed_units)
{
	const struct config *config = splash->config;
	enum text cause = splash->state == STATE_HOLDING ? TEXT_NO_APPLICATION : TEXT_SLOW;
	char notice[2048] = "";

	/* The journal gets the usual words, even where the screen gets none. */
	report("%s%s%s", usual_texts[cause], *failed_units ? " Failed: " : "", failed_units);
	if (!*config->texts[cause])
		return;
	add_line(notice, sizeof(notice), config->texts[cause], "");
	if (*failed_units)
		add_line(notice, sizeof(notice), config->texts[TEXT_FAILED], failed_units);
	if (config->options.target.keys)
		add_line(notice, sizeof(notice), config->texts[TEXT_ESCAPE], "");
	/* Past the switch of root, Esc no longer reaches a splash from the initramfs. */
	if (scanout_has_part("text") && !config->options.splash.initramfs)
		set_and_show(splash, "scanout.notice", notice);
	else
		splash_post(splash, EVENT_ESCAPE);
}

void status_clear_notice(struct splash *splash)
{
	set_and_show(splash, "scanout.notice", "");
}

void status_set_absence(struct splash *splash, const char *reason)
{
	static const char *const flags[] = { "standby.crash", "standby.restart", "standby.stop" };

	splash_set(splash, "standby", reason);
	for (size_t i = 0; i < ARRAY_SIZE(flags); i++)
		splash_set(splash, flags[i],
			   strcmp(strchr(flags[i], '.') + 1, reason) ? "" : "yes");
}

void status_keep_first_message(struct splash *splash)
{
	const char *message = target_variable(splash->runner.target, "message"), *name, *value;
	const struct scanout_player *player = splash->runner.player;

	for (size_t i = 0; (name = scanout_player_variable(player, i, &value)); i++)
		if (!strcmp(name, "message") && !scanout_player_get(player, name))
			message = value;
	free(splash->first_message);
	splash->first_message = message ? strdup(message) : NULL;
}

void status_stand_by(struct splash *splash)
{
	splash->progress_is_given = true;
	splash_set(splash, "scanout.has-bar", "");
	splash_set(splash, "progress", "");
	splash_set(splash, "message", splash->first_message ? splash->first_message : "");
	status_set_absence(splash, "yes");
}

void status_inherit(struct splash *splash, char *requests)
{
	const char *progress;

	for (char *line;
	     (line = strsep(&requests, "\n")) && protocol_take_word(&line, false) && line;) {
		const char *name = protocol_take_word(&line, false);

		splash_set(splash, name, line ? protocol_take_word(&line, true) : "");
	}
	progress = scanout_player_get(splash->runner.player, "progress");
	if (!progress || !number_parse(progress, &splash->progress))
splash->progress = 0;
}
