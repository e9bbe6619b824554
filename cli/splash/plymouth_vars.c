// SPDX-License-Identifier: MIT
/* Handles Plymouth's status, message, progress, mode and reload requests. */
#include "cli/splash/plymouth_vars.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/util.h"
#include "cli/plymouth/wire.h"
#include "cli/splash/theme.h"

#define FSCK_STATUS "fsckd:"
#define FSCK_HINT   "fsckd-cancel-msg:"

/* Returns what follows the prefix `start`, or NULL if the text lacks it. */
static const char *after(const char *text, const char *start)
{
	return strncmp(text, start, strlen(start)) ? NULL : text + strlen(start);
}

/* systemd-fsckd sends DISKS:PERCENT:MESSAGE, and DISKS is 0 when it has finished. */
static void take_fsck(struct plymouth_vars *vars, const char *report)
{
	struct status *status = vars->status;
	char message[2 * WIRE_MAX_REQUEST], number[16] = "";
	const char *share = strchr(report, ':'), *text = share ? strchr(share + 1, ':') : NULL;
	double disks, percent;
	const char *hint = status->runner->target->keys ? vars->fsck_hint : "";

	if (!number_parse(report, &disks))
		disks = 0;
	if (!share || !number_parse(share + 1, &percent))
		percent = 0;
	if (disks > 0)
		snprintf(number, sizeof(number), "%d", (int)CLAMP(percent, 0, 100));
	status_set(status, "fsck", number);
	snprintf(message, sizeof(message), "%s%s%s", text ? text + 1 : "", *hint ? "\n" : "", hint);
	if (disks > 0)
		status_set(status, "message", message);
	else
		status_restore_message(status);
	machine_post(status->machine, EVENT_PROGRESS);
}

static void take_progress(struct status *status, const char *text)
{
	char number[8];
	double percent;
	const char *end = number_parse(text, &percent);

	snprintf(number, sizeof(number), "%d",
		 !end || *end || percent < 0 || percent > 100 ? 0 : (int)percent);
	status_set(status, "progress", number);
	status_take_given_progress(status);
}

static void take_mode(struct status *status, const char *mode)
{
	const char *const *texts = status->config->texts;
	bool is_update = !strcmp(mode, "updates") || strstr(mode, "-upgrade");
	bool has_bar = is_update || !strcmp(mode, "system-reset");

	status_set(status, "mode", mode);
	status_set(status, "updating", has_bar ? "yes" : "");
	if (has_bar)
		take_progress(status, "0");
	if (is_update || !strcmp(mode, "reboot") || !strcmp(mode, "shutdown"))
		status_set(status, "message",
			   texts[is_update	? TEXT_UPDATES
				 : *mode == 'r' ? TEXT_REBOOT
						: TEXT_SHUTDOWN]);
	else
		status_restore_message(status);
}

/* A theme that has gone bad is reported, and the picture stays. */
static void reload_theme(struct status *status)
{
	struct scanout_slide_options how = theme_loading(status->config, THEME_FILE);

	if (*status->config->theme)
		scanout_slide_close(runner_show(status->runner, status->config->theme, &how));
}

bool plymouth_vars_update(struct plymouth_vars *vars, char verb, const char *text)
{
	struct status *status = vars->status;
	const char *message = scanout_player_get(status->runner->player, "message");

	switch (verb) {
	case WIRE_STATUS:
		if (after(text, FSCK_STATUS))
			take_fsck(vars, after(text, FSCK_STATUS));
		else
			status_set(status, "unit", text);
		return true;
	case WIRE_SHOW_MESSAGE:
		if (after(text, FSCK_HINT))
			snprintf(vars->fsck_hint, sizeof(vars->fsck_hint), "%s",
				 after(text, FSCK_HINT));
		else
			status_set(status, "message", text);
		return true;
	case WIRE_HIDE_MESSAGE:
		if (message && !strcmp(message, text))
			status_restore_message(status);
		return true;
	case WIRE_PROGRESS:
		take_progress(status, text);
		return true;
	case WIRE_MODE:
		take_mode(status, text);
		return true;
	case WIRE_RELOAD:
		reload_theme(status);
		return true;
	default:
		return false;
	}
}
