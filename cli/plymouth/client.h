/* SPDX-License-Identifier: MIT */
/* Talking to whoever serves Plymouth's socket. Each call gives the status that Plymouth's would. */
#ifndef CLI_PLYMOUTH_CLIENT_H
#define CLI_PLYMOUTH_CLIENT_H

#include "cli/plymouth/wire.h"

struct client {
	int fd;	    /* -1 if nobody serves it */
	bool waits; /* for the daemon to end, so that is no error */
};

struct asking {
	struct wire_request request; /* for a password, a question or a key */
	char *command;		     /* that gets the answer; or NULL for standard output */
	long tries;		     /* of a password that the command refuses; 0 for no limit */
	bool pauses_progress;
};

void client_connect(struct client *client);

int client_tell(struct client *client, struct wire_request request);
int client_ask(struct client *client, const struct asking *asking);
int client_wait(const struct client *client);

#endif
