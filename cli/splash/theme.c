// SPDX-License-Identifier: MIT
/* The built-in theme, and what is added to any other. Each part does without text if it must. */
#include <string.h>

#include "cli/report.h"
#include "cli/splash/splash.h"

struct part {
	const char *shapes, *text;
};

static const struct part emblem = {
	"background #151a2e to=#07090f\n"
	"circle 50% 42% 10% #ffffff12 stroke=0.8%\n"
	"circle 50% 42% 10% #46d2ff stroke=0.8% from=285 to=405\n"
	"circle 50% 42% 7.2% #ffffff12 stroke=0.8%\n"
	"circle 50% 42% 7.2% #7c8cff stroke=0.8% from=40 to=205\n"
	"circle 50% 42% 4.4% #ffffff12 stroke=0.8%\n"
	"circle 50% 42% 4.4% #ff6eb9 stroke=0.8% from=180 to=320\n"
	"circle 50% 42% 1.3% white\n",
	"",
};

static const struct part firmware = {
	"image ${scanout.logo} ${scanout.logo-x} ${scanout.logo-y} anchor=center "
	"rotate=${scanout.logo-turn}\n",
	"",
};

static const struct part status = {
	"progress 50% 82% 30% 0.4%+2 ${scanout.ink} value=${progress} track=#80808060 radius=50% "
	"anchor=center if=${scanout.has-bar}\n",
	"text ${message} 50% 85% ${scanout.ink} size=2.6% anchor=top width=90%\n",
};

static const struct part overlays = {
	"",
	"rect 0 66% 100% 34% #0c0f19f4 if=${scanout.notice}\n"
	"text ${scanout.notice} 50% 83% #ffd479 size=3% anchor=center width=90% "
	"if=${scanout.notice}\n"
	"rect 0 66% 100% 34% #0c0f19 if=${scanout.asking}\n"
	"text ${scanout.prompt} 50% 80% white size=3% anchor=bottom width=90% if=${scanout.asking}\n"
	"rect 50% 87% 50% 7% #ffffff20 radius=1.2% anchor=center if=${scanout.asking}\n"
	"text ${scanout.answer} 50% 87% white size=3% anchor=center if=${scanout.asking}\n",
};

static bool add(struct act *act, const struct part *part, struct scanout_error *error)
{
	return act_append(act, part->shapes, error) &&
	       (!scanout_has_part("text") || act_append(act, part->text, error));
}

bool theme_dress(void *splash, struct act *act, bool is_picture, struct scanout_error *error)
{
	(void)splash;
	return (!is_picture || add(act, &status, error)) && add(act, &overlays, error);
}

static struct act *make_built_in(struct splash *splash, const char *logo,
				 struct scanout_error *error)
{
	const char *variables[] = { "scanout.logo",
				    logo ? logo : "",
				    "scanout.logo-x",
				    "50%",
				    "scanout.logo-y",
				    "38.2%",
				    NULL };
	struct act *act = act_create(splash->player.options, error);

	if (act && act_script(act, "", variables, error) &&
	    add(act, logo ? &firmware : &emblem, error) && theme_dress(splash, act, true, error) &&
	    player_cast(&splash->player, act, error) && act_prepare(act, error))
		return act;
	act_destroy(act);
	return NULL;
}

static bool is_given(const struct options *options, const char *prefix)
{
	for (size_t i = 0; i < options->variable_count; i++)
		if (!strncmp(options->variables[i], prefix, strlen(prefix)))
			return true;
	return false;
}

static void set_occasion(struct splash *splash)
{
	const struct options *options = splash->player.options;
	struct scanout_color back = { 0 };
	const struct config *config = splash->config;

	if (options->background && *splash->config->theme)
		scanout_color_parse(options->background, &back, NULL);
	splash_set(splash, "scanout.ink",
		   (back.r * 2 + back.g * 5 + back.b) * back.a > 8 * 150 * 255 ? "#20242c"
									       : "#e6eaf2");
	if (!options->shutdown) {
		splash_set(splash, "scanout.has-bar", "yes");
		return;
	}
	splash_set(splash, "shutdown", config->shutdown);
	if (!is_given(options, "message="))
		splash_set(splash, "message",
			   config->texts[config->reboots ? TEXT_REBOOT : TEXT_SHUTDOWN]);
}

bool theme_play(struct splash *splash)
{
	const struct config *config = splash->config;
	const char *logo = config->on_system ? firmware_logo() : NULL;
	struct scanout_error error;
	struct act *act = NULL;

	set_occasion(splash);
	if (*config->theme && !(act = player_load(&splash->player, config->theme, "", &error))) {
		report("%s (the built-in theme is used instead)", error.message);
		splash_set(splash, "scanout.ink", "#e6eaf2");
	}
	if (!act && logo && !(act = make_built_in(splash, logo, &error)))
		report_error(&error);
	if (!act && !(act = make_built_in(splash, NULL, &error)))
		return report_error(&error);
	player_play(&splash->player, act);
	return true;
}
