/* Looking through the data folder. */
#pragma once

#include "base/listener.h"
#include "models/inventory.h"

/* What cannot be read is listed with the reason, or gets a warning. */
void inventory_take(const struct listener *listener, struct inventory *inventory);
void inventory_clear(struct inventory *inventory);
