// SPDX-License-Identifier: MIT
#include "cli/common/still.h"

#include <math.h>

#include "cli/common/loop.h"
#include "cli/common/report.h"
#include "cli/common/save.h"

static void keep_warning(void *context, const char *message)
{
	struct still *still = context;

	if (still->warning_count < ARRAY_SIZE(still->warnings))
		refuse(&still->warnings[still->warning_count++], "%s", message);
}

bool still_open(struct still *still, const struct target *target)
{
	struct scanout_display_options wanted = target->display;
	struct scanout_error error;

	*still = (struct still){
		.target = target,
		.scene_options = { .variables = target->variables,
				   .accept_partial = true,
				   .warn = keep_warning,
				   .warn_context = still,
				   .threads = target->threads,
.output = save_path(target->output) },
		.end = target->duration < 0 ? NEVER : loop_after(target->duration),
	};
	wanted.unrotated = true;
	wanted.page_flip = false;
	return save_check(target->output) &&
	       ((still->display = scanout_display_open(&wanted, &error)) || report_error(&error));
}

void still_close(struct still *still)
{
	scanout_display_close(still->display);
}

bool still_paint(struct still *still, const struct scanout_scene *scene, double seconds,
		 struct scanout_error *error)
{
	struct scanout_output *output = scanout_display_output(still->display, 0);
	struct scanout_screen screen = { .width = scanout_output_width(output),
					 .height = scanout_output_height(output),
					 .connector = scanout_output_name(output),
					 .refresh = scanout_output_refresh(output),
					 .grays = scanout_output_grays(output),
					 .motion = SCANOUT_MOTION_EXACT };
	struct scanout_paint_options how = { .rotation = scanout_output_rotation(output),
					     .threads = still->target->threads };
	struct scanout_view *view = scanout_view_create(scene, error);
	bool done = view && scanout_view_update(view, &screen, error);
	struct scanout_canvas *canvas;

	/* The first update has started the animations. */
	screen.time = llround((still->target->time < 0 ? seconds : still->target->time) * 1000);
	done = done && scanout_view_update(view, &screen, error) &&
	       (canvas = scanout_output_begin(output, error)) &&
	       scanout_view_paint(view, canvas, &how, NULL, error) &&
	       scanout_output_present(output, NULL, 0, error);
	scanout_view_destroy(view);
	for (size_t i = 0; done && i < still->warning_count; i++)
		report_error(&still->warnings[i]);
	still->warning_count = 0;
	return done;
}

bool still_load(struct still *still, const char *path, const struct scanout_slide_options *how,
		double seconds, struct scanout_error *error)
{
	struct scanout_scene *scene = how->make(how->context, path, &still->scene_options, error);
	bool done = scene && still_paint(still, scene, seconds, error);

	still->warning_count = 0;
	scanout_scene_destroy(scene);
	return done;
}

bool still_save(struct still *still)
{
	return save_picture(scanout_output_front(scanout_display_output(still->display, 0)),
			    still->target->output);
}

double still_wait(const struct still *still)
{
	if (still->end == NEVER)
		return 0;
	loop_sleep_until(still->end);
	return still->target->duration;
}

bool still_render(const struct target *target, const char *path,
		  const struct scanout_slide_options *how)
{
	struct scanout_error error;
	struct still still;
	bool done = still_open(&still, target) &&
		    (still_load(&still, path, how, still_wait(&still), &error) ||
		     report_error(&error)) &&
		    still_save(&still);

	still_close(&still);
	return done;
}
