/* Version 1 had five perceptrons for each pathology. Side by side they are one wide perceptron. */
#pragma once

#include <jansson.h>

#include "models/net.h"

/* Gives a net that has its inputs and heads the member and landmarks of its version 1 `json`.
 * Returns false if those are malformed. */
bool net_upgrade(struct net *net, json_t *json);
