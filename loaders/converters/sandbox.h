/* SPDX-License-Identifier: MIT */
/* In its sandbox a converter can compute, and use the descriptors that it has. */
#ifndef LOADERS_CONVERTERS_SANDBOX_H
#define LOADERS_CONVERTERS_SANDBOX_H

/* This lets it read a file, or what is in a folder. With neither, it can open no file at all. */
void sandbox_allow(const char *path);

void sandbox_enter(void);

#endif
