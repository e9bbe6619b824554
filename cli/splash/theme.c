// SPDX-License-Identifier: MIT
/* Assembles the built-in theme, and the overlays for any other, with or without text support. */
#include "cli/splash/theme.h"

#include <stdio.h>
#include <strings.h>
#include <unistd.h>

#include "cli/common/report.h"
#include "cli/common/scenes.h"
#include "cli/common/still.h"

#define LIGHT_INK "#e6eaf2"
#define DARK_INK  "#20242c"

/* The assembler reads the file, so that cross-building needs no tool besides the compiler. */
#define BUILD_IN(name)                                                                         \
	__asm__(".pushsection .rodata\n"                                                       \
		".global " #name "_scene\n"                                                    \
		".hidden " #name "_scene\n" #name "_scene: .incbin \"cli/splash/themes/" #name \
		".scene\"\n"                                                                   \
		".byte 0\n"                                                                    \
		".popsection");                                                                \
	extern const char name##_scene[] __attribute__((visibility("hidden")))

BUILD_IN(emblem);
BUILD_IN(firmware);
BUILD_IN(lifted);
BUILD_IN(bar);
BUILD_IN(message);
BUILD_IN(easing);
BUILD_IN(unit);
BUILD_IN(overlays);

static bool add_text(struct scanout_scene *scene, const char *part, struct scanout_error *error)
{
	return !scanout_has_part("text") || scene_append(scene, part, error);
}

/* A NULL background means the built-in theme, which needs no plate behind its status. */
static bool add_status(struct scanout_scene *scene, const char *background,
		       struct scanout_error *error)
{
	struct scanout_color back = { 0 };
	char colors[200];
	bool is_light;

	if (background)
		scanout_color_parse(background, &back, NULL);
	is_light = (back.r * 2 + back.g * 5 + back.b) * back.a > 8 * 150 * 255;
	snprintf(colors, sizeof(colors),
		 "set scanout.ink %s\nset scanout.ink@mono %s\n"
		 "set scanout.plate #%02x%02x%02x%s\nset scanout.plate@mono %s\n",
		 is_light ? DARK_INK : LIGHT_INK, is_light ? "black" : "white",
		 (back.r * back.a + 127) / 255, (back.g * back.a + 127) / 255,
		 (back.b * back.a + 127) / 255, background ? "d0" : "00",
		 is_light ? "white" : "black");
	return scene_append(scene, colors, error) && scene_append(scene, bar_scene, error) &&
	       add_text(scene, message_scene, error);
}

/* Only the default fit lifts the picture. Any other was the user's choice of position. */
static bool add_to_picture(struct scanout_scene *scene, const struct look *look,
			   struct scanout_error *error)
{
	return (strcasecmp(look->fit, "scale-down") != 0 ||
		scene_append(scene, lifted_scene, error)) &&
	       add_status(scene, look->background ? look->background : "black", error);
}

static struct scanout_scene *make_from_file(void *context, const char *path,
					    const struct scanout_scene_options *options,
					    struct scanout_error *error)
{
	const struct look *look = context;
	bool is_picture;
	struct scanout_scene *scene = look_open(look, path, options, &is_picture, error);

	return scene_if(scene && (!is_picture || add_to_picture(scene, look, error)) &&
				add_text(scene, overlays_scene, error),
			scene);
}

static struct scanout_scene *make_built_in(void *logo, const char *path,
					   const struct scanout_scene_options *options,
					   struct scanout_error *error)
{
	struct scanout_scene *scene = scanout_scene_create(NULL, options, error);

	(void)path;
	return scene_if(scene && scene_append(scene, logo, error) &&
				scene_append(scene, easing_scene, error) &&
				add_status(scene, NULL, error) &&
				add_text(scene, unit_scene, error) &&
				add_text(scene, overlays_scene, error),
			scene);
}

struct scanout_slide_options theme_loading(const struct config *config, enum theme_source source)
{
	struct scanout_slide_options how =
		source == THEME_FILE
			? loading_by(make_from_file, &config->options.look)
			: loading_by(make_built_in,
				     source == THEME_FIRMWARE ? firmware_scene : emblem_scene);

	/* A splash that waits must not wake, and the root that its files were on may have gone. */
	how.ignore_changes = true;
	return how;
}

enum theme_source theme_first(const struct config *config, enum theme_source source)
{
	if (source == THEME_FILE && !*config->theme)
		source = THEME_FIRMWARE;
	if (source == THEME_FIRMWARE && (!config->on_system || access(FIRMWARE_LOGO, R_OK)))
		source = THEME_EMBLEM;
	return source;
}

enum theme_source theme_fall_back(const struct config *config, enum theme_source source,
				  const struct scanout_error *error)
{
	struct scanout_error warning = *error;

	if (source == THEME_FILE)
		error_append(&warning, " (the built-in theme is used instead)");
	report_error(&warning);
	return theme_first(config, source + 1);
}

bool theme_save(const struct config *config)
{
	enum theme_source first = theme_first(config, THEME_FILE), source = first;
	struct scanout_error error;
	struct still still;
	bool done = still_open(&still, &config->options.target);

	while (done) {
		struct scanout_slide_options how = theme_loading(config, source);

		if (still_load(&still, config->theme, &how, &error))
			break;
		source = theme_fall_back(config, source, &error);
		/* The file that is there may be the very picture that the theme failed on. */
		done = source != THEME_NONE && access(config->options.target.output, F_OK) != 0;
	}
	done = done && still_save(&still) && source == first;
	still_close(&still);
	return done;
}
