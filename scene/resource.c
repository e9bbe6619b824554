// SPDX-License-Identifier: MIT
/* Resolves a name to an attachment or a path, and finds its stamp. */
#include "scene/resource.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/path.h"

bool resource_stat(struct resource *resource, const struct scanout_scene *scene,
		   struct scanout_error *error)
{
	mode_t type = stamp_take(&resource->stamp, resource->path);

	if (!type)
		error_set_errno(error, errno, "cannot open it");
	/* Opening a pipe could wait for ever. */
	else if (type != S_IFREG)
		error_set(error, SCANOUT_ERROR_INVALID, "not a file, but a %s",
			  type == S_IFDIR ? "folder" : "pipe or a device");
	else if (resource->is_replacement &&
		 stamp_is_unsettled(&resource->stamp, resource->path, false))
		error_set(error, SCANOUT_ERROR_BUSY, "it is still being written");
	else
		return check_is_not_output(resource->path, scene->options.output, error);
	return fail_in(error, resource->path);
}

bool resource_locate(struct resource *resource, const struct scanout_scene *scene, const char *name,
		     struct scanout_error *error)
{
	const char *scene_path = scene->name && *name != '/' ? scene->name : "";
	int folder = (int)(base_name(scene_path) - scene_path);
	struct attachment *own = resource->own_attachment;
	const struct stamp *known;

	resource->attachment =
		own && !strcmp(own->name, name) ? own : scene_attachment(scene, name);
	if (snprintf(resource->path, sizeof(resource->path), "%.*s%s",
		     resource->attachment ? 0 : folder, scene_path,
		     name) >= (int)sizeof(resource->path) &&
	    !resource->attachment)
		return fail_errno(error, ENAMETOOLONG, "%.80s...", name);
	if (!resource->attachment && !resource->lookup_stamp)
		return resource_stat(resource, scene, error);
	known = resource->attachment
			? &resource->attachment->stamp
			: resource->lookup_stamp(resource->lookup_context, resource->path);
	if (!known)
		return resource_may_wait(resource);
	resource->stamp = *known;
	return true;
}

bool resource_may_wait(struct resource *resource)
{
	resource->would_wait = resource->lookup_stamp;
	return !resource->would_wait;
}

void resource_confirm(struct resource *resource)
{
	if (!resource->attachment)
		stamp_confirm(&resource->stamp, resource->path);
}
