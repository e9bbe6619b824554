/* SPDX-License-Identifier: MIT */
/* What Plymouth's clients have to tell, as the theme's variables. */
#ifndef CLI_SPLASH_NEWS_H
#define CLI_SPLASH_NEWS_H

#include "cli/splash/status.h"

struct news {
	struct status *status;
	char fsck_hint[256];
};

/* False for any other request. */
bool news_take(struct news *news, char verb, const char *text);

#endif
