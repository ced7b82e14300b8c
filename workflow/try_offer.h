/* The remedies that one `advise try` has to choose from. */
#pragma once

#include "workflow/try.h"

/* Reads them, and checks what the request says of them. Returns 0 or a negative errno. */
int try_offer_read(struct remedies *remedies, const struct try_request *request);

/* Whether the choice among them depends on a recording. */
bool try_offer_follows_costs(const struct try_request *request);

/* Finds what the remedy needs of this machine, or else settles the attempt. */
void try_offer_locate(struct remedy *remedy, struct attempt *attempt);
