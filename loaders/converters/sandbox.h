/* SPDX-License-Identifier: MIT */
/* In its sandbox a converter can compute, and use the descriptors that it has. */
#ifndef LOADERS_CONVERTERS_SANDBOX_H
#define LOADERS_CONVERTERS_SANDBOX_H

/* Allows reading a file, or a folder's contents. If never called, no file can be opened. */
void sandbox_allow(const char *path);

void sandbox_enter(void);

#endif
