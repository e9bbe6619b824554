/* SPDX-License-Identifier: MIT */
/* The listening end of the control socket. No client can make the loop wait. */
#ifndef CLI_CONTROL_SERVER_H
#define CLI_CONTROL_SERVER_H

#include <stdio.h>

#include <scanout/base.h>

#include "cli/common/loop.h"

/* The reply to one request. By default it is "ok", and is sent at once unless it is held. */
struct reply {
	struct scanout_error error;
	/* Writes the body, or sets `error`. Called once there is room to buffer the body. */
	void (*write_body)(struct reply *reply, FILE *body);
	void *context;	    /* for write_body() */
	char connector[64]; /* also for write_body() */

	/* Holds the reply while set. Called if the client is dropped meanwhile. */
	void (*cancel)(struct reply *reply);
	void *holder;
	bool may_still_fail; /* the request may still fail, so send no "ok" at exit */
};

typedef void request_handler(void *context, char *line, struct reply *reply);

struct server;

/* Fails with SCANOUT_ERROR_BUSY if another program is listening. */
struct server *server_open(struct loop *loop, request_handler *handle, void *context,
			   struct scanout_error *error);
/* Unlinks and closes the socket, so that another can bind. Existing clients are still served. */
void server_stop_listening(struct server *server);
/* Sends the replies held since the loop stopped, so `quit` returns with the console restored. */
void server_close(struct server *server);

/* Ends the hold on a reply. */
void reply_release(struct reply *reply);

#endif
