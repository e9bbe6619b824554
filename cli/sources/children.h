/* SPDX-License-Identifier: MIT */
/* Matches a node's children with its new listing, so that those that stay keep their state. */
#ifndef CLI_SOURCES_CHILDREN_H
#define CLI_SOURCES_CHILDREN_H

#include "cli/sources/node.h"

/* A child that has gone stays for as long as it is held. */
void children_follow_listing(struct node *node);

#endif
