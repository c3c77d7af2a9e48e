#pragma once

#define MYR_MAX_AI_ORDERS 96 // orders that a bot gives in one turn
