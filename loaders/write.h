/* SPDX-License-Identifier: MIT */
/* Atomic replacement of a picture file. */
#ifndef LOADERS_WRITE_H
#define LOADERS_WRITE_H

#include "loaders/save.h"

/*
 * The old file stays until the new one is whole and on the disk, so that even a power cut leaves
 * one or the other. The error does not name the path.
 */
bool replace_file(struct save save, const char *path);

#endif
