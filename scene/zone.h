/* SPDX-License-Identifier: MIT */
/*
 * A time zone, read from its TZif file (RFC 8536). The C library knows only the zone in TZ, which
 * is the whole program's.
 */
#ifndef SCENE_ZONE_H
#define SCENE_ZONE_H

#include <limits.h>

#include <scanout/base.h>

/* What clocks in a zone show at one moment. */
struct zone_time {
	long offset; /* seconds ahead of UTC */
	char abbreviation[16];
};

/* Builds the path under TZDIR or the system's folder. Fails for a name that could escape it. */
bool zone_path(char path[PATH_MAX], const char *name);

/* The caller frees it with free(). */
struct zone *zone_load(const char *name, struct scanout_error *error);
size_t zone_bytes(const struct zone *zone);
struct zone_time zone_at(const struct zone *zone, int64_t time);

#endif
