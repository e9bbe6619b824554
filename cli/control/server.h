/* SPDX-License-Identifier: MIT */
/* The listening end of the control socket. No client can make the loop wait. */
#ifndef CLI_CONTROL_SERVER_H
#define CLI_CONTROL_SERVER_H

#include <stdio.h>

#include "cli/common/session.h"

/* The answer to one request. It starts as a plain yes, which is sent unless it waits for more. */
struct reply {
	struct session *session;
	struct scanout_error error;
	struct waiter waiter;
	int64_t choice_deadline; /* while it waits for the verb to choose what to show; or 0 */
	/* Writes the body, or sets `error`. It is called once the body can be held in memory. */
	void (*write_body)(struct reply *reply, FILE *body);
	const void *context; /* for write_body() */
	char connector[64];  /* also for write_body() */
};

typedef void request_handler(void *context, char *line, struct reply *reply);

struct server;

/* Fails with SCANOUT_ERROR_BUSY if another program is listening. */
struct server *server_open(struct session *session, request_handler *handle, void *context,
			   struct scanout_error *error);
/* Gives up the socket's name, so that another can have it. Clients are still answered. */
void server_stop_listening(struct server *server);
/* After the session is closed, so that `quit` is answered once the console is back. */
void server_close(struct server *server);

/*
 * Holds the reply until the ticket in its waiter is done, or its slide loaded, and then on screen.
 */
void reply_after_change(struct reply *reply);
/* Holds it until all that was asked for so far is on screen. */
void reply_after_frame(struct reply *reply);

#endif
