/* SPDX-License-Identifier: MIT */
/*
 * The files of a show, and all that may happen to them. `share` is a mount point with two volumes
 * to choose from, `links` is a folder of links into it, and `list` and `scene` name its files.
 * `frame` is a scene for any picture, and `local` is a folder to which nothing bad happens.
 */
#ifndef TESTS_UNIT_VIEWER_FILES_H
#define TESTS_UNIT_VIEWER_FILES_H

#include <stdbool.h>
#include <stdint.h>

#define PICTURES 4

/* In the current folder. Every picture is good, and every one is listed. */
void files_create(void);
void files_remove(void);

/* Makes one change at random. */
void files_disturb(void);

/* Writes the one picture of `local` anew, and gives its colour. */
uint32_t files_renew_local(void);

/* Each picture that is written has a colour of its own, from 1 up to this. */
uint32_t files_last_color(void);

/* These read the files as they are now. The colour is 0 unless share/NUMBER.ppm is whole. */
uint32_t files_color(int number);
/* They give -1 if the list, or the scene, cannot be used. */
int files_listed(void); /* a bit for each number */
int files_in_scene(void);

#endif
