/* SPDX-License-Identifier: MIT */
/* The terminals' fonts, which the kernel frees when its console is unbound. */
#ifndef CONSOLE_FONTS_H
#define CONSOLE_FONTS_H

#include <linux/kd.h>
#include <linux/vt.h>

/* All zero holds no fonts. */
struct fonts {
	struct console_font_op of[MAX_NR_CONSOLES];
};

/* A font that is saved already is kept, since the console has had none but the default since. */
void fonts_save(struct fonts *fonts);
void fonts_restore(const struct fonts *fonts);
void fonts_free(struct fonts *fonts);

#endif
