/* SPDX-License-Identifier: MIT */
/* A client of Plymouth's socket. The requests return the exit status that Plymouth's would. */
#ifndef CLI_PLYMOUTH_CLIENT_H
#define CLI_PLYMOUTH_CLIENT_H

#include "cli/plymouth/wire.h"

struct client {
	int fd;	    /* -1 if nobody serves it */
	bool waits; /* --wait: a disconnect is no error */
};

struct asking {
	struct wire_request request; /* for a password, a question or a key */
	char *command;		     /* gets the answer; NULL for standard output */
	long tries;		     /* limit on password attempts; 0 for none */
	bool pauses_progress;
};

void client_connect(struct client *client);

int client_send(struct client *client, struct wire_request request);
int client_ask(struct client *client, const struct asking *asking);
int client_wait(const struct client *client);

#endif
