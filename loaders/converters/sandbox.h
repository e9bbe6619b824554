/* SPDX-License-Identifier: MIT */
/* In its sandbox a converter can compute, and use the descriptors that it has. */
#ifndef LOADERS_CONVERTERS_SANDBOX_H
#define LOADERS_CONVERTERS_SANDBOX_H

/* This lets it read what is in a folder. With none, it can open no file at all. */
void sandbox_allow(const char *folder);

void sandbox_enter(void);

#endif
