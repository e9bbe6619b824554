// SPDX-License-Identifier: MIT
/* Sets the theme's variables, and forces a frame for those that the user must see. */
#include "cli/splash/status.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "cli/common/report.h"
#include "cli/control/protocol.h"

/* The share of the bar for an initramfs, whose systemd counts to 100 by itself. */
#define INITRAMFS_SHARE 0.2

static bool is_set_to(struct status *status, const char *name, const char *value)
{
	const char *last = scanout_player_get(status->runner->player, name);

	return last && !strcmp(last, value);
}

void status_set(struct status *status, const char *name, const char *value)
{
	struct scanout_error error;

	if (!is_set_to(status, name, value) &&
	    !scanout_player_set(status->runner->player, name, value, &error))
		runner_warn(status->runner, &error);
}

bool status_has(struct status *status, const char *name)
{
	const char *value = scanout_player_get(status->runner->player, name);

	return value && *value;
}

/* Sets a variable and forces a frame, even if the display has been released. */
static void set_and_show(struct status *status, const char *name, const char *value)
{
	if (*value ? is_set_to(status, name, value) : !status_has(status, name))
		return;
	status_set(status, name, value);
	scanout_player_sync(status->runner->player, NULL);
}

void status_take_boot_progress(struct status *status, double share)
{
	double percent = floor(
		share * (status->config->options.splash.initramfs ? INITRAMFS_SHARE : 1) * 100);
	char text[16];

	if (percent <= status->progress)
		return;
	status->progress = percent;
	snprintf(text, sizeof(text), "%.0f", percent);
	if (!status->progress_is_given)
		status_set(status, "progress", text);
	machine_post(status->machine, EVENT_PROGRESS);
}

void status_take_given_progress(struct status *status)
{
	status->progress_is_given = true;
	if (status->machine->state != STATE_SHUTDOWN)
		set_and_show(status, "scanout.has-bar", "yes");
	machine_post(status->machine, EVENT_PROGRESS);
}

void status_prompt(struct status *status, const char *question, const char *answer,
		   bool has_caps_lock)
{
	const char *const *texts = status->config->texts;
	const char *warning = has_caps_lock ? texts[TEXT_CAPS_LOCK] : "";
	char wording[2048] = "";

	if (question && !status_has(status, "scanout.asking") &&
	    !scanout_display_is_on(status->runner->display))
		scanout_display_set_power(status->runner->display, true, NULL);
	if (question)
		snprintf(wording, sizeof(wording), "%s%s%s",
			 texts[TEXT_PROMPT] ? texts[TEXT_PROMPT] : question, *warning ? "\n" : "",
			 warning);
	set_and_show(status, "scanout.asking", question ? "yes" : "");
	set_and_show(status, "scanout.prompt", wording);
	set_and_show(status, "scanout.answer", question ? answer : "");
}

static void add_line(char *text, size_t size, const char *first, const char *second)
{
	size_t length = strlen(text);

	if (*first)
		snprintf(text + length, size - length, "%s%s%s%s", length ? "\n" : "", first,
			 *second ? " " : "", second);
}

void status_show_notice(struct status *status, const char *failed_units)
{
	const struct config *config = status->config;
	enum text cause = status->machine->state == STATE_HOLDING ? TEXT_NO_APPLICATION : TEXT_SLOW;
	char notice[2048] = "";

	/* The journal gets the default wording, even if the screen's is changed or empty. */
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
		set_and_show(status, "scanout.notice", notice);
	else
		machine_post(status->machine, EVENT_ESCAPE);
}

void status_clear_notice(struct status *status)
{
	set_and_show(status, "scanout.notice", "");
}

void status_set_absence(struct status *status, const char *reason)
{
	static const char *const flags[] = { "standby.crash", "standby.restart", "standby.stop" };

	status_set(status, "standby", reason);
	for (size_t i = 0; i < ARRAY_SIZE(flags); i++)
		status_set(status, flags[i],
			   strcmp(strchr(flags[i], '.') + 1, reason) ? "" : "yes");
}

void status_keep_first_message(struct status *status)
{
	const char *message = target_variable(status->runner->target, "message"), *name, *value;
	const struct scanout_player *player = status->runner->player;

	for (size_t i = 0; (name = scanout_player_variable(player, i, &value)); i++)
		if (!strcmp(name, "message") && !scanout_player_get(player, name))
			message = value;
	free(status->first_message);
	status->first_message = message ? strdup(message) : NULL;
}

void status_restore_message(struct status *status)
{
	status_set(status, "message", status->first_message ? status->first_message : "");
}

void status_finish(struct status *status)
{
	free(status->first_message);
}

void status_stand_by(struct status *status)
{
	status->progress_is_given = true;
	status_set(status, "scanout.has-bar", "");
	status_set(status, "progress", "");
	status_restore_message(status);
	status_set_absence(status, "yes");
}

void status_inherit(struct status *status, char *requests)
{
	const char *progress;

	for (char *line;
	     (line = strsep(&requests, "\n")) && protocol_take_word(&line, false) && line;) {
		const char *name = protocol_take_word(&line, false);

		status_set(status, name, line ? protocol_take_word(&line, true) : "");
	}
	progress = scanout_player_get(status->runner->player, "progress");
	if (!progress || !number_parse(progress, &status->progress))
		status->progress = 0;
}
