// SPDX-License-Identifier: MIT
/* What Plymouth's clients have to tell, as the theme's variables. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "cli/plymouth/wire.h"
#include "cli/splash/splash.h"

#define FSCK_STATUS "fsckd:"
#define FSCK_HINT   "fsckd-cancel-msg:"

/* Gives the rest of the text, or NULL if it starts otherwise. */
static const char *after(const char *text, const char *start)
{
	return strncmp(text, start, strlen(start)) ? NULL : text + strlen(start);
}

static void clear_message(struct splash *splash)
{
	splash_set(splash, "message", splash->first_message ? splash->first_message : "");
}

/* systemd-fsckd sends DISKS:PERCENT:MESSAGE, with no disks at the end. */
static void take_fsck(struct splash *splash, const char *status)
{
char message[2 * WIRE_MAX_REQUEST], number[16] = "";
const char *share = strchr(status, ':'), *text = share ? strchr(share + 1, ':') : NULL;
double disks, percent;
	const char *hint = splash->runner.target->keys ? splash->fsck_hint : "";

if (!number_parse(status, &disks))
disks = 0;
if (!share || !number_parse(share + 1, &percent))
percent = 0;
if (disks > 0)
snprintf(number, sizeof(number), "%d", (int)CLAMP(percent, 0, 100));
	splash_set(splash, "fsck", number);
	snprintf(message, sizeof(message), "%s%s%s", text ? text + 1 : "", *hint ? "\n" : "", hint);
	if (disks > 0)
		splash_set(splash, "message", message);
	else
		clear_message(splash);
	splash_post(splash, EVENT_PROGRESS);
}

static void take_progress(struct splash *splash, const char *text)
{
	char number[8];
double percent;
const char *end = number_parse(text, &percent);

	snprintf(number, sizeof(number), "%d",
		 !end || *end || percent < 0 || percent > 100 ? 0 : (int)percent);
	splash_set(splash, "progress", number);
	status_take_given_progress(splash);
}

static void take_mode(struct splash *splash, const char *mode)
{
	const char *const *texts = splash->config->texts;
	bool is_update = !strcmp(mode, "updates") || strstr(mode, "-upgrade");

	splash_set(splash, "mode", mode);
	splash_set(splash, "updating", is_update ? "yes" : "");
	if (is_update)
		take_progress(splash, "0");
	if (is_update || !strcmp(mode, "reboot") || !strcmp(mode, "shutdown"))
		splash_set(splash, "message",
			   texts[is_update	? TEXT_UPDATES
				 : *mode == 'r' ? TEXT_REBOOT
						: TEXT_SHUTDOWN]);
	else
		clear_message(splash);
}

bool news_take(struct splash *splash, char verb, const char *text)
{
	const char *message = scanout_player_get(splash->runner.player, "message");

	switch (verb) {
	case WIRE_STATUS:
		if (after(text, FSCK_STATUS))
			take_fsck(splash, after(text, FSCK_STATUS));
		else
			splash_set(splash, "unit", text);
		return true;
	case WIRE_SHOW_MESSAGE:
		if (after(text, FSCK_HINT))
			snprintf(splash->fsck_hint, sizeof(splash->fsck_hint), "%s",
				 after(text, FSCK_HINT));
		else
			splash_set(splash, "message", text);
		return true;
	case WIRE_HIDE_MESSAGE:
		if (message && !strcmp(message, text))
			clear_message(splash);
		return true;
	case WIRE_PROGRESS:
		take_progress(splash, text);
		return true;
	case WIRE_MODE:
		take_mode(splash, text);
		return true;
	default:
		return false;
	}
}
