// SPDX-License-Identifier: MIT
#include <stdio.h>

#include "cli/viewer/viewer.h"

static const char overlay_scene[] =
	"rect 0 100% 100% 4.6% #000000c0 anchor=bottom-left if=${scanout.status}\n"
	"text ${scanout.status} 1% 97.7% white size=2.3% anchor=left if=${scanout.status}\n"
	"rect 0 18% 100% 64% #0c0f19e8 if=${scanout.help}\n"
	"text \"Space  PgDn\\nBackspace  PgUp\\nN g\\n+  −\\ns   N s\\na   c\\narrows\\nr   l\\np\\nv   h\\nq  Esc\" "
	"46% 50% #46d2ff size=3.6% anchor=right if=${scanout.help}\n"
	"text \"next\\nprevious\\npicture N\\nzoom\\n100%, N%\\nfit, cover\\npan\\nturn\\npause\\nstatus, help\\nquit\" "
	"50% 50% white size=3.6% anchor=left if=${scanout.help}\n";

bool overlay_add(struct act *act, struct scanout_error *error)
{
	return !scanout_has_part("text") || act_append(act, overlay_scene, error);
}

static void describe(struct viewer *viewer, char *text, size_t size)
{
	const struct entries *entries = &viewer->playlist.entries;
	const struct entry *entry = playlist_find(&viewer->playlist, &viewer->current);
	const struct scanout_output *output = scanout_display_output(viewer->player.display, 0);

	if (output)
		framing_set_screen(&viewer->framing, output);
	snprintf(text, size, "%td/%zu    %d×%d at %.0f%%%s    %s",
		 entry ? entry - entries->list + 1 : 0, entries->count,
		 viewer->framing.picture_width, viewer->framing.picture_height,
		 framing_scale(&viewer->framing) * 100, viewer->paused ? "    paused" : "",
		 viewer->current.path);
}

void viewer_update_overlay(struct viewer *viewer)
{
	char status[1024] = "";
	const char *variables[] = { "scanout.status", status, "scanout.help",
				    viewer->shows_help ? "yes" : "", NULL };
	struct act *act = viewer->player.act;
	struct scanout_error error;

	if (viewer->shows_status && viewer->current.path)
		describe(viewer, status, sizeof(status));
	if (!act_set(act, variables, &error))
		player_warn(&viewer->player, &error);
}
