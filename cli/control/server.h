/* SPDX-License-Identifier: MIT */
/* The listening end of the control socket. No client can make the loop wait. */
#ifndef CLI_CONTROL_SERVER_H
#define CLI_CONTROL_SERVER_H

#include <stdio.h>

#include <scanout/base.h>

#include "cli/common/loop.h"

/* The answer to one request. It starts as a plain yes, which is sent unless it is held. */
struct reply {
	struct scanout_error error;
	/* Writes the body, or sets `error`. It is called once the body can be held in memory. */
	void (*write_body)(struct reply *reply, FILE *body);
	void *context;	    /* for write_body() */
	char connector[64]; /* also for write_body() */

	/* While this is set, the reply is held. It is called if the client is dropped meanwhile. */
	void (*forsake)(struct reply *reply);
	void *holder;
	bool is_unsure; /* The request may yet be refused, so if the program ends it gets no yes. */
};

typedef void request_handler(void *context, char *line, struct reply *reply);

struct server;

/* Fails with SCANOUT_ERROR_BUSY if another program is listening. */
struct server *server_open(struct loop *loop, request_handler *handle, void *context,
			   struct scanout_error *error);
/* Gives up the socket's name, so that another can have it. Clients are still answered. */
void server_stop_listening(struct server *server);
/* Once the loop has stopped, replies wait for this, so that `quit` returns with the console back.
 */
void server_close(struct server *server);

/* Ends the hold on a reply. */
void reply_release(struct reply *reply);

#endif
