// SPDX-License-Identifier: MIT
/* Variables that are set while the player runs, and that outlast any one scene. */
#include <stdlib.h>
#include <string.h>

#include "cli/player/player.h"
#include "cli/report.h"

/* Leaves room in the scene for its own. */
#define MAX_SETTINGS 1000

bool is_own_variable(const char *name)
{
	return !strncmp(name, "scanout.", strlen("scanout."));
}

static struct setting **find(struct player *player, const char *name, size_t *count)
{
	struct setting **link = &player->settings;

	for (*count = 0; *link && strcmp((*link)->name, name) != 0; ++*count)
		link = &(*link)->next;
	return link;
}

const char *player_get(struct player *player, const char *name)
{
	const struct setting *setting = *find(player, name, &(size_t){ 0 });

	return setting ? setting->value : NULL;
}

bool player_apply_settings(const struct player *player, struct act *act,
			   struct scanout_error *error)
{
	for (const struct setting *setting = player->settings; setting; setting = setting->next)
		if (!scanout_scene_set(act->scene, setting->name, setting->value, error))
			return false;
	return true;
}

static bool set_everywhere(struct player *player, const char *name, const char *value,
			   struct scanout_error *error)
{
	bool done = true;

	for (struct act *act = player->act; act; act = act->next)
		done &= scanout_scene_set(act->scene, name, value, done ? error : NULL) &&
			(player->replaced || act_prepare(act, done ? error : NULL));
	return done;
}

const char *player_shown_value(const struct player *player, const char *name)
{
	const struct act *act = player->act;
	const char *found, *value;

	for (size_t i = 0; act && (found = scanout_scene_variable(act->scene, i, &value)); i++)
		if (value && !strcmp(found, name))
			return value;
	return "";
}

/* A value that a statement cannot use is taken back, unless the scene is as broken without it. */
static bool try_value(struct player *player, const char *name, const char *value,
		      struct scanout_error *error)
{
	char *old = strdup(player_shown_value(player, name));
	struct scanout_error cause = { .code = SCANOUT_ERROR_MEMORY, .message = "out of memory" };
	bool done = old && set_everywhere(player, name, value, &cause);

	if (old && !done && !set_everywhere(player, name, old, NULL))
		for (struct act *act = player->act; act; act = act->next)
			done = scanout_scene_set(act->scene, name, value, &cause);
	free(old);
	if (!done)
		*error = cause;
	return done;
}

bool player_set(struct player *player, const char *name, const char *value,
		struct scanout_error *error)
{
	size_t count, name_size = strlen(name) + 1, value_size = strlen(value) + 1;
	struct setting **link = find(player, name, &count), *setting;

	if (count >= MAX_SETTINGS && !*link && !is_own_variable(name))
		return fail(error, "over the limit of %d variables; reuse names", MAX_SETTINGS);
	setting = allocate(sizeof(*setting) + name_size + value_size, error);
	if (!setting || !try_value(player, name, value, error)) {
		free(setting);
		return false;
	}
	memcpy(setting->name, name, name_size);
	setting->value = memcpy(setting->name + name_size, value, value_size);
	setting->next = *link ? (*link)->next : NULL;
	free(*link);
	*link = setting;
	return true;
}

void player_forget_settings(struct player *player)
{
	while (player->settings) {
		struct setting *setting = player->settings;

		player->settings = setting->next;
		free(setting);
	}
}
